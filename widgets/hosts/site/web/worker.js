// Runs Python off the page's thread. Its other half is ../pyodide/kernel.py.
import { addMarkdown, START } from "./archives.mjs";
import { boot, keepSnapshot, unpack } from "./boot.js";
import { Copy } from "./copy.js";

const saves = new Copy();
let python, kernel, readMarkdown;
let visit = 0;

const HANDLERS = {
  async boot({ site }) {
    python = await boot(site);
    readMarkdown = () => unpack(site, "markdown");
  },

  connect() {
    kernel = python.pyimport(START).start(publish, saves);
  },

  saves(news) {
    attempt(() => saves.update(news));
  },

  enter(page) {
    kernel.enter(page.stopped);
    visit = page.visit;
    postMessage({ type: "answer", visit });
  },

  async run({ before, code, after, markdown, messageId }) {
    if (markdown) await addMarkdown(python, readMarkdown);
    const models = JSON.parse(attempt(() => kernel.run(before, code, after)) ?? "[]");
    postMessage({ type: "answer", visit, answering: messageId, models });
  },

  leave() {
    kernel.leave();
  },

  comm({ id, messageId, data, buffers }) {
    attempt(() => kernel.receive(id, messageId, data, buffers));
    postMessage({ type: "answer", visit, answering: messageId });
  },

  /** The whole life of a second worker. */
  async snapshot({ site }) {
    await keepSnapshot(site);
    postMessage({ type: "kept" });
  },
};

function publish(text, buffers) {
  postMessage({ type: "comm", visit, text, buffers: buffers?.toJs() ?? [] });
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

// Background work runs outside the queue: unreported, a simulation would just stop moving.
onunhandledrejection = ({ reason }) => reason?.pyodide_fatal_error && die(reason);

let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue.then(() => HANDLERS[data.type](data)).catch(die);
};
