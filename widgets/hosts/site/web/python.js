// The page's end of the worker in which Python runs.
import { exclusively, snapshotAddress, snapshotCache } from "./assets.js";
import { launch, site } from "./launch.js";
import { openSaves, protectSaves, storage } from "./saves.js";
import { root, settings } from "./site.js";

export class Python {
  dead = false;
  /** Whether it has answered yet: until then its silence is only its start. */
  running = false;
  #worker;
  #visits = 0;
  #page = null;
  #connected;

  constructor() {
    const { worker, death } = self.earlyPython ?? launch("boot");
    delete self.earlyPython;
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#receive(data);
    death.then((cause) => this.#die(cause));
    this.#connected = openSaves().then(() => {
      storage.onchange = (rows) => this.#worker.postMessage({ type: "saves", rows });
      this.#worker.postMessage({ type: "saves", rows: [...storage.rows.values()] });
      this.#worker.postMessage({ type: "connect" });
    });
  }

  /** Begin a page. From now on its `receive` gets Python's messages, and `fail` its death. */
  enter(page, stopped) {
    this.#page = { ...page, visit: ++this.#visits };
    this.send({ type: "enter", visit: this.#visits, stopped });
  }

  leave() {
    this.#page = null;
    this.send({ type: "leave" });
  }

  send(message) {
    this.#connected.then(() => this.#worker.postMessage(message));
  }

  stop() {
    this.dead = true;
    this.#worker.terminate();
  }

  #receive(message) {
    if (message.type === "write") return this.#save(message);
    this.running ||= message.type === "answer";
    if (this.#page && message.visit === this.#page.visit) this.#page.receive(message);
  }

  async #save({ id, rows: changes }) {
    const failure = await storage.write(changes);
    const rows = changes.map(({ key }) => storage.rows.get(key)).filter(Boolean);
    this.#worker.postMessage({ type: "saves", rows, answering: id, failure });
    // Some browsers put the question to the reader, who should not get it for a mere keystroke.
    if (!failure && changes.some(({ key }) => !key.startsWith("bozza/"))) protectSaves().catch(() => {});
  }

  #die(cause) {
    this.stop();
    this.#page?.fail(new Error(cause));
  }
}

export async function hasSnapshot() {
  const options = { cacheName: snapshotCache(root) };
  return !!(await self.caches?.match(snapshotAddress(site, "memory"), options).catch(() => null));
}

let tried = false;

/** Have a second worker prepare the quick start of the next visit. */
export async function makeSnapshot() {
  if (tried || !settings.offline || !self.caches) return;
  tried = true;
  await exclusively(snapshotCache(root), async () => {
    if (await hasSnapshot()) return;
    const { worker, death } = launch("snapshot");
    await Promise.race([death.then(console.warn), new Promise((end) => (worker.onmessage = end))]);
    worker.terminate();
  });
  document.documentElement.dataset.snapshot = await hasSnapshot();
}
