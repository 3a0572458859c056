// The worker's copy of the reader's records, since Python cannot wait for a read. The page keeps
// them: see storage.js. Its other half is ../pyodide/browser_store.py.

export class Copy {
  /** Called when another tab has changed something. */
  onnews = () => {};
  #rows = new Map();
  #news = new Set();
  #waiting = new Map(); // for each unanswered write, whom to tell
  #writes = 0;

  list(kind) {
    const start = `${kind}/`;
    const rows = [...this.#rows.values()].filter(({ key }) => key.startsWith(start));
    return JSON.stringify(rows.map((row) => [row.key.slice(start.length), ...row.about.slice(0, 3)]));
  }

  text(key) {
    return this.#rows.get(key)?.text;
  }

  about(key) {
    return JSON.stringify(this.#rows.get(key).about);
  }

  /** The keys of format 1, which have no kind, oldest first. */
  unmigrated() {
    const isOld = ({ key }) => !key.includes("/") && !this.#rows.has(`importato/${key}`);
    return [...this.#rows.values()].filter(isOld).sort((a, b) => a.time - b.time).map(({ key }) => key);
  }

  takeNews() {
    const kinds = [...this.#news];
    this.#news.clear();
    return kinds;
  }

  /** A change with no text deletes. Calls `done` with the name of the failure, or with "". */
  write(changes, done) {
    const rows = changes.map(([key, text = null, ...about]) => ({ key, text, about }));
    this.#waiting.set(++this.#writes, done);
    postMessage({ type: "write", id: this.#writes, rows });
  }

  /** Take rows as the page now has them, perhaps in answer to a write. */
  update({ rows, answering, failure }) {
    for (const row of rows) row.text === null ? this.#rows.delete(row.key) : this.#rows.set(row.key, row);
    const done = this.#waiting.get(answering);
    if (this.#waiting.delete(answering)) return done(failure);
    for (const { key } of rows) this.#news.add(key.split("/")[0]);
    this.onnews();
  }
}
