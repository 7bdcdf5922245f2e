// Loading a board file of the player's own, with its documents: as a new workshop, or into this one.

import { openRun } from "../actions.js";
import { isOk, newKey, upload } from "../api.js";
import { quoted, titled } from "../board/terms.js";
import { button, select } from "../controls.js";
import { h } from "../dom.js";
import { sync } from "../live.js";
import { state } from "../state.js";
import { count, list, reason } from "../words.js";
import { amendSheet, closeSheet, openSheet } from "./open.js";

const MOST_LISTED = 12;
const isBoard = (name) => /\.(ya?ml|json)$/i.test(name) && !/(^|\/)(\.|node_modules\/)/.test(name);
const rank = (name) => 10 * name.split("/").length + (/board[^/]*$/i.test(name) ? 0 : 2) + (/\.json$/i.test(name) ? 1 : 0);

export function loading(sheet) {
  const { files = new Map(), faults, plan, warnings, sending, loaded } = sheet;
  if (loaded) return { title: "Your board is loaded", body: notes(warnings), foot: button(".primary", { "data-first": true, onclick: closeSheet }, "Got it") };
  const boards = [...files.keys()].filter(isBoard).sort((a, b) => rank(a) - rank(b));
  const board = boards.includes(sheet.board) ? sheet.board : boards[0];
  const blocked = !board || sending;
  const act = (verb) => () => send(verb, board, files);
  return {
    title: "Your own board",
    body: h("div.stack",
      h("p", "Choose the folder that holds your board file and its documents. Only the files that the board names are sent."),
      h("div.wrap", picker("Choose a folder", { webkitdirectory: true }), picker("Add files", { multiple: true }),
        files.size > 0 && button("", { onclick: () => openSheet("loading") }, "Clear")),
      files.size > 0 && h("p.muted", `${count(files.size, "file")}: ${[...files.keys()].slice(0, MOST_LISTED).join(", ")}${files.size > MOST_LISTED ? " and more" : ""}`),
      files.size > 0 && (board
        ? h("label.field", h("span.label", "Board file"), select("Board file", boards.map((name) => [name, name]), board, (name) => amendSheet({ board: name, faults: null, plan: null })))
        : h("p.bad", "None of these is a board file. Add one whose name ends in .yaml.")),
      h("div.stack.tight", { role: "status" },
        sending && h("p.muted.dots", "Reading your files"),
        faults && [h("h3.bad", "This board cannot be loaded yet"), h("ul.faults", { id: "faults" }, faults.map((fault) => h("li", fault))), h("p.muted", "Mend that, and choose the files again.")],
        plan && [changes(plan), notes(warnings)])),
    foot: [
      !state.view.patron && (plan?.changed
        ? button(".primary", { blocked, onclick: act("revise") }, "Make these changes")
        : button("", { blocked, onclick: act("plan") }, "Update this workshop")),
      button(plan?.changed ? "" : ".primary", { blocked, onclick: act("start") }, "Start a new workshop"),
    ],
  };
}

function picker(words, kind) {
  function onchange({ target }) {
    // A folder's own name is left out, so that files which are added later lie beside its board.
    const chosen = [...target.files].map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file]);
    const earlier = kind.multiple ? [...(state.sheet.files ?? [])] : [];
    if (chosen.length) amendSheet({ files: new Map([...earlier, ...chosen]), faults: null, plan: null });
    target.value = "";
  }
  return h("label.option.picker", words, h("input", { type: "file", "aria-label": words, onchange, ...kind }));
}

const notes = (warnings) => warnings?.length > 0 && [h("h3", "Take note"), h("ul.faults", { id: "warnings" }, warnings.map((line) => h("li", line)))];

function changes({ changed, kept, stale, added, removed, stopped }) {
  if (!changed) return h("p", "This workshop already has that board and those documents.");
  const row = (label, ids) => ids.length > 0 && h("li", h("b", `${label}: `), list(ids.map(quoted)));
  return [h("h3", "What would change"), h("ul.stack.tight", { id: "plan" },
    Object.entries(stale).map(([id, why]) => h("li", h("b.accent", "To be worked again: "), `${quoted(id)}, because ${titled(why)}`)),
    row("New", added), row("Removed", removed), row("Stopped", stopped), h("li", h("b.good", "Kept: "), count(kept.length, "finished hex", "finished hexes")))];
}

async function send(verb, board, files) {
  const { run } = state;
  amendSheet({ sending: true, faults: null });
  const order = { board, run: run.id, sizes: Object.fromEntries([...files].map(([name, file]) => [name, file.size])) };
  let answer = await upload({ ...order, do: "list" }, [files.get(board)]);
  if (isOk(answer)) {
    const sent = answer.body.needs;
    const parts = [board, ...sent].map((name) => files.get(name));
    answer = await upload({ ...order, do: verb, sent, key: newKey() }, parts, verb === "start" ? null : run);
  }
  const { warnings, faults } = answer.body ?? {};
  if (!isOk(answer) || verb === "plan") {
    const outcome = isOk(answer) ? { plan: answer.body, warnings } : { plan: null, faults: faults ?? [reason(answer)] };
    if (state.sheet?.kind === "loading") amendSheet({ sending: false, ...outcome });
  } else if (verb === "revise") {
    await sync();
    if (state.sheet?.kind === "loading") closeSheet();
  } else if ((await openRun(answer.body)) && warnings.length) {
    await sync();
    openSheet("loading", { loaded: true, warnings });
  }
}
