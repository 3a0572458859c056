// The service worker: keeps one whole edition for use offline. The build puts EDITION before this.
/* global EDITION */
import { cacheName, checked, fetchAsset, isAsset } from "./assets.js";

const root = self.registration.scope;
const PAGES = cacheName(root, EDITION.name);
const ASSETS = cacheName(root, "assets");
const files = Object.entries(EDITION.files).map(([name, check]) => [new URL(name, root).href, check]);

// If one file is missing or from another edition, the install fails and the old edition stays.
self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root)) event.respondWith(answer(event.request));
});

async function install() {
  const pages = await caches.open(PAGES);
  const queue = files.values();
  const download = async () => {
    for (const [url, integrity] of queue) {
      if (isAsset(root, url)) await fetchAsset(root, url, integrity);
      else if (!(await pages.match(url))) await pages.put(url, await fetchPage(url, integrity));
    }
  };
  await Promise.all([download(), download(), download()]);
  await self.skipWaiting();
}

async function fetchPage(url, integrity) {
  const response = checked(await fetch(url, { cache: "no-cache", integrity: integrity ?? "" }));
  const body = await response.blob();
  if (!integrity && !(await body.text()).includes(EDITION.name)) {
    throw new Error(`${url} belongs to another edition`);
  }
  // A new response, because browsers refuse to navigate to one that was redirected.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

async function activate() {
  for (const name of await caches.keys()) {
    const ours = name.startsWith(cacheName(root, ""));
    if (ours && name !== PAGES && name !== ASSETS) await caches.delete(name);
  }
  // A page of the last edition may still be starting up: its assets stay for one edition more.
  const assets = await caches.open(ASSETS);
  const list = `${root}assets/nos/list`;
  const current = files.map(([url]) => url);
  const previous = (await (await assets.match(list))?.json()) ?? [];
  const kept = new Set([...current, ...previous]);
  for (const { url } of await assets.keys()) if (!kept.has(url)) await assets.delete(url);
  await assets.put(list, new Response(JSON.stringify(current)));
  await self.clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const options = { cacheName: isAsset(root, url) ? ASSETS : PAGES, ignoreVary: true };
  const kept = (await caches.match(url, options)) ?? (await caches.match(`${url}.html`, options));
  return kept ?? fetch(request);
}
