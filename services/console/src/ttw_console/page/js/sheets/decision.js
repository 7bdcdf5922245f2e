// On a creature's card: the prompt and reply behind its last decision, or why they are hidden.

import { call, isOk } from "../api.js";
import { h } from "../dom.js";
import { lastEvent, state } from "../state.js";
import { AUTHORED_LINE, WITH_INSTINCT, plainReason, reason, unknownSize } from "../words.js";
import { amendSheet } from "./open.js";

const MASK = "[hidden until the ending]";
const OUTCOMES = {
  valid: "The model's reply was valid.",
  repaired: "The model's reply was repaired.",
  fallback: "Instinct stood in",
  instinct: "Played on instinct, by rule: no model was asked.",
};

async function fetchTrace(sheet) {
  sheet.asked = state.view.turn;
  const answer = await call("last_decision", state.run.id, state.run.token, sheet.name);
  if (state.sheet?.name === sheet.name) amendSheet({ answer });
}

export function lastDecision(sheet) {
  if (sheet.asked !== state.view.turn) fetchTrace(sheet);
  const seat = state.council?.seats[sheet.name];
  return [h("h3", "The last decision"), h("p", "Runs on ", h("b.accent", seat?.model), unknownSize(seat) && ", of unknown size"), traced(sheet.answer)];
}

function traced(answer) {
  if (!answer) return h("p.muted.dots", "Fetching the trace");
  if (!isOk(answer)) return h("p.bad", reason(answer));
  const trace = answer.body;
  if (!trace) return h("p.muted", "It has not decided anything yet. Play a turn.");
  const isMasked = [trace.raw, trace.parsed?.say, trace.messages[0]?.content].includes(MASK);
  const decision = lastEvent("decision", (event) => event.creature === trace.actor && event.turn === trace.turn);
  return [
    decision?.say && h("p", { id: "last-words" }, h("span.serif", `“${decision.say}”`), decision.stood_in && h("span.muted", ` ${AUTHORED_LINE}.`)),
    h("p", `Turn ${trace.turn}: ${decision?.words.line ?? ""} `,
      trace.outcome === "fallback" ? h("b.bad", `${OUTCOMES.fallback}: ${plainReason(trace.reason)}.`) : OUTCOMES[trace.outcome],
      trace.with_instinct && h("b.accent", ` ${WITH_INSTINCT}.`)),
    isMasked ? h("p.muted", { id: "masked" },
      `${trace.outcome === "instinct" ? "Its private choices are" : "The prompt, the reply, and their tokens and time are"} hidden until the ending, since they would give away its secrets.`)
      : exchange(trace),
  ];
}

const exchange = (trace) => [
  trace.prompt_tokens > 0 && h("p.muted", `${trace.prompt_tokens} tokens in, ${trace.completion_tokens} out, ${trace.latency_ms} ms`),
  trace.raw !== null && [h("h4.label", "Reply"), h("pre", { id: "reply" }, trace.raw || "(empty)")],
  trace.messages.length > 0 && h("div.stack", { id: "prompt" },
    trace.messages.map(({ role, content }) => [h("h4.label", `Prompt: ${role}`), h("pre", content)])),
  (trace.outcome !== "valid" || trace.with_instinct) && [h("h4.label", "As played"), h("pre", JSON.stringify(trace.parsed, null, 2))],
];
