// Opens the reader's saves, and tells the reader when they are out of reach or at risk.
import { announce, ask } from "./notices.js";
import { root } from "./site.js";
import { Storage } from "./storage.js";

const UNREAD =
  "Non riesco a leggere ciò che hai salvato: il browser non risponde, o non lo permette. " +
  "Ricarica la pagina; se non basta, chiudi il browser e riaprilo.";
const AT_RISK =
  "Il browser non si impegna a conservare i salvataggi: ogni tanto fanne una copia, da «Archivio».";

export const storage = new Storage(`nos:${new URL(root).pathname}`);
let opened;

/** Ends once the saves are read or the reader has chosen to do without. */
export function openSaves() {
  return (opened ??= read());
}

async function read() {
  try {
    await storage.load();
  } catch {
    document.documentElement.dataset.saves = "unread"; // the previews would look like empty tools
    await new Promise((resolve) => {
      ask(UNREAD, { Ricarica: () => location.reload(), "Continua senza salvare": resolve });
    });
    delete document.documentElement.dataset.saves;
    return;
  }
  // A tab asleep in the background hears nothing of what the others write.
  document.addEventListener("visibilitychange", () => document.hidden || storage.load().catch(() => {}));
}

let asked = false;

/** Ask the browser not to clear the saves when it wants room. A refusal is said once a device. */
export async function protectSaves() {
  if (asked) return;
  asked = true;
  if ((await navigator.storage?.persist?.()) || localStorage.getItem("nos-at-risk")) return;
  announce(AT_RISK);
  localStorage.setItem("nos-at-risk", "told");
}
