// Files under assets/nos/ are named after their contents. Python's worker and the service worker
// share one cache of them, so each is downloaded once, and only when it changes.

export const isAsset = (root, url) => url.startsWith(`${root}assets/nos/`);
export const cacheName = (root, part) => `nos ${root} ${part}`;

/** The file, from the cache if it is there; otherwise it is downloaded and kept. */
export async function fetchAsset(root, url, integrity) {
  const cache = await self.caches?.open(cacheName(root, "assets")).catch(() => null);
  if (!cache) return checked(await fetch(url));
  const obtain = async () => {
    const kept = await cache.match(url);
    if (kept) return kept;
    const response = checked(await fetch(url, { integrity }));
    await cache.put(url, response.clone()).catch((error) => {
      if (integrity) throw error; // with storage full, Python runs all the same
    });
    return response;
  };
  // Whoever comes second waits, and finds the file in the cache.
  return navigator.locks ? navigator.locks.request(url, obtain) : obtain();
}

export function checked(response) {
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return response;
}
