// Starts the service worker, and tells the reader when the book is ready offline or has changed.
import { root, settings } from "./site.js";

export async function keepOffline() {
  if (!settings.offline || !navigator.serviceWorker) return;
  const workers = navigator.serviceWorker;
  let installed = Boolean(workers.controller);
  const ready = () => (document.documentElement.dataset.offline = "ready");
  if (installed) ready();
  workers.addEventListener("controllerchange", () => {
    if (installed) offerReload();
    installed = true;
    ready();
  });
  try {
    const registration = await workers.register(`${root}sw.js`, { updateViaCache: "none" });
    // Moving between chapters loads no document, so the browser would never look by itself.
    const look = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", look);
    if (installed && navigator.onLine) look();
  } catch {
    // No signal, or private browsing: the book still reads.
  }
}

function offerReload() {
  const notice = document.getElementById("nos-new-edition");
  notice.hidden = false;
  notice.querySelector("[name=reload]").onclick = () => location.reload();
  notice.querySelector("[name=later]").onclick = () => (notice.hidden = true);
}
