// Build step: node rehearse.mjs PYODIDE FILES_JSON. Reads a page's programs from each line of its
// input, runs them as a browser will, and answers with a line: the first failure, or null.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { brotliDecompressSync } from "node:zlib";
import { addMarkdown, mount, START } from "./archives.mjs";
import { Copy } from "./copy.js";
import "./plain_errors.mjs";

setFlagsFromString("--liftoff-only"); // the run is too short to repay optimising the WebAssembly
const [pyodide, files] = [process.argv[2], JSON.parse(process.argv[3])];
const unpack = (path) => new Uint8Array(brotliDecompressSync(readFileSync(path)));

const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const silent = { stdin: () => null, stdout() {}, stderr() {} };
const python = await loadPyodide({ stdLibURL: files.stdlib, ...silent });
globalThis.postMessage = () => {}; // there is no page to keep what is saved
for (const name of ["book", "libraries", "readers"]) mount(python, name, unpack(files[`${name}.pack`]));
const kernel = python.pyimport(START).start(() => {}, new Copy());
const rehearsal = python.pyimport("nos_widgets.hosts.site.pyodide.rehearsal");

for await (const line of createInterface({ input: process.stdin })) {
  const { runs, markdown } = JSON.parse(line);
  if (markdown) await addMarkdown(python, () => unpack(markdown));
  process.stdout.write(`${rehearsal.first_failure(kernel, JSON.stringify(runs))}\n`);
}
process.exit();
