// The reader's saves, in IndexedDB. Python cannot wait for a read, so it reads a copy in memory.
const TABLE = "texts";

export class Storage {
  #database;
  #otherTabs;
  #saved = new Map(); // key -> { text, time }
  #writing = new Map(); // the same, for writes that have not ended yet
  #time = 0;

  constructor(name) {
    this.#database = new Promise((resolve, reject) => {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "key" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = ({ data }) => this.#refresh(data);
  }

  /** Copy everything. Where storage is switched off there is nothing, and each write says why. */
  async load() {
    const rows = await this.#transact("readonly", (table) => table.getAll()).catch(() => []);
    this.#saved = new Map(rows.map((row) => [row.key, row]));
  }

  newestFirst() {
    const rows = [...new Map([...this.#saved, ...this.#writing]).values()];
    return rows.sort((a, b) => b.time - a.time).map((row) => row.key);
  }

  read(key) {
    return (this.#writing.get(key) ?? this.#saved.get(key))?.text;
  }

  /** Calls `done` with the name of the failure, or with "". */
  async write(key, text, done) {
    this.#time = Math.max(Date.now(), this.#time + 1);
    const row = { key, text, time: this.#time };
    this.#writing.set(key, row);
    let failure = "";
    try {
      await this.#transact("readwrite", (table) => {
        table.put(row);
        table.transaction.commit(); // so that it lands even if Python gets busy, or the tab closes
      });
      this.#saved.set(key, row);
      this.#otherTabs.postMessage(key);
    } catch (error) {
      failure = error?.name ?? "AbortError";
    }
    if (this.#writing.get(key) === row) this.#writing.delete(key);
    done(failure);
  }

  /** Compares and deletes in one transaction, so no other tab can write in between. */
  async discard(key, expected) {
    if (this.read(key) === expected) [this.#saved, this.#writing].forEach((m) => m.delete(key));
    await this.#transact("readwrite", (table) => {
      table.get(key).onsuccess = ({ target }) => {
        if (target.result?.text === expected) table.delete(key);
      };
    }).catch(() => {});
    await this.#refresh(key);
    this.#otherTabs.postMessage(key);
  }

  async #refresh(key) {
    const row = await this.#transact("readonly", (table) => table.get(key)).catch(() => null);
    if (row) this.#saved.set(key, row);
    else this.#saved.delete(key);
  }

  async #transact(mode, work) {
    const transaction = (await this.#database).transaction(TABLE, mode);
    const request = work(transaction.objectStore(TABLE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request?.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
