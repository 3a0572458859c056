// One page's conversation with Python: its cells, its widgets' messages, and a way to stop it.
import { ask } from "./notices.js";

const BUSY_MS = 2500;
let sent = 0;

export class Session {
  #python;
  #onStop;
  #waiting = new Map(); // for each unanswered message, what to do with the answer
  #manager;
  #early = []; // Python may have built its widgets before the page can draw them
  #timer;
  #dismiss;

  constructor(python, { stopped, onStop, onDeath }) {
    this.#python = python;
    this.#onStop = onStop;
    python.enter({ receive: (message) => this.#receive(message), fail: onDeath }, stopped);
  }

  /** Run a cell. Gives the models of its widgets, and none if it failed. */
  run(program) {
    return new Promise((resolve) => this.request({ type: "run", ...program }, resolve));
  }

  /** Send a message, and return its id. */
  request(message, answered) {
    const messageId = String(++sent);
    if (!this.#python) return messageId;
    this.#waiting.set(messageId, answered);
    this.#python.send({ ...message, messageId });
    if (this.#waiting.size === 1) this.#watch();
    return messageId;
  }

  drawWith(manager) {
    this.#manager = manager;
    for (const message of this.#early.splice(0)) this.#receive(message);
  }

  close() {
    this.#python.leave();
    this.#python = null;
    this.#waiting.clear();
    this.#watch();
  }

  #receive(message) {
    if (message.type === "answer") {
      const answered = this.#waiting.get(message.answering);
      this.#waiting.delete(message.answering);
      this.#watch();
      answered?.(message.models);
    } else if (this.#manager) this.#manager.receive(JSON.parse(message.text), message.buffers);
    else this.#early.push(message);
  }

  /** A worker cannot be interrupted without headers that static hosts lack: it can only be ended. */
  #watch() {
    clearTimeout(this.#timer);
    this.#dismiss?.();
    if (!this.#waiting.size) return;
    const offer = () => (this.#dismiss = ask("Sto calcolando…", { "Ferma Python": this.#onStop }));
    if (this.#python.running) this.#timer = setTimeout(offer, BUSY_MS);
  }
}
