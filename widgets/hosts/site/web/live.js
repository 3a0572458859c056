// Takes a page's widgets from nothing to their preview, and from the preview to life.
import { Python } from "./python.js";
import { address, root } from "./site.js";

const NOTES = {
  loading: "Preparo lo strumento…",
  preview: "Anteprima: sto avviando Python…",
  live: "",
  failed:
    "Python non è partito: questa è solo un’anteprima e i comandi non rispondono. " +
    "Controlla la connessione e ricarica la pagina.",
  missing: "Non riesco a caricare lo strumento. Controlla la connessione e ricarica la pagina.",
};

let python; // started by the first page that needs it, and kept for the next ones
let stylesheet;
let leave = () => {};

/** Show the widgets of the page that has just been entered, and drop those of the last one. */
export async function showWidgets() {
  leave();
  const data = document.querySelector("[data-widgets]")?.dataset.widgets;
  if (!data) return;
  const slots = [...document.querySelectorAll(".nos-live")];
  const visit = new AbortController();
  leave = () => visit.abort();
  const fail = (error) => {
    if (visit.signal.aborted) return;
    console.error(error);
    slots.forEach(failed);
  };
  slots.forEach((slot) => setState(slot, "loading"));
  try {
    await bringToLife(slots, root + data, visit.signal, fail);
  } catch (error) {
    fail(error);
  }
}

async function bringToLife(slots, data, signal, fail) {
  const [{ Manager }, { cells, state }] = await Promise.all([
    import(address("manager.js")),
    fetch(data).then((response) => response.json()),
    (stylesheet ??= addStylesheet(address("controls.css"))),
  ]);
  signal.throwIfAborted();
  if (!python || python.dead) python = new Python();
  const preview = new Manager();
  const live = new Manager((message) => python.send(message));
  const models = python.enter(cells.map((cell) => cell.code), live, fail);
  models.catch(() => {}); // awaited below, once the preview is up
  signal.addEventListener("abort", () => {
    python.leave();
    [preview, live].forEach((manager) => manager.dispose());
  });

  await preview.set_state(state);
  await Promise.all(slots.map((slot, i) => show(slot, preview, cells[i].model, "preview")));
  for (const [i, model] of (await models).entries()) {
    signal.throwIfAborted();
    if (model) await show(slots[i], live, model, "live");
    else failed(slots[i]);
  }
}

/** Draw a widget out of sight, then put it in place of what the slot showed, without a jump. */
async function show(slot, manager, model, state) {
  const holder = document.createElement("fieldset");
  holder.disabled = state !== "live";
  holder.hidden = true;
  slot.querySelector(".nos-live-view").append(holder);
  await manager.display(model, holder);
  await new Promise((resolve) => setTimeout(resolve)); // children are drawn in later microtasks
  holder.previousElementSibling?.remove();
  holder.hidden = false;
  setState(slot, state);
}

function failed(slot) {
  const holder = slot.querySelector(".nos-live-view > fieldset:not([hidden])");
  if (holder) holder.disabled = true;
  setState(slot, "failed", NOTES[holder ? "failed" : "missing"]);
}

function setState(slot, state, note = NOTES[state]) {
  slot.dataset.state = state;
  slot.querySelector(".nos-live-note").textContent = note;
}

function addStylesheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.getElementById("nos-style").before(link); // ours has the last word
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}
