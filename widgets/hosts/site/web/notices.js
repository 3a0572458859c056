// Messages about the site itself. They lie at the foot of the screen, clear of the header.

const SHOWN_MS = 7000;
const board = document.getElementById("nos-notices");

function show(text) {
  [...board.children].find((old) => old.firstChild.data === text)?.remove();
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  return board.appendChild(notice);
}

/** News that goes away by itself, and lets taps through meanwhile. */
export function announce(text) {
  const notice = show(text);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** A question that stays until it is answered, or until the function returned is called. */
export function ask(text, actions) {
  const notice = show(text);
  for (const [label, action] of Object.entries(actions)) {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.onclick = () => {
      notice.remove();
      action?.();
    };
    notice.append(" ", button);
  }
  return () => notice.remove();
}
