// Draws a page's mermaid blocks, and fetches mermaid only if it has any. It imports nothing, so
// that Voilà's page can load it as it is.

let loading;
let drawn = 0;

const load = (src) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

/** A block that cannot be drawn keeps its text. `address` is mermaid's. */
export async function drawDiagrams(address) {
  const blocks = document.querySelectorAll(".nos-diagram");
  if (!blocks.length) return;
  if (!loading) {
    const themed = { attributeFilter: ["data-md-color-scheme"] };
    new MutationObserver(() => drawDiagrams(address)).observe(document.body, themed);
  }
  await (loading ??= load(address).catch(() => {}));
  const theme = document.body.dataset.mdColorScheme === "slate" ? "dark" : "neutral";
  self.mermaid?.initialize({ startOnLoad: false, suppressErrorRendering: true, theme });
  for (const block of blocks) {
    block.dataset.source ??= block.textContent;
    try {
      block.innerHTML = (await self.mermaid.render(`nos-diagram-${++drawn}`, block.dataset.source)).svg;
    } catch (error) {
      console.warn(error);
      block.dataset.problem = "Non riesco a disegnare questo diagramma.";
    }
  }
}
