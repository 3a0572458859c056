// Build step: node bytecode.mjs PYODIDE BYTECODE_PY JOB_JSON OUT. Runs bytecode.py in Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import "./plain_errors.mjs";

const [pyodide, script, job, out] = process.argv.slice(2);
const { name, files, stdlib } = JSON.parse(readFileSync(job, "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
// The same bytes each time, and without the columns for tracebacks.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env, stdLibURL: stdlib });
python.runPython(readFileSync(script, "utf8"));

if (name === "stdlib") {
  python.FS.writeFile("/in.zip", readFileSync(stdlib));
  python.globals.get("pack_standard_library")("/in.zip", `/${name}.zip`);
} else {
  for (const [file, path] of Object.entries(files)) {
    python.FS.mkdirTree(posix.dirname(`/in/${file}`));
    python.FS.writeFile(`/in/${file}`, readFileSync(path));
  }
  python.globals.get("pack_folder")("/in", `/${name}.zip`);
}
writeFileSync(out, python.FS.readFile(`/${name}.zip`));
