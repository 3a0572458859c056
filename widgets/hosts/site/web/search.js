// The search box. Its index and finder.js are loaded when it is first opened.
import { address, root } from "./site.js";

const MOST = 30;
const TEASER = { before: 40, length: 150 };
const dialog = document.getElementById("nos-search");
const [input, status, list] = ["input", "[role=status]", "ol"].map((css) => dialog.querySelector(css));
let loading;

export function offerSearch() {
  const button = document.getElementById("nos-search-button");
  document.querySelector(".md-header__inner").append(button);
  button.hidden = false;
  button.onclick = open;
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, [contenteditable]")) return;
    event.preventDefault();
    open();
  });
  input.oninput = refresh;
  // Keys pressed here are not the theme's shortcuts.
  dialog.onkeydown = (event) => event.stopPropagation();
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a, button")) && dialog.close();
  dialog.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    await refresh();
    list.querySelector("a")?.click();
  };
}

/** Each search starts afresh: on a phone, a selected text is too easily typed after. */
function open() {
  input.value = "";
  dialog.showModal();
  refresh();
}

async function load() {
  const sections = fetch(`${root}search.json`).then((response) => response.json());
  const [{ Finder, WORD }, index] = await Promise.all([import(address("finder.js")), sections]);
  return { finder: new Finder(index), WORD };
}

async function refresh() {
  const loaded = await (loading ??= load()).catch(() => (loading = null));
  const here = decodeURI(location.href.slice(root.length).replace(/[?#].*/, ""));
  const found = loaded ? loaded.finder.find(input.value, here).slice(0, MOST) : [];
  list.replaceChildren(...found.map((section) => item(section, loaded.WORD)));
  list.scrollTop = 0;
  if (!loaded) status.textContent = "Non riesco a caricare l’indice. Controlla la connessione.";
  else status.textContent = input.value.trim() && !found.length ? "Non ho trovato nulla." : "";
}

function item({ url, title, page, part, rules, text, matches }, WORD) {
  const first = [...text.matchAll(WORD)].find(([word]) => matches(word))?.index ?? 0;
  // A rule opens with what it says; elsewhere the word found is what tells.
  const start = rules.length ? 0 : text.lastIndexOf(" ", Math.max(0, first - TEASER.before)) + 1;
  const end = start + TEASER.length;
  const teaser = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  const marked = (words) =>
    words
      .split(new RegExp(`(${WORD.source})`, WORD.flags))
      .map((piece, i) => (i % 2 && matches(piece) ? element("mark", piece) : piece));
  const place = [part, page !== title && page, ...rules].filter(Boolean).join(" · ");
  const parts = [element("small", place), element("b", ...marked(title)), ...marked(teaser)];
  return element("li", Object.assign(element("a", ...parts), { href: root + url }));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
