// The panel for whatever is selected: a hex or a unit, or its page in the wiki.

import { button, scroller } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { state, update } from "../state.js";
import { access } from "./access.js";
import { PHASES, stateOf, titleOf } from "./terms.js";
import { wiki } from "./wiki.js";
import { work } from "./work.js";

export function inspector() {
  const { node: id, unit } = state.selected;
  const node = state.board.nodes[id];
  const [mark, word] = node ? stateOf(node) : [];
  const tab = (name, words) => button(".tab.small", { "aria-pressed": state.tab === name, onclick: () => update({ tab: name }) }, words);
  const body = state.tab === "wiki" ? wiki(node ? `nodes/${id}` : `units/${unit}`) : node ? work(id, node) : access(unit);
  return [
    h("div.top",
      h("h2.clamp", node ? titleOf(id) : state.board.units[unit].title),
      h("p.muted", node ? [icon(mark), `${word} · ${PHASES[node.phase]}`] : `on ${state.council?.seats[unit]?.model ?? "the default model"}`),
      h("div.tabs", tab("work", node ? "Hex" : "Access"), tab("wiki", "Wiki"))),
    h("div.pane", { "data-key": `${id} ${unit} ${state.tab}` }, scroller("div.stack", "Details", body)),
  ];
}
