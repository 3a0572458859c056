// Draws ipywidgets: from a saved state for the preview, or from Python's messages.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import * as output from "./output.js";

const MODULES = {
  "@jupyter-widgets/base": base,
  "@jupyter-widgets/controls": controls,
  "@jupyter-widgets/output": output,
};

export class Manager extends ManagerBase {
  #request;
  #comms = new Map();
  #views = [];
  #unanswered = new Set(); // for each message, what tells its model that Python is idle again

  constructor(request) {
    super();
    this.#request = request;
  }

  async display(id, holder) {
    const view = await this.create_view(await this.get_model(id));
    this.#views.push(view);
    if (holder.isConnected) Widget.attach(view.luminoWidget, holder);
    return view.model;
  }

  dispose() {
    for (const view of this.#views) {
      // Lumino refuses to detach a widget that has left the document with its page.
      view.luminoWidget.clearFlag(Widget.Flag.IsAttached);
      view.remove();
    }
  }

  /** Take a message of the Jupyter widget protocol from Python. */
  receive({ type, id, data, metadata, answering }, buffers) {
    const message = {
      content: { comm_id: id, data },
      metadata,
      parent_header: { msg_id: answering },
      buffers: buffers.map((bytes) => new DataView(bytes.buffer)),
    };
    if (type === "comm_open") this.handle_comm_open(this.#open(id), message);
    else this.#comms.get(id)?.deliver(type, message);
    if (type === "comm_close") this.#comms.delete(id);
  }

  #open(id) {
    const comm = new Comm(id, (data, callbacks, buffers) => {
      // Until it hears that Python is idle, a model holds back its next change. A tap must not
      // overtake those, or it would act on half of what the reader has typed.
      if (data.method === "custom") for (const release of [...this.#unanswered]) release();
      const idle = () => {
        if (!this.#unanswered.delete(idle)) return;
        callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
      };
      this.#unanswered.add(idle);
      return this.#request({ type: "comm", id, data: JSON.stringify(data), buffers }, idle);
    });
    this.#comms.set(id, comm);
    return comm;
  }

  async loadClass(name, module) {
    const found = MODULES[module]?.[name];
    if (!found) throw new Error(`The site cannot show ${name} of ${module}`);
    return found;
  }

  async _get_comm_info() {
    return {};
  }

  async _create_comm() {
    throw new Error("Only Python creates widgets");
  }
}

class Comm {
  #send;
  #handlers = {};
  #early = []; // a model is built asynchronously, and Python may write to it before then

  constructor(id, send) {
    this.comm_id = id;
    this.#send = send;
  }

  send(data, callbacks, _metadata, buffers = []) {
    return this.#send(data, callbacks, buffers);
  }

  close() {}

  on_close(handler) {
    this.#handlers.comm_close = handler;
  }

  on_msg(handler) {
    this.#handlers.comm_msg = handler;
    queueMicrotask(() => {
      const early = this.#early;
      this.#early = null;
      early.forEach((message) => this.deliver(...message));
    });
  }

  deliver(type, message) {
    if (this.#early) this.#early.push([type, message]);
    else this.#handlers[type](message);
  }
}
