// Puts the book into a fresh Pyodide: in the reader's browser, and in the build's rehearsal.

/** The archives are zips. Returns the Kernel of ../pyodide/kernel.py. */
export function startKernel(python, libraries, book, publish, storage, tab) {
  python.FS.writeFile("/libraries.zip", libraries);
  // Unpacked, because the widgets and the house rules read files beside their code.
  python.unpackArchive(book, "zip", { extractDir: "/book" });
  python.runPython("import sys; sys.path += ['/book', '/libraries.zip']");
  return python.pyimport("nos_widgets.hosts.site.pyodide.start").start(publish, storage, tab);
}
