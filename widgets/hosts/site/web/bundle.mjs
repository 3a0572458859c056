// Build step: node bundle.mjs NODE_MODULES OUT. Bundles the scripts of this folder.
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [modules, outdir] = process.argv.slice(2);
const esbuild = createRequire(join(modules, "any.js"))("esbuild");
const common = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  nodePaths: [modules],
  outdir,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
};

await esbuild.build({
  ...common,
  entryPoints: ["page.js", "manager.js", "worker.js", "finder.js", "controls.css", "icons.css"],
  format: "esm",
  external: ["node:*", "ws"], // Pyodide imports them only under Node
  loader: { ".woff2": "dataurl" },
});
await esbuild.build({ ...common, entryPoints: ["sw.js", "early.js"], format: "iife" });
