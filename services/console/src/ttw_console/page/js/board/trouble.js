// A hex that waits for its model, or has failed: the cause, and the ways on.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { state } from "../state.js";
import { cap, plainReason, shortModel } from "../words.js";
import { delayOf, moodOf, titled, unitName } from "./terms.js";

const ON_INSTINCT = "No model: it only quotes its material, and the result is labelled so";

const way = (title, note, onclick) => button(".answer", { "data-action": true, onclick }, h("b", title), h("span.muted", note));

export function progress(id, { unit, stage }) {
  const delay = stage === "working" && delayOf(unit);
  const model = delay && shortModel(state.council.seats[unit].model);
  const doing = stage === "curating" ? "waits for the curator" : delay === "waking" ? `waits: ${model} is waking` : delay ? `waits: ${model} is down` : "is at work";
  async function useInstinct() {
    if (await workBoard({ do: "release", id: unit })) await workBoard({ do: "assign", body: { unit, node: id, instinct: true } });
  }
  return [
    h("div.busy", portrait(unit, moodOf(unit)),
      h("p", { role: "status" }, h("span.dots", `${unitName(unit)} ${doing}`), state.view.patron && h("span.muted", "Play the turn for the result.")),
      button(".small", { onclick: () => workBoard({ do: "release", id: unit }) }, "Recall")),
    delay && way("Work it on instinct", ON_INSTINCT, useInstinct),
  ];
}

export function failure(id, node) {
  const unit = node.failed_unit;
  const retry = (body) => () => workBoard({ do: "retry", body: { node: id, ...body } });
  const canRetry = unit && !node.unit && node.status !== "locked" && !state.view.finished;
  const note = canRetry && { waking: "Its model is waking", "model down": "Its model is still down" }[delayOf(unit)];
  return [
    h("p.bad", `The last try failed. ${cap(titled(plainReason(node.failure)))}`),
    canRetry && [way(`Try again with ${unitName(unit)}`, note || "The same work, once more", retry()), way("Work it on instinct", ON_INSTINCT, retry({ instinct: true }))],
  ];
}
