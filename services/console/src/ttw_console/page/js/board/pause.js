// A unit's pause: the four choices about its context, or a define hex's options.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { list } from "../words.js";
import { payInWords, titleOf, unitName } from "./terms.js";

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
      : contextChoices(node, name).map((parts) => option(...parts)),
    summary && h("pre", { id: "summary" }, summary));
}

function contextChoices({ reward }, name) {
  const pull = reward ? `Pays ${payInWords(reward.kind, reward.full_amount)}, but ${name} can tell the Heron` : "All of it joins the unit's trail";
  return [
    ["proceed_with_default", "Proceed", reward ? `Pays ${payInWords(reward.kind, reward.amount)}, safely` : "With the routed context"],
    ["pull_full_research", "Pull the full research", pull, reward && "risky"],
    ["view_research_summary", "View a summary", "Then choose again"],
    ["skip", "Skip", reward ? "Leave, and get your pebbles back" : "Leave the hex"],
  ];
}
