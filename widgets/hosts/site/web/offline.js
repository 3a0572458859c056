// Starts the service worker, and tells the reader when the book is ready offline or has changed.
import { editionOf, root, settings } from "./site.js";

export async function keepOffline() {
  if (!settings.offline || !navigator.serviceWorker) return;
  const workers = navigator.serviceWorker;
  workers.addEventListener("controllerchange", compareEditions);
  if (workers.controller) compareEditions();
  try {
    const registration = await workers.register(`${root}sw.js`, { updateViaCache: "none" });
    // Moving between chapters loads no document, so the browser would never look by itself.
    const look = () => document.hidden || !navigator.onLine || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", look);
    if (workers.controller) look();
  } catch {
    // No signal, or private browsing: the book still reads.
  }
}

/** A service worker is in charge only once it holds a whole edition. Is it the one on screen? */
async function compareEditions() {
  document.documentElement.dataset.offline = "ready";
  const kept = await fetch(location.href).then((response) => response.text(), () => null);
  if (kept && !kept.includes(editionOf(document))) offerReload();
}

function offerReload() {
  const notice = document.getElementById("nos-new-edition");
  notice.hidden = false;
  notice.querySelector("[name=reload]").onclick = () => location.reload();
  notice.querySelector("[name=later]").onclick = () => (notice.hidden = true);
}
