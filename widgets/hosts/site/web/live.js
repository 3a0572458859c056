// Takes a page's widgets from nothing to their preview, and from the preview to life.
import { hasSnapshot, makeSnapshot, Python } from "./python.js";
import { focusedTwin, record, tapEnded } from "./replay.js";
import { openSaves, storage } from "./saves.js";
import { Session } from "./session.js";
import { address, root, settings } from "./site.js";

const NOTES = {
  loading: "Preparo lo strumento…",
  preview: "Anteprima: sto avviando Python…",
  live: "",
  failed:
    "Python non è partito o si è fermato, e i comandi non rispondono. " +
    "Controlla la connessione e ricarica la pagina.",
  missing: "Non riesco a caricare lo strumento. Controlla la connessione e ricarica la pagina.",
};
const WAITING = '<p class="nos-note">Il testo non segue ancora le tue regole: lo farà appena parte Python.</p>';
const SOON_MS = 1000; // a preview that would last less than this only slows the real thing
const SNAPSHOT_MS = 2000; // the reader's first taps come before the next visit's start

let python; // started by the first page that needs it, and kept for the next ones
let stylesheet;
let leave = () => {};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Show the widgets of the page that has just been entered, and drop those of the last one. */
export async function showWidgets(stopped = false) {
  leave();
  const data = document.querySelector("[data-widgets]")?.dataset.widgets;
  if (!data) return;
  const slots = [...document.querySelectorAll(".nos-live")];
  const visit = new AbortController();
  leave = () => visit.abort();
  const page = fetch(root + data).then((response) => response.json());
  drawPictures(page, visit.signal).catch(console.error);
  if (!slots.length && !(await hasOwnRules())) return;
  if (visit.signal.aborted) return;
  for (const slot of slots) {
    slot.querySelector(".nos-live-view").replaceChildren();
    setState(slot, "loading");
  }
  const line = document.querySelector(".nos-in-force");
  hasOwnRules().then((has) => has && !line.matches("[data-state]") && (line.innerHTML = WAITING));
  if (!python || python.dead) python = new Python();
  await bringToLife(slots, page, visit.signal, stopped);
  if (python.running) pause(SNAPSHOT_MS).then(makeSnapshot);
}

/** Only then does a page without widgets need Python: to make its text follow them. */
async function hasOwnRules() {
  if (!document.querySelector(".nos-in-force")) return false;
  await openSaves();
  return [...storage.rows.values()].some(({ key, text }) => key.startsWith("regole/") && text !== null);
}

/** Ends when the widgets are live, or have failed, or the reader has left. */
function bringToLife(slots, page, signal, stopped) {
  return new Promise((end) => {
    const fail = (error) => {
      if (signal.aborted) return;
      console.error(error);
      slots.forEach(failed);
      end();
    };
    const onStop = () => {
      python.stop();
      showWidgets(true);
    };
    const session = new Session(python, { stopped, onStop, onDeath: fail });
    signal.addEventListener("abort", () => end(session.close()));
    draw(slots, page, session, signal).then(end, fail);
  });
}

async function loadManager() {
  stylesheet ??= addStylesheet(address("controls.css"));
  return (await Promise.all([import(address("manager.js")), stylesheet]))[0].Manager;
}

/** The widgets that the browser cannot run stay as the build saved them. */
async function drawPictures(page, signal) {
  const holders = document.querySelectorAll(".nos-picture > fieldset");
  if (!holders.length) return;
  const [{ pictures, state }, Manager] = await Promise.all([page, loadManager()]);
  const manager = new Manager();
  signal.addEventListener("abort", () => manager.dispose());
  await manager.set_state(state);
  if (!signal.aborted) pictures.forEach((model, i) => model && manager.display(model, holders[i]));
}

async function draw(slots, page, session, signal) {
  const library = loadManager();
  const { runs, views, state, line } = await page;
  const shown = runs.map((program) => session.run(program));
  const models = views.map(async ({ run, nth }) => (await shown[run])[nth]);
  const Manager = await library;
  signal.throwIfAborted();
  const [preview, live] = [new Manager(), new Manager((...request) => session.request(...request))];
  signal.addEventListener("abort", () => [preview, live].forEach((manager) => manager.dispose()));
  session.drawWith(live);

  const late = pause(python.running || (await hasSnapshot()) ? SOON_MS : 0).then(() => "late");
  let previews;
  const drawSlot = async (slot, i) => {
    let replay;
    if ((await Promise.race([models[i], late])) === "late") {
      await (previews ??= preview.set_state(state));
      const { holder, model } = await drawAside(slot, preview, views[i].model);
      signal.throwIfAborted();
      reveal(slot, holder, "preview");
      replay = record(model);
    }
    const model = python.dead ? null : await models[i];
    signal.throwIfAborted();
    if (model) await goLive(slot, live, model, replay);
    else failed(slot);
  };
  await Promise.all([...slots.map(drawSlot), line !== undefined && drawLine(live, shown[line], signal)]);
}

async function drawLine(manager, models, signal) {
  const [[model], holder] = [await models, document.createElement("div")];
  if (!model || signal.aborted) return;
  const line = document.querySelector(".nos-in-force");
  line.dataset.state = "live";
  line.replaceChildren(holder);
  await manager.display(model, holder);
}

async function goLive(slot, manager, id, replay) {
  const { holder, model } = await drawAside(slot, manager, id);
  if (replay) await tapEnded();
  const twin = focusedTwin(holder.previousElementSibling, holder);
  if (twin) document.activeElement.blur(); // some fields tell their text only then
  replay?.(model);
  reveal(slot, holder, "live");
  twin?.focus({ preventScroll: true });
  if (twin?.type === "text") twin.selectionStart = twin.value.length;
}

/** Draw a widget out of sight, so that it can take the place of what is shown without a jump. */
async function drawAside(slot, manager, id) {
  const holder = Object.assign(document.createElement("fieldset"), { hidden: true });
  slot.querySelector(".nos-live-view").append(holder);
  const model = await manager.display(id, holder);
  await pause(); // children are drawn in later microtasks
  return { holder, model };
}

function reveal(slot, holder, state) {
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

function whenSeen(css, load) {
  new MutationObserver((_, watch) => {
    if (!document.querySelector(css)) return;
    watch.disconnect();
    load();
  }).observe(document.body, { subtree: true, childList: true });
}

whenSeen(".nos-editor textarea", () => import(address("editor.js"))); // it finds later ones itself
if (settings.files["icons.css"]) {
  whenSeen('.nos-live-view .fa[class*="fa-"]', () => addStylesheet(address("icons.css")));
}
