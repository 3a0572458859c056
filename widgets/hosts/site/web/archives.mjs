// Puts the book into a Pyodide: in the reader's browser, and in the build's rehearsal.

export const START = "nos_widgets.hosts.site.pyodide.start";

/** Make a zip importable. A Python restored from a snapshot has the path, but not the file. */
export function mount(python, name, zip) {
  python.FS.writeFile(`/${name}.zip`, zip, { canOwn: true });
  python.runPython(`import sys; sys.path += {"/${name}.zip"}.difference(sys.path)`);
}

/** Add what a widget needs to display Markdown, once. It is unpacked, since it reads its own files. */
export async function addMarkdown(python, read) {
  if (python.FS.analyzePath("/markdown").exists) return;
  python.unpackArchive(await read(), "zip", { extractDir: "/markdown" });
  python.runPython(`import sys; sys.path.append("/markdown")`);
}
