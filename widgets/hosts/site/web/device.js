// Fills the Archivio page's account of this device, offers to install the book, and opens a link
// that is pasted there: on an iPhone a link opens in Safari, whose saves are not the app's.
import { root } from "./site.js";

let invitation; // from the browsers that let a page offer it
addEventListener("beforeinstallprompt", (event) => {
  invitation = event;
  describeDevice();
});
new MutationObserver(describeDevice).observe(document.documentElement, {
  attributeFilter: ["data-offline"],
});

export const OFFLINE = {
  ready: "Il libro è salvato su questo dispositivo: funziona anche senza rete.",
  saving: "Sto salvando il libro per l’uso senza rete…",
  failed: "Il libro non è ancora salvato per l’uso senza rete: riprovo da solo.",
};
const KEPT = "Il browser si è impegnato a conservare i tuoi salvataggi.";
const AT_RISK = "Il browser non si è impegnato a conservare i tuoi salvataggi: fanne una copia.";

// The page and the data of a link, wherever in a message it is and whoever publishes that book.
const LINK = /\/([\w-]+\/[\w-]+)\.(?:html|ipynb)(?:\?[^\s#]*)?(#[a-z]+=\d+\.[\w-]*)/;
const NO_LINK = "Qui non vedo un link del libro: copialo per intero, compreso ciò che segue il #.";

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".nos-open-link")) return;
  event.preventDefault();
  const [, page, data] = form.elements.link.value.match(LINK) ?? [];
  form.querySelector("output").textContent = page ? "" : NO_LINK;
  if (page) location.assign(`${root}${page}.html${data}`);
});

function offerToOpenLinks() {
  const place = document.querySelector(".nos-paste-link:empty");
  if (!place) return;
  place.innerHTML = `<form class="nos-open-link"><label>Link ricevuto
    <input name="link" autocomplete="off" autocapitalize="off" placeholder="Incollalo qui"></label>
    <button>Apri il link</button><output role="status"></output></form>`;
}

export async function describeDevice() {
  offerToOpenLinks();
  const box = document.querySelector(".nos-device");
  if (!box) return;
  const kept = await navigator.storage?.persisted?.();
  const offline = OFFLINE[document.documentElement.dataset.offline];
  const lines = [offline ?? "Il libro non è salvato per l’uso senza rete.", kept ? KEPT : AT_RISK];
  const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  box.replaceChildren(...lines.map((line) => make("p", line)));
  if (!invitation) return;
  box.appendChild(make("button", "Installa il libro")).onclick = () => {
    invitation.prompt();
    invitation = null;
    describeDevice();
  };
}
