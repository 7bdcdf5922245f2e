// The talk on a creature's card: what words have won, the log, and the next line.

import { button, heading } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { openSheet } from "../sheets/open.js";
import { lastEvent, state } from "../state.js";
import { named } from "../words.js";
import { composer } from "./composer.js";
import { absence, levelLine } from "./line.js";
import { log } from "./log.js";

/** Opens the card of the creature in focus, or else of the last one spoken to, ready to type. */
export function startTalking() {
  const names = Object.keys(state.view.creatures);
  const focused = names.find((name) => document.activeElement?.id === `creature-${name}`);
  const present = [lastEvent("talk")?.creature, ...names].find((name) => name && !absence(name));
  openSheet("dossier", { name: focused ?? present ?? names[0], typing: true });
}

export function talkPanel(sheet) {
  const { name } = sheet;
  levelLine(name);
  const face = ([other, { mood, exiled_until: away }]) =>
    button(".knock", { class: away !== null && "away", "aria-pressed": other === name, "aria-label": `Turn to ${named(other)}`, title: named(other), onclick: () => openSheet("dossier", { name: other }) },
      portrait(other, mood));
  return h("section", { id: "talk", "aria-label": "Talk" },
    heading("Talk", h("span.knocks", Object.entries(state.view.creatures).map(face))),
    h("ul.rapport", rapport(state.view.creatures[name].rapport)),
    log(name),
    composer(name, sheet));
}

function rapport({ goodwill, promises, leverage_until: leverage }) {
  const fact = (look, label, words) => h("li", h("b", { class: look }, `${label} `), words);
  return [
    promises.map(({ text, due }) => fact("accent", `Until turn ${due}`, text)),
    leverage !== null && fact("seer", "Leverage", `Until turn ${leverage}, it can neither lie to you nor defy a threat.`),
    goodwill > 0 && fact("good", "Goodwill", `It adds ${goodwill}% to whatever you gain from it.`),
  ];
}
