// The reader's saves, in IndexedDB. Safari cuts a background tab off from it until the next reload,
// so each change is first noted in localStorage, and stays there until the database has it.
//
// A row is { key, text, about, time }: see ../pyodide/browser_store.py. Of two rows for a key the
// later wins, and a null text deletes. The rows of one write are kept all together, or not at all.
const TABLE = "texts";
const PATIENCE_MS = 15_000; // a lost connection may also just never answer

export class Storage {
  rows = new Map();
  /** Called with the rows that another tab has changed. */
  onchange = () => {};
  #name;
  #database;
  #otherTabs;
  #entry; // this page's own, in localStorage
  #noted = []; // the rows in it
  #running = new Set(); // transactions
  #loaded = false;
  #time = 0;

  constructor(name) {
    this.#name = name;
    this.#entry = `${name} ${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    this.#otherTabs = new BroadcastChannel(name);
    this.#otherTabs.onmessage = ({ data }) => this.#take([data].flat());
    addEventListener("pagehide", ({ persisted }) => persisted && this.#letGo());
  }

  /** A page frozen for the Back button would keep the next one out of the database. Its changes
   * are noted, so the next one makes them. */
  #letGo() {
    for (const transaction of this.#running) {
      try {
        transaction.abort();
      } catch {
        // It is already committing.
      }
    }
  }

  /** Read everything, or throw: saves that cannot be read are not an empty store. */
  async load() {
    const started = Date.now();
    const journal = this.#journal();
    const pending = journal.flatMap(([, text]) => JSON.parse(text));
    const stored = await this.#transact("readonly", (table) => table.getAll());
    const found = new Set([...stored, ...pending].map((row) => row.key));
    const gone = [...this.rows.values()].filter(({ key, time }) => !found.has(key) && time < started);
    this.#take([...gone.map((row) => ({ ...row, text: null })), ...stored, ...pending]);
    this.#loaded = true;
    if (!pending.length) return;
    const latest = new Set(pending.map(({ key }) => this.rows.get(key)));
    this.#commit([...latest]).then(() => {
      for (const [entry, text] of journal) {
        if (localStorage.getItem(entry) === text) localStorage.removeItem(entry);
      }
    }, () => {});
  }

  /** Gives the name of the failure, or "". */
  async write(changes) {
    if (!this.#loaded) return "Unread"; // it could replace what the reader cannot see
    const times = changes.map(({ key }) => this.rows.get(key)?.time ?? 0);
    this.#time = times.reduce((a, b) => Math.max(a, b + 1), Math.max(Date.now(), this.#time + 1));
    const rows = changes.map((change) => ({ ...change, time: this.#time }));
    const keys = new Set(rows.map((row) => row.key));
    const others = () => this.#noted.filter((row) => !keys.has(row.key) || row.time > rows[0].time);
    const noted = this.#note([...others(), ...rows]);
    const failure = this.#commit(rows).then(
      () => (this.#note(others()), ""),
      (error) => error?.name ?? "AbortError",
    );
    if (!noted && (await failure)) return failure;
    this.#keep(rows);
    this.#otherTabs.postMessage(rows);
    return "";
  }

  /** Gives those that were news. */
  #keep(rows) {
    return rows.filter((row) => replaces(row, this.rows.get(row.key)) && this.rows.set(row.key, row));
  }

  #take(rows) {
    const news = this.#keep(rows);
    if (news.length) this.onchange(news);
  }

  #commit(rows) {
    return this.#transact("readwrite", (table) => {
      for (const row of rows) {
        table.get(row.key).onsuccess = ({ target }) => {
          if (!replaces(row, target.result)) return;
          if (row.text === null) table.delete(row.key);
          else table.put(row);
        };
      }
    });
  }

  #note(rows) {
    try {
      if (rows.length) localStorage.setItem(this.#entry, JSON.stringify(rows));
      else localStorage.removeItem(this.#entry);
      this.#noted = rows;
      return true;
    } catch {
      return false; // it holds only about 5 MB
    }
  }

  /** What any page has noted, and the database may not have: each entry's name and text. */
  #journal() {
    const entries = Object.entries(globalThis.localStorage ?? {});
    return entries.filter(([name]) => name.startsWith(`${this.#name} `));
  }

  /** A connection that the browser has closed gets one more try, with a new one. */
  async #transact(mode, work) {
    const attempt = async () => {
      const transaction = (await (this.#database ??= open(this.#name))).transaction(TABLE, mode);
      const request = work(transaction.objectStore(TABLE));
      this.#running.add(transaction);
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request?.result);
        transaction.onabort = () => reject(transaction.error);
      }).finally(() => this.#running.delete(transaction));
    };
    const again = () => {
      this.#database = null;
      return attempt();
    };
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("No answer")));
    return Promise.race([attempt().catch(again), late]);
  }
}

function replaces(row, old) {
  return !old || row.time > old.time || (row.time === old.time && row.text === null && old.text !== null);
}

function open(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "key" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
