// A hex: what it asks and pays, what it lacks, whom to send, and what came of it.

import { workBoard } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { portrait } from "../portraits.js";
import { openSheet } from "../sheets/open.js";
import { state, update } from "../state.js";
import { list } from "../words.js";
import { downloadAll, savable } from "./files.js";
import { select } from "./hexes.js";
import { pause } from "./pause.js";
import { delayOf, moodOf, payInWords, quoted, titleOf, titled, unitName } from "./terms.js";
import { cut, textsOf } from "./texts.js";
import { failure, progress } from "./trouble.js";

export function work(id, node) {
  const waiting = state.board.pauses.find((one) => one.node === id);
  const hasResult = Boolean(state.board.node_output[id]);
  const readable = node.context.some(({ origin }) => state.board.node_output[origin]) || hasResult;
  const parts = {
    pause: waiting && pause(waiting, node),
    task: h("p.serif.task", node.task),
    terms: node.reward && terms(node),
    doubts: doubts(node),
    failure: node.failure && failure(id, node),
    missing: node.missing.length > 0 && missing(node),
    progress: node.unit && !waiting && progress(id, node),
    send: !node.unit && node.status !== "locked" && !state.view.finished && send(id, node),
    compare: readable && button("", { onclick: () => openSheet("compare", { id }) }, "Curated beside full"),
    result: hasResult && result(id, node),
    objection: hasResult && !state.view.patron && objection(id, node),
  };
  // Each part has its own place, so that a button never turns into another under the focus.
  return Object.entries(parts).map(([name, part]) => h("div.stack.tight.portion", { "data-key": name }, part));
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

function doubts({ dispute, stale, rests_on: restsOn }) {
  const shaky = restsOn.length > 0 && `it rests on ${list(restsOn.map(quoted))}, which ${restsOn.length > 1 ? "are" : "is"} disputed`;
  return [dispute && h("p.bad", `Disputed: ${titled(dispute)}`), stale && h("p.accent", `Out of date: ${shaky || titled(stale)}.`)];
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
      portrait(unit, moodOf(unit)), h("span", unitName(unit)), (why ?? delayOf(unit)) && h("span.muted", why ?? delayOf(unit)));
  };
  const verb = node.dispute || node.stale ? "Work it again with" : node.depth ? "Deepen it with" : "Send a unit";
  return [h("h3.label", verb), h("div.senders", Object.keys(state.board.units).map(option))];
}

function result(id, node) {
  const texts = textsOf(id);
  const decision = state.board.decisions.find((one) => one.node === id);
  const again = (choice) => button(".small", { onclick: () => workBoard({ do: "decide", body: { node: id, choice } }) }, `Change to ${choice}`);
  const checked = { true: "passed its check", false: "failed its check", null: "has a check, which only ttw board run can run" }[node.check_passed];
  return [
    h("h3.label", `By ${node.worked_by ? unitName(node.worked_by) : "the curator"}${node.instinct ? ", on instinct" : ""}`),
    decision && [h("p", "You chose ", h("b.good", decision.choice)), !state.view.patron && h("div.wrap", decision.rejected.map(again))],
    node.notes.map((note) => h("p.muted", titled(note))),
    node.check && h("p", { class: node.check_passed ? "good" : "accent" }, `This build ${checked}: `, h("code", node.check)),
    texts?.nodes[id] ? written(id, texts) : h("p.muted.dots", "Reading"),
  ];
}

function written(id, texts) {
  const files = texts.nodes[id].artifacts.filter((file) => file.content !== null);
  const findings = texts.node_output[id]?.findings ?? "";
  if (files.length) return [h("div.wrap", downloadAll()), files.map(({ path, content }, at) => savable(path, content, { id: at ? null : "findings" }))];
  return state.view.patron ? h("pre", { id: "findings" }, cut(findings) || "(nothing was written)") : savable(`${id}.md`, findings, { id: "findings" });
}

// What is typed lives in the state, since any part of the panel may be drawn again meanwhile.
function objection(id, node) {
  const typed = state.objections[id] ?? "";
  const note = (text) => update({ objections: { ...state.objections, [id]: text } });
  async function onsubmit(event) {
    event.preventDefault();
    const field = event.target.elements.reason;
    const order = event.submitter?.name === "redo" ? { do: "redo", body: { node: id, feedback: typed } } : { do: "dispute", body: { node: id, reason: typed } };
    if (await workBoard(order) && field.value === typed) note((field.value = ""));
  }
  const about = { "aria-label": "What is wrong with it", placeholder: "What is wrong with it?" };
  return h("form.wrap", { onsubmit },
    h("input", { type: "text", name: "reason", required: true, maxlength: 2000, value: typed, oninput: (event) => note(event.target.value), ...about }),
    h("button.small", "Dispute"), !node.unit && node.depth > 0 && h("button.small", { name: "redo" }, "Redo"));
}
