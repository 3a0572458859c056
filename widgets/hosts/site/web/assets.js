// The browser's caches of the site, which the page, Python's worker and the service worker share.
// Files under assets/nos/ are named after their contents, so each is downloaded only once.

export const isAsset = (root, url) => url.startsWith(`${root}assets/nos/`);
export const cacheName = (root, part) => `nos ${root} ${part}`;
export const snapshotCache = (root) => cacheName(root, "snapshot");

/** A snapshot fits only the code that made it, in the browser that made it. */
export function snapshotAddress({ root, files }, part) {
  const code = Object.entries(files).filter(([name]) => /\.pack$|^worker/.test(name));
  return `${root}${part}?${new URLSearchParams([...code, ["browser", navigator.userAgent]])}`;
}

/** The file, from the cache if it is there; otherwise it is downloaded and kept. */
export async function fetchAsset(root, url, integrity) {
  const cache = await self.caches?.open(cacheName(root, "assets")).catch(() => null);
  if (!cache) return checked(await fetch(url));
  return new Promise((resolve, reject) => {
    const keep = async () => {
      const kept = await cache.match(url);
      if (kept) return kept;
      const response = checked(await fetch(url, { integrity }));
      const copy = response.clone();
      if (!integrity) resolve(response); // Python need not wait, and runs with storage full too
      await cache.put(url, copy);
      return response;
    };
    exclusively(url, keep).then(resolve, reject);
  });
}

/** Cache every file of an edition, or fail. What has arrived stays, so a retry goes on from there. */
export async function fetchEdition(root, { name, files }) {
  const pages = await caches.open(cacheName(root, name));
  const queue = Object.entries(files).values();
  const download = async () => {
    for (const [path, integrity] of queue) {
      const url = new URL(path, root).href;
      if (isAsset(root, url)) await fetchAsset(root, url, integrity);
      else if (!(await pages.match(url))) await pages.put(url, await fetchPage(url, name, integrity));
    }
  };
  await Promise.all([download(), download(), download()]);
}

export const FROM_NETWORK = "?edizione="; // the service worker lets such an address through

async function fetchPage(url, edition, integrity) {
  const options = { cache: "no-cache", integrity: integrity ?? "" };
  const response = checked(await fetch(url + FROM_NETWORK + edition, options));
  const body = await response.blob();
  if (!integrity && !(await body.text()).includes(edition)) {
    throw new Error(`${url} belongs to another edition`);
  }
  // A new response, because browsers refuse to navigate to one that was redirected.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

/** Whoever comes second waits, and finds the work done. */
export function exclusively(name, work) {
  return navigator.locks ? navigator.locks.request(name, work) : work();
}

export function checked(response) {
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return response;
}
