// Build step: node rehearse.mjs NODE_MODULES PLAN_JSON. Runs the live cells as a browser will, and
// prints those that fail, as JSON.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { startKernel } from "./kernel.mjs";

const [modules, plan] = process.argv.slice(2);
const { files, pages } = JSON.parse(readFileSync(plan, "utf8"));
const unpack = (name) => new Uint8Array(gunzipSync(readFileSync(files[name])));

const stdLibURL = `${plan}.zip`;
writeFileSync(stdLibURL, unpack("stdlib.pack"));
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide", "pyodide.mjs")));
const python = await loadPyodide({ stdLibURL, stdout() {} });
const storage = { newestFirst: () => [], read() {}, write() {}, discard() {} };
const archives = [unpack("libraries.pack"), unpack("book.pack")];
const kernel = startKernel(python, ...archives, () => {}, storage, "rehearsal");

const failures = [];
for (const [page, cells] of Object.entries(pages)) {
  kernel.leave();
  for (const code of cells) {
    try {
      kernel.run(code);
    } catch (error) {
      failures.push([page, error.message]);
    }
  }
}
process.stdout.write(JSON.stringify(failures), () => process.exit());
