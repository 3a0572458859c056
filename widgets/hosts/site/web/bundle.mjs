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
// The text face. Typst carries the same one, for the booklets.
const faces = await esbuild.build({
  ...common,
  entryPoints: ["400-normal", "400-italic", "700-normal", "700-italic"].map((cut) => ({
    in: `@fontsource/libertinus-serif/files/libertinus-serif-latin-${cut}.woff2`,
    out: `text-${cut}`,
  })),
  loader: { ".woff2": "copy" },
});

const packages = [pages, scripts, faces]
  .flatMap(({ metafile }) => Object.values(metafile.outputs))
  .flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput))
  .flatMap((file) => file.match(/node_modules\/(.*\/node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0] ?? []);
writeFileSync(join(folder, "packages.json"), JSON.stringify([...new Set(packages)].sort()));
