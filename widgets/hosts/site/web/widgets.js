// What widgets need of their page and ipywidgets cannot say. It imports nothing, so that Voilà's
// page can load it as it is.

const ANSWERS = ":is(.nos-roller + .nos-view, .nos-file > .nos-view, .nos-complaint):not([role])";
const all = (css) => document.querySelectorAll(css);
const addresses = new WeakMap(); // each Address of widgets/address.py -> whether it was marked used

function tellAddress() {
  for (const input of all(".nos-address input:enabled")) {
    const used = input.closest(".nos-address").matches(".nos-address-used");
    if (addresses.get(input) === !used) {
      history.replaceState(history.state, "", location.pathname + location.search);
    }
    addresses.set(input, used);
    if (input.dataset.told === location.href) continue;
    input.value = input.dataset.told = location.href;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

let movedAt; // the address at which the reader last scrolled, tapped or typed
for (const type of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(type, () => (movedAt = location.href), { passive: true, capture: true });
}

/** A link opens on what it shares, and stays there while the widgets above it take their room. */
function showArrival() {
  if (movedAt === location.href || !location.hash) return;
  document.querySelector(".nos-arrival:not(.nos-hidden)")?.scrollIntoView();
}

const sheets = new WeakSet();

/** A character takes the place of its long form, whose end the reader had scrolled to. */
function showSheet() {
  for (const part of all(".nos-sheet-body > *")) {
    if (sheets.has(part)) continue;
    sheets.add(part);
    const panel = part.closest(".nos-panel");
    if (movedAt && panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
  }
}

/** ipywidgets shows a pressed button only by its colour, and a new result only to the eye. */
function describeControls() {
  for (const button of all(".widget-toggle-button")) {
    const state = button.matches(".nos-fold-toggle") ? "aria-expanded" : "aria-pressed";
    button.setAttribute(state, button.matches(".mod-active"));
  }
  for (const group of all(".widget-toggle-buttons:not([role])")) {
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", group.querySelector("label").textContent);
  }
  for (const handle of all(".widget-slider [role=slider]:not([aria-label])")) {
    handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
  }
  for (const answer of all(ANSWERS)) answer.setAttribute("role", "status");
  for (const input of all(".nos-unsigned input:not([inputmode])")) input.inputMode = "decimal";
}

// A file is asked for with a button, and Python answers with a link to it: see kit/files.py.
const FILE = ".nos-file a[download]";
const asked = new Set(); // the boxes whose button has been tapped
// An installed iPhone app may save nothing from a link, but has the system's share sheet.
const mustShare = navigator.standalone === true;

function fileOf(link) {
  const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (each) => each.charCodeAt(0));
  return new File([bytes], link.download, { type: link.type });
}

function canShare(link) {
  return navigator.canShare?.({ files: [new File(["?"], link.download, { type: link.type })] });
}

function share(link) {
  return navigator.share({ files: [fileOf(link)] });
}

function shareOffer(link) {
  const offer = Object.assign(document.createElement("a"), { href: "#", className: "nos-link" });
  offer.textContent = "Condividi il file…";
  offer.onclick = (event) => {
    event.preventDefault();
    // Chrome takes only some types of file, and says so no sooner than this.
    const refused = "Il browser non condivide questo file: lo trovi tra quelli scaricati.";
    share(link).catch((error) => error.name === "AbortError" || offer.replaceWith(refused));
  };
  return offer;
}

function deliverFiles() {
  for (const link of all(`${FILE}:not([data-offered])`)) {
    link.dataset.offered = "";
    if (canShare(link) && !mustShare) link.after(shareOffer(link));
    if (!asked.delete(link.closest(".nos-file"))) continue;
    link.click();
    link.className = "nos-link";
    link.prepend("Non è partito? ");
  }
}

addEventListener("click", (event) => {
  const box = event.target.closest?.(".nos-file > button")?.parentElement;
  if (box) asked.add(box);
  const link = event.target.closest?.(FILE);
  if (!link || !mustShare || !canShare(link)) return;
  event.preventDefault();
  share(link).catch(() => {}); // refused if the tap was too long ago: the link stays, for another
}, true);

const patched = new WeakSet();
const originals = new WeakMap();

/** Make the text follow the reader's rules: see notebook/rules_line.py. */
function followRules() {
  for (const patch of all(".nos-patch")) {
    if (patched.has(patch)) continue;
    patched.add(patch);
    const { swapped, stale } = JSON.parse(patch.dataset.patch);
    for (const part of all("[data-follows]")) {
      const key = part.dataset.follows;
      if (!(key in swapped || key in stale || originals.has(part))) continue;
      if (!originals.has(part)) originals.set(part, part.innerHTML);
      part.innerHTML = swapped[key] ?? originals.get(part) + (stale[key] ?? "");
    }
  }
}

let due = false;
new MutationObserver(() => {
  due ||= setTimeout(() => {
    due = false;
    describeControls();
    tellAddress();
    showArrival();
    showSheet();
    deliverFiles();
    followRules();
  });
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class", "disabled"] });
addEventListener("hashchange", tellAddress);
