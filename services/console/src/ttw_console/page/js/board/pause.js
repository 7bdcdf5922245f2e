// A unit's pause: the four choices about its context, or a define hex's options.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { count, list } from "../words.js";
import { payInWords, titleOf, titled, unitName } from "./terms.js";

export function pause(waiting, node) {
  const { id, unit, kind, options, advice, advice_reason: why, summary } = waiting;
  const name = unitName(unit);
  const option = (choice, title, note, look) => {
    const onclick = () => workBoard({ do: "answer", id, body: { choice } });
    const blocked = !options.includes(choice);
    return button(".answer", { "data-action": true, "data-choice": choice, class: look, blocked, onclick },
      h("b", title), note && h("span.muted", blocked ? `Not on ${name}'s access list` : note));
  };
  const asks = kind === "decision"
    ? `${name} has weighed the options. You decide.`
    : `${name} has context from ${list(node.context.map(({ origin }) => titleOf(origin)))}.`;
  return h("div.pause.stack.tight", { id: "pause", "data-key": kind },
    h("div.busy", portrait(unit, state.view.creatures[unit]?.mood), h("p.serif.clamp", { title: asks }, asks)),
    kind === "decision"
      ? [options.map((choice) => option(choice, choice, choice === advice && "The unit advises this")), why && h("p.muted", why)]
      : contextChoices(waiting, name).map((parts) => option(...parts)),
    summary && h("pre", { id: "summary" }, titled(summary)));
}

function contextChoices({ outcomes }, name) {
  const { proceed_with_default: plain, pull_full_research: full, skip } = outcomes;
  return [
    ["proceed_with_default", "Proceed", plain ? stakes(plain, name) : "With what was picked for this task"],
    ["pull_full_research", "Pull the full research", full ? stakes(full, name) : "All of it joins the unit's trail", plain && "risky"],
    ["view_research_summary", "View a summary", "Then choose again"],
    ["skip", "Skip", skip?.refund ? `Leave, and get ${count(skip.refund, "pebble")} back` : "Leave the hex"],
  ];
}

/** From the rules' own account of that choice. */
function stakes({ cost, reward_kind: kind, reward, heat, sealed }, name) {
  const pays = reward ? `Pays ${payInWords(kind, reward)}` : "Pays nothing more";
  const risks = [heat > 0 && `+${heat} heat now`, sealed > 0 && `${name} can tell the Heron`].filter(Boolean);
  return `${pays}, for ${count(cost, "pebble")}. ${risks.length ? list(risks) : "No heat"}`;
}
