// Moves between pages without loading a new document, so that Python stays alive.
// Material's own instant navigation needs the site's address at build time; this does not.
import { editionOf, root } from "./site.js";

const PARTS = ["container", "header-topic", "skip"].map((name) => `[data-md-component=${name}]`);
let shown = location.pathname;
let latest = 0;

/** Take over the links between pages, and call `enter` after each move. */
export function navigateInPlace(enter) {
  pinAddresses(document);
  holdAnchor();
  document.addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (!link || !isPlainClick(event) || !leadsToAnotherPage(link)) return;
    event.preventDefault();
    history.replaceState({ top: scrollY }, "");
    go(link.href, enter, true);
  });
  addEventListener("popstate", () => {
    latest++;
    if (location.pathname !== shown) go(location.href, enter, false);
  });
}

function isPlainClick(event) {
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  return !event.defaultPrevented && event.button === 0 && !modified;
}

function leadsToAnotherPage(link) {
  if (link.target || link.hasAttribute("download") || !link.href.startsWith?.(root)) return false;
  return link.pathname.endsWith(".html") && link.pathname !== shown;
}

async function go(url, enter, isNew) {
  const move = ++latest;
  const next = await fetch(url)
    .then((response) => response.text())
    .then((html) => new DOMParser().parseFromString(html, "text/html"))
    .catch(() => null);
  if (move !== latest) return;
  // A page of another edition must not run on this edition's Python.
  if (!next || editionOf(next) !== editionOf(document)) {
    return isNew ? location.assign(url) : location.reload();
  }
  if (isNew) history.pushState(null, "", url);
  shown = location.pathname;
  document.title = next.title;
  next.querySelectorAll("noscript").forEach((element) => element.remove());
  for (const part of PARTS) document.querySelector(part).replaceWith(next.querySelector(part));
  // Material closes its drawer and its search on the first, and wires up the page on the second.
  window.location$.next(new URL(url));
  window.document$.next(document);
  document.querySelector("article").focus({ preventScroll: true });
  scrollTo(0, 0);
  holdAnchor(history.state?.top);
  enter();
}

/** What stays from page to page must not keep addresses relative to the first one. */
function pinAddresses(page) {
  for (const link of page.querySelectorAll("link[href], .md-header a[href]")) {
    if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
  }
}

let holding;

/** Scroll to the address's anchor, and stay there while widgets grow above it. */
function holdAnchor(top) {
  holding?.disconnect();
  const target = location.hash && document.getElementById(location.hash.slice(1));
  if (!top && !target) return;
  const place = target && (target.closest("h1, h2, h3, h4") ?? target);
  const observer = new ResizeObserver(() => (top ? scrollTo(0, top) : place.scrollIntoView()));
  observer.observe(document.querySelector("article"));
  for (const type of ["wheel", "pointerdown", "keydown", "input", "hashchange"]) {
    addEventListener(type, () => observer.disconnect(), { once: true, passive: true });
  }
  holding = observer;
}
