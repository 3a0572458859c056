// The script of every page. It loads widgets and Python only where there is a widget.
import { improveAccess } from "./access.js";
import { describeDevice } from "./device.js";
import { drawDiagrams } from "./diagrams.js";
import { showWidgets } from "./live.js";
import { navigateInPlace } from "./navigation.js";
import { keepOffline } from "./offline.js";
import { offerSearch } from "./search.js";
import { address } from "./site.js";
import "./widgets.js";

function enter() {
  const shown = showWidgets();
  drawDiagrams(address("mermaid.js"));
  improveAccess();
  describeDevice();
  return shown;
}

enter().finally(keepOffline); // the page's own downloads come first
navigateInPlace(enter);
offerSearch();
addEventListener("load", improveAccess); // only by then has the theme wrapped the tables
