// A creature's file: its standing, its memories, and the prompt and reply behind its last decision.

import { call, isOk } from "../api.js";
import { figure } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { lastEvent, state } from "../state.js";
import { MOODS, cap, named, plainReason, reason, signed, tone, unknownSize } from "../words.js";
import { amendSheet } from "./open.js";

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

export function dossier(sheet) {
  const { name, answer } = sheet;
  if (sheet.asked !== state.view.turn) fetchTrace(sheet);
  const one = state.view.creatures[name];
  const stock = Object.entries(one.stock).filter(([, qty]) => qty).map(([good, qty]) => `${qty} ${good}`);
  const bond = ([other, { sentiment, notes }]) =>
    h("li", h("b", other === "patron" ? "You" : named(other)), " ", h("b", { class: tone(sentiment) }, signed(sentiment)),
      notes.length > 0 && h("span.muted", ` ${notes.join("; ")}`));
  return {
    title: one.title,
    body: h("div.halves",
      h("div.stack",
        h("div.mugshot", h("div.backdrop", portrait(name, one.mood)), h("p.serif", `${cap(one.temper)}. ${MOODS[one.mood]}.`)),
        h("div.figures", figure("Pebbles", one.pebbles), figure("Wellbeing", one.wellbeing), figure("Bribe price", one.bribe_price), figure("Deeds known", one.knows)),
        h("p", `Makes ${one.makes}. Holds ${stock.join(", ") || "nothing"}.`),
        h("h3", "Feelings and memories"), h("ul.stack.tight", Object.entries(one.relationships).map(bond))),
      h("div.stack", h("h3", "The last decision"), h("p", "Runs on ", h("b.accent", state.council?.seats[name].model), unknownSize(state.council?.seats[name]) && ", of unknown size"), decision(answer))),
  };
}

function decision(answer) {
  if (!answer) return h("p.muted.dots", "Fetching the trace");
  if (!isOk(answer)) return h("p.bad", reason(answer));
  const trace = answer.body;
  if (!trace) return h("p.muted", "It has not decided anything yet. Play a turn.");
  const usage = `${trace.prompt_tokens} tokens in, ${trace.completion_tokens} out, ${trace.latency_ms} ms`;
  return [
    h("p", `Turn ${trace.turn}: ${lastEvent("decision", (e) => e.creature === trace.actor && e.turn === trace.turn)?.words.line ?? ""} `,
      trace.outcome === "fallback" ? h("b.bad", `${OUTCOMES.fallback}: ${plainReason(trace.reason)}.`) : OUTCOMES[trace.outcome]),
    trace.prompt_tokens > 0 && h("p.muted", usage),
    trace.raw !== null && [h("h4.label", "Reply"), h("pre", { id: "reply" }, trace.raw || "(empty)")],
    trace.messages.length > 0 && h("div.stack", { id: "prompt" },
      trace.messages.map(({ role, content }) => [h("h4.label", `Prompt: ${role}`), h("pre", content)])),
    trace.outcome !== "valid" && [h("h4.label", "As played"), h("pre", JSON.stringify(trace.parsed, null, 2))],
  ];
}
