// The page's end of the worker in which Python runs.
import { address, root, settings } from "./site.js";

export class Python {
  dead = false;
  #worker = new Worker(address("worker.js"), { type: "module" });
  #visits = 0;
  #page = null;
  #started;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => this.#die(event.message ?? "The worker did not load");
    this.#started = tabName().then((tab) => {
      this.#worker.postMessage({ type: "start", root, files: settings.files, tab });
    });
  }

  /** Run a page's cells. Gives each one's model, or null where it failed. */
  enter(cells, manager, onDeath) {
    return new Promise((resolve, reject) => {
      this.#page = { visit: ++this.#visits, manager, resolve, reject, onDeath };
      this.send({ type: "enter", visit: this.#visits, cells });
    });
  }

  leave() {
    this.#page?.reject(new Error("The reader left the page"));
    this.#page = null;
    this.send({ type: "leave" });
  }

  send(message) {
    this.#started.then(() => this.#worker.postMessage(message));
  }

  #receive(message) {
    if (message.type === "dead") return this.#die(message.error);
    if (message.visit !== this.#page?.visit) return;
    if (message.type === "ready") this.#page.resolve(message.models);
    else if (message.type === "idle") this.#page.manager.idle(message.answering);
    else this.#page.manager.receive(JSON.parse(message.text), message.buffers);
  }

  #die(cause) {
    this.dead = true;
    this.#worker.terminate();
    this.#page?.reject(new Error(cause));
    this.#page?.onDeath(new Error(cause));
  }
}

let claimed;

/** A name that survives a reload, and that no other open tab has. */
function tabName() {
  return (claimed ??= claimName());
}

async function claimName() {
  let name = `t${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  try {
    // Duplicating a tab copies its sessionStorage, but not the lock that it holds on its name.
    const known = sessionStorage.getItem("nos-tab");
    if (known && (await hold(known))) name = known;
    else await hold(name);
    sessionStorage.setItem("nos-tab", name);
  } catch {
    // Storage is switched off: each attempt to save will say so.
  }
  return name;
}

function hold(name) {
  if (!navigator.locks) return true; // plain http
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(1000); // time for a reloaded page to let go
    const keep = () => new Promise(() => resolve(true));
    navigator.locks.request(`nos-tab-${name}`, { signal }, keep).catch(() => resolve(false));
  });
}
