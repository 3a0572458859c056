// Build step: node bundle.mjs NODE_MODULES OUT. Bundles the scripts of this folder into OUT/out,
// and lists in OUT/packages.json the packages that went into them.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [modules, folder] = process.argv.slice(2);
const esbuild = createRequire(join(modules, "any.js"))("esbuild");
const common = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  nodePaths: [modules],
  outdir: join(folder, "out"),
  metafile: true,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
};

const pages = await esbuild.build({
  ...common,
  entryPoints: ["page.js", "manager.js", "worker.js", "finder.js", "controls.css", "icons.css"],
  format: "esm",
  external: ["node:*", "ws"], // Pyodide imports them only under Node
  loader: { ".woff2": "dataurl" },
});
const scripts = await esbuild.build({ ...common, entryPoints: ["sw.js", "early.js"], format: "iife" });

const packages = [pages, scripts]
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput))
  .flatMap((file) => file.match(/node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []);
writeFileSync(join(folder, "packages.json"), JSON.stringify([...new Set(packages)].sort()));
