// The units, the key to the map, and in the wood the turn's button.

import { button, heading } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { playControls } from "../market/orders.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { downloadAll } from "./files.js";
import { select } from "./hexes.js";
import { STATES, delayOf, moodOf, titleOf, unitName } from "./terms.js";

export function crew() {
  return [
    heading("Units"),
    h("div.units", Object.entries(state.board.units).map(([name, unit]) => member(name, unit))),
    h("div.built", downloadAll()),
    h("ul.states.muted", Object.entries(STATES).map(([mark, word]) => h("li", icon(mark), word))),
    state.view.patron && h("div.turn", playControls("board-play")),
  ];
}

function member(name, unit) {
  const away = Boolean(state.view.creatures[name]?.exiled_until);
  const compromised = unit.readings.some((reading) => reading.incriminating);
  const doing = away ? "in exile" : (delayOf(name) ?? (unit.node ? titleOf(unit.node) : "free"));
  const attributes = { "data-unit": name, "aria-label": `${unitName(name)}, ${doing}`, "aria-pressed": state.selected.unit === name };
  return button(".unit", { ...attributes, class: away && "away", onclick: () => select({ unit: name }) },
    portrait(name, moodOf(name)),
    h("span.about", h("b", unitName(name)), h("span.muted", doing), compromised && h("span.bad", "knows too much")));
}
