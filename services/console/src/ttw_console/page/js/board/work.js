// A hex: what it asks and pays, what it lacks, whom to send, and what came of it.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { openSheet } from "../sheets/open.js";
import { state } from "../state.js";
import { select } from "./hexes.js";
import { pause } from "./pause.js";
import { moodOf, payInWords, titleOf, unitName } from "./terms.js";
import { cut, textsOf } from "./texts.js";

export function work(id, node) {
  const waiting = state.board.pauses.find((one) => one.node === id);
  const readable = node.context.some(({ origin }) => state.board.node_output[origin]) || node.depth > 0;
  const parts = {
    pause: waiting && pause(waiting, node),
    task: h("p.serif.task", node.task),
    terms: node.reward && terms(node),
    faults: [node.dispute && `Disputed: ${node.dispute}`, node.failure && `The last try failed: ${node.failure}`].map((text) => text && h("p.bad", text)),
    missing: node.missing.length > 0 && missing(node),
    progress: node.unit && !waiting && progress(node),
    send: !node.unit && node.status !== "locked" && !state.view.finished && send(id, node),
    compare: readable && button("", { onclick: () => openSheet("compare", { id }) }, "Curated beside full"),
    result: node.depth > 0 && result(id, node),
  };
  // Each part has its own place, so that a button never turns into another under the focus.
  return Object.entries(parts).map(([name, part]) => h("div.stack.tight.part", { "data-key": name }, part));
}

function terms({ cost, reward: { kind, amount, full_amount: full }, reward_paid: paid }) {
  return h("div.slip",
    h("p", h("b.accent", "Cost "), `${cost} pebbles and a turn`),
    h("p", h("b.good", paid ? "Paid " : "Pays "), payInWords(kind, paid || amount)),
    full > Math.max(amount, paid) && h("p", h("b.bad", "With the full research "), payInWords(kind, full)));
}

function missing(node) {
  const lack = (id) => {
    const words = [icon("locked"), `${titleOf(id)}${node.requires_deepened.includes(id) ? " (deepened)" : ""}`];
    return state.board.nodes[id] ? button(".lack", { "data-action": true, onclick: () => select({ node: id }) }, words) : h("p.lack", words);
  };
  return [h("h3.label", "Locked. It still needs"), node.missing.map(lack)];
}

function progress({ unit, stage }) {
  const doing = stage === "curating" ? "waits for the curator" : "is at work";
  return h("div.busy", portrait(unit, moodOf(unit)),
    h("p", h("span.dots", `${unitName(unit)} ${doing}`), state.view.patron && h("span.muted", "Play the turn for the result.")),
    button(".small", { onclick: () => workBoard({ do: "release", id: unit }) }, "Recall"));
}

function obstacle(name, node) {
  const { board, view } = state;
  if (view.creatures[name]?.exiled_until) return "in exile";
  if (board.units[name].node) return "busy";
  const wroteSource = view.patron && node.context.some(({ origin }) => board.nodes[origin].worked_by === name);
  return wroteSource ? "its source" : null;
}

function send(id, node) {
  const option = (unit) => {
    const why = obstacle(unit, node);
    const onclick = () => workBoard({ do: "assign", body: { unit, node: id } });
    return button(".send", { "data-action": true, "aria-label": `Send ${unitName(unit)}${why ? `: ${why}` : ""}`, blocked: why, class: why && "away", onclick },
      portrait(unit, moodOf(unit)), h("span", unitName(unit)), why && h("span.muted", why));
  };
  const verb = node.dispute ? "Work it again with" : node.depth ? "Deepen it with" : "Send a unit";
  return [h("h3.label", verb), h("div.senders", Object.keys(state.board.units).map(option))];
}

function result(id, node) {
  const texts = textsOf(id);
  const decision = state.board.decisions.find((one) => one.node === id);
  const artifact = texts?.nodes[id].artifact;
  const again = (choice) => button(".small", { onclick: () => workBoard({ do: "decide", body: { node: id, choice } }) }, `Change to ${choice}`);
  return [
    h("h3.label", `By ${node.worked_by ? unitName(node.worked_by) : "the curator"}${node.instinct ? ", on instinct" : ""}`),
    decision && [h("p", "You chose ", h("b.good", decision.choice)), !state.view.patron && h("div.wrap", decision.rejected.map(again))],
    node.notes.map((note) => h("p.muted", note)),
    artifact?.content && h("b", artifact.path),
    texts ? h("pre", { id: "findings" }, cut(artifact?.content ?? texts.node_output[id]?.findings ?? "") || "(nothing was written)") : h("p.muted.dots", "Reading"),
    !state.view.patron && objection(id),
  ];
}

function objection(node) {
  async function onsubmit(event) {
    event.preventDefault();
    const field = event.target.elements.reason;
    if (await workBoard({ do: "dispute", body: { node, reason: field.value } })) field.value = "";
  }
  return h("form.wrap", { onsubmit },
    h("input", { type: "text", name: "reason", required: true, maxlength: 2000, "aria-label": "What is wrong with it" }),
    h("button.small", "Dispute"));
}
