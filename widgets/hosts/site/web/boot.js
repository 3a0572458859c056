// Starts Python in a worker. A snapshot of its memory, made on this device with the whole book
// imported, takes the place of nearly all that work from the second visit on.
import initBrotli, { decompress } from "brotli-dec-wasm/web";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { loadPyodide } from "pyodide/pyodide.mjs";
import { mount, START } from "./archives.mjs";
import { fetchAsset, snapshotAddress, snapshotCache } from "./assets.js";

const ARCHIVES = ["book", "libraries", "readers"];
const ROOM = 300e6; // bytes that must be free: the snapshot takes 70 MB, and saves come first
const SLOW_MS = 3000;

/** A Pyodide with the book on its path. `site` is the root and the files of site.js. */
export async function boot(site) {
  return (await restore(site)) ?? start(download(site));
}

export async function keepSnapshot(site) {
  const { quota, usage } = await navigator.storage?.estimate?.() ?? {};
  if (quota - usage < ROOM) return;
  const parts = download(site);
  const python = await start(parts, { _makeSnapshot: true });
  python.pyimport(START).import_all();
  const cache = await caches.open(snapshotCache(site.root));
  for (const old of await cache.keys()) await cache.delete(old); // that of another edition
  for (const [name, part] of Object.entries({ ...parts, memory: python.makeMemorySnapshot() })) {
    const bytes = await part;
    const headers = { "Nos-Length": bytes.length };
    await cache.put(snapshotAddress(site, name), new Response(bytes, { headers }));
  }
}

/** Snapshots are a private part of Pyodide: whatever goes wrong, the plain start is still there. */
async function restore(site) {
  const cacheName = snapshotCache(site.root);
  const find = (name) => caches.match(snapshotAddress(site, name), { cacheName });
  try {
    const memory = await find("memory");
    if (!memory) return;
    const snapshot = whole(memory).then(bytesOf);
    // These two stay blobs, which Pyodide reads straight from the disk.
    const [python, stdlib] = ["python", "stdlib"].map((name) => find(name).then(whole));
    const archives = ARCHIVES.map((name) => [name, find(name).then(whole).then(bytesOf)]);
    const parts = { python, stdlib, ...Object.fromEntries(archives) };
    const options = { _loadSnapshot: snapshot, createPyodideModule: withRoomFor(snapshot) };
    return (await Promise.all([start(parts, options), snapshot]))[0];
  } catch (error) {
    console.warn(error);
    await self.caches?.delete(cacheName).catch(() => {});
  }
}

/** Pyodide restores into the memory that it starts with, which the book's imports outgrow. */
const withRoomFor = (snapshot) => async (settings) => {
  const module = await createPyodideModule(settings);
  module.growMemory((await snapshot).length);
  return module;
};

/** Python started on part of its memory may take the whole tab down, past any catch. */
async function whole(response) {
  const blob = await response.blob();
  if (blob.size !== +response.headers.get("Nos-Length")) throw new Error("A spoilt snapshot.");
  return blob;
}

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** Each part, as a promise. */
function download(site) {
  // The book is unpacked while the browser compiles Python.
  const [python, stdlib] = ["python", "stdlib"].map((name) => unpack(site, name));
  const compiling = Promise.all([python, stdlib]).then(() => new Promise((end) => setTimeout(end)));
  const archives = ARCHIVES.map((name) => [name, unpack(site, name, compiling)]);
  return { python, stdlib, ...Object.fromEntries(archives) };
}

let decoder;

/** Download one of the site's packs now, and decompress it `after` something else. */
export async function unpack({ root, files }, name, after) {
  const bytes = async (file) => (await fetchAsset(root, root + files[file])).arrayBuffer();
  decoder ??= initBrotli({ module_or_path: bytes("brotli.wasm") });
  const [packed] = await Promise.all([bytes(`${name}.pack`), decoder, after]);
  return decompress(new Uint8Array(packed));
}

async function start(parts, options) {
  const [wasm, stdlib] = await Promise.all([parts.python, parts.stdlib]);
  const urls = [addressOf(wasm, "application/wasm"), addressOf(stdlib, "application/zip")];
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: `${urls[0]}#`, // Pyodide adds the file's name, which a fragment makes harmless
    stdLibURL: urls[1],
    lockFileContents: { info, packages: {} },
    stderr: console.error,
    ...options,
  });
  const [python] = await Promise.all([unlessStuck(loading, urls[0]), ...Object.values(parts)]);
  urls.forEach((url) => URL.revokeObjectURL(url));
  for (const name of ARCHIVES) mount(python, name, await parts[name]);
  return python;
}

/** Pyodide only warns when a browser cannot compile it, and then waits for ever. */
function unlessStuck(loading, wasm) {
  return new Promise((resolve, reject) => {
    const compile = async () => WebAssembly.compileStreaming(fetch(wasm));
    const timer = setTimeout(() => compile().catch(reject), SLOW_MS);
    loading.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const addressOf = (part, type) => URL.createObjectURL(new Blob([part], { type }));
