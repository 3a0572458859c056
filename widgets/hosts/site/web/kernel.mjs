// Puts the book into a fresh Pyodide: in the reader's browser, and in the build's rehearsal.

/** The archives are zips. Returns the Kernel of ../pyodide/kernel.py. */
export function startKernel(python, libraries, book, publish, storage, tab) {
  python.FS.writeFile("/libraries.zip", libraries);
  python.FS.writeFile("/book.zip", book);
  // Nearly all that imports create stays alive: looking for garbage in it only slows the start.
  python.runPython("import gc; gc.set_threshold(50_000)");
  python.runPython("import sys; sys.path += ['/book.zip', '/libraries.zip']");
  return python.pyimport("nos_widgets.hosts.site.pyodide.start").start(publish, storage, tab);
}
