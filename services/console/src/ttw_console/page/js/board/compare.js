// What the curator passed on, beside all that there was.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { amendSheet } from "../sheets/open.js";
import { state } from "../state.js";
import { count } from "../words.js";
import { titleOf } from "./terms.js";
import { cut, textsOf } from "./texts.js";

const PER_PAGE = 60;
const EDGES_PER_PAGE = 8;

export function compare({ id }) {
  const edges = state.board.nodes[id]?.context.filter(({ origin }) => state.board.node_output[origin]);
  if (!edges) return { title: "Context", body: h("p", "This hex is no longer on the board.") };
  const here = textsOf(id);
  const [shown, pager] = paged("edges", edges, EDGES_PER_PAGE, "earlier hexes");
  const pairs = edges.length
    ? shown.map(({ origin, method }) => pair(origin, method, here && (here.routed_context[id]?.[origin] ?? ""), here?.curation[id]?.[origin]))
    : pair(id, "curated", here?.node_output[id]?.curated);
  return { title: `Context: ${titleOf(id)}`, body: h("div.stack", pager, pairs) };
}

/** [this page's items, the buttons that turn it]. The sheet remembers the page under `name`. */
function paged(name, items, size, things) {
  const last = Math.ceil(items.length / size) - 1;
  const page = Math.max(0, Math.min(state.sheet.pages?.[name] ?? 0, last));
  const turn = (words, to) =>
    button(".small", { "data-repeats": true, "aria-label": `${words} ${things}`, blocked: to < 0 || to > last, onclick: () => amendSheet({ pages: { ...state.sheet.pages, [name]: to } }) }, words);
  const shown = items.slice(page * size, (page + 1) * size);
  const place = `${page * size + 1} to ${page * size + shown.length} of ${items.length} ${things}`;
  return [shown, last > 0 && h("div.pager", turn("Previous", page - 1), h("span.muted", { role: "status" }, place), turn("Next", page + 1))];
}

function pair(origin, method, routed, curation) {
  const output = textsOf(origin)?.node_output[origin];
  if (!output || typeof routed !== "string") return h("p.muted.dots", "Reading");
  const kept = new Set(routed.split("\n"));
  const line = (text) => [text && kept.has(text) ? h("mark", text) : text, "\n"];
  const [dropped, pager] = paged(`from ${origin}`, curation?.verdicts.filter((verdict) => !verdict.kept) ?? [], PER_PAGE, "passages");
  const tally = curation?.state === "ready" ? `: ${curation.tokens} of ${curation.source_tokens} tokens` : "";
  return [
    h("h3", `From ${titleOf(origin)}`),
    h("div.beside",
      h("div.stack.tight", h("h4.label", `${method === "full" ? "Passed on whole" : "Curated"}${tally}`),
        h("pre.curated", cut(routed) || (curation?.state === "pending" ? "The curator is still reading." : "Nothing was passed on.")),
        dropped.length > 0 && h("h4.label", "Left out"), pager,
        dropped.map(({ excerpt, reason }) => h("p.dropped", h("span.clamp", excerpt), h("span.accent", reason)))),
      h("div.stack.tight", h("h4.label", `Full: ${count(output.passages, "passage")}`),
        output.sealed > 0 && h("p.sealed.bad", `${count(output.sealed, "passage")} sealed, until a unit pulls the full research`),
        h("pre.full", cut(output.full).split("\n").map(line)))),
  ];
}
