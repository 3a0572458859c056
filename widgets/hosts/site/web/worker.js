// Runs Python off the page's thread. Its other half is ../pyodide/kernel.py.
import { loadPyodide } from "pyodide/pyodide.mjs";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { fetchAsset } from "./assets.js";
import { startKernel } from "./kernel.mjs";
import { Storage } from "./storage.js";

let kernel, storage;
let visit = 0;

const HANDLERS = {
  async start({ root, files, tab }) {
    const address = (name) => root + files[name];
    const [wasm, stdlib, libraries, book] = await download(
      root,
      ["pyodide.asm.wasm", "stdlib.pack", "libraries.pack", "book.pack"].map(address),
    );
    // Pyodide fetches these two itself, and has no option for taking them from us.
    self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
    const python = await loadPyodide({
      createPyodideModule,
      indexURL: root,
      lockFileContents: { info, packages: {} },
      stderr: console.error,
    });
    storage = new Storage(`nos:${new URL(root).pathname}`);
    kernel = startKernel(python, await libraries, await book, publish, storage, tab);
  },

  async enter(page) {
    await storage.load();
    kernel.leave();
    visit = page.visit;
    const models = page.cells.map((code) => attempt(() => kernel.run(code)));
    postMessage({ type: "ready", visit, models });
  },

  leave() {
    kernel.leave();
  },

  comm({ id, messageId, data, buffers }) {
    attempt(() => kernel.receive(id, messageId, data, buffers));
    postMessage({ type: "idle", visit, answering: messageId });
  },
};

async function download(root, addresses) {
  const responses = await Promise.all(addresses.map((url) => fetchAsset(root, url)));
  const [wasm, stdlib, ...others] = responses;
  // A host may not know the type of WebAssembly, without which browsers refuse to compile it.
  const headers = { "Content-Type": "application/wasm" };
  const inflate = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = async (pack) => new Uint8Array(await inflate(pack).arrayBuffer());
  return [new Response(wasm.body, { headers }), inflate(stdlib), ...others.map(bytes)];
}

function publish(text, buffers) {
  postMessage({ type: "comm", visit, text, buffers: buffers.toJs() });
}

/** An exception in Python spoils one cell or one message; anything else has broken Python. */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    if (error.name !== "PythonError") throw error;
    console.error(error.message);
    return null;
  }
}

function die(error) {
  postMessage({ type: "dead", error: String(error?.stack ?? error) });
}

// Pyodide only warns when it cannot compile its WebAssembly, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...parts) => {
  const instance = instantiate(...parts);
  instance.catch(die);
  return instance;
};

let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue.then(() => HANDLERS[data.type](data)).catch(die);
};
