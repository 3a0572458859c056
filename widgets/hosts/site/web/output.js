// ipywidgets' Output. Python fills its `outputs`, as ../pyodide/shell.py captures them.
import { DOMWidgetModel, DOMWidgetView, JupyterLuminoPanelWidget } from "@jupyter-widgets/base";
import { Widget } from "@lumino/widgets";
import $ from "jquery";

const VIEW = "application/vnd.jupyter.widget-view+json";
const joined = (text) => [text].flat().join("");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export class OutputModel extends DOMWidgetModel {
  defaults() {
    const names = { _model_name: "OutputModel", _view_name: "OutputView" };
    const modules = { _model_module: "@jupyter-widgets/output", _view_module: "@jupyter-widgets/output" };
    return { ...super.defaults(), ...names, ...modules, outputs: [] };
  }
}

export class OutputView extends DOMWidgetView {
  // A Lumino panel, as ipywidgets' own boxes are, since it may hold other widgets.
  _createElement() {
    this.luminoWidget = new JupyterLuminoPanelWidget({ view: this });
    return this.luminoWidget.node;
  }

  _setElement() {
    this.el = this.luminoWidget.node;
    this.$el = $(this.el);
  }

  render() {
    this.luminoWidget.addClass("jupyter-widgets");
    this.luminoWidget.addClass("widget-output");
    this.drawn = []; // each output's JSON, with its Lumino widget
    this.drawing = this.draw();
    this.listenTo(this.model, "change:outputs", () => {
      this.drawing = this.drawing.then(() => this.draw());
    });
    return this.drawing;
  }

  /** What has not changed stays, so that a field in there keeps the keyboard. */
  async draw() {
    const outputs = merged(this.model.get("outputs"));
    const keys = outputs.map((output) => JSON.stringify(output));
    let same = 0;
    while (same < keys.length && keys[same] === this.drawn[same]?.key) same++;
    const parts = await Promise.all(outputs.slice(same).map((output) => this.part(output)));
    for (const { part } of this.drawn.splice(same)) part.dispose();
    for (const part of parts) {
      this.drawn.push({ key: keys[same++], part });
      this.luminoWidget.addWidget(part);
    }
  }

  async part(output) {
    const id = output.data?.[VIEW]?.model_id;
    if (!id) return new Widget({ node: drawing(output) });
    const model = await this.model.widget_manager.get_model(id).catch(() => null); // it was closed
    return model ? (await this.create_child_view(model)).luminoWidget : new Widget();
  }
}

/** What was printed in several pieces is one block. */
function merged(outputs) {
  const found = [];
  for (const output of outputs) {
    const goesOn = output.output_type === "stream" && found.at(-1)?.output_type === "stream";
    found.push(goesOn ? { ...output, text: joined(found.pop().text) + joined(output.text) } : output);
  }
  return found;
}

function drawing({ output_type: type, data = {}, text, ename, evalue }) {
  if (type === "error") return element("p", { className: "nos-problem", textContent: `${ename}: ${evalue}` });
  const markup = data["text/html"] ?? data["image/svg+xml"];
  if (markup) return element("div", { className: "nos-output", innerHTML: joined(markup) });
  const plain = joined(text ?? data["text/plain"] ?? "").trimEnd();
  const kind = ["image/png", "image/jpeg", "image/gif"].find((each) => data[each]);
  if (kind) return element("img", { src: `data:${kind};base64,${joined(data[kind])}`, alt: plain });
  // A terminal's colours are dropped.
  return element("pre", { className: "nos-result", textContent: plain.replace(/\x1b\[[\d;]*m/g, "") });
}
