// What the curator passed on, beside all that there was.

import { h } from "../dom.js";
import { state } from "../state.js";
import { count } from "../words.js";
import { titleOf } from "./terms.js";
import { cut, textsOf } from "./texts.js";

const MAX_EDGES = 8;
const MAX_VERDICTS = 60;

export function compare({ id }) {
  const edges = state.board.nodes[id].context.filter(({ origin }) => state.board.node_output[origin]);
  const here = textsOf(id);
  const pairs = edges.length
    ? edges.slice(0, MAX_EDGES).map(({ origin, method }) => pair(origin, method, here && (here.routed_context[id]?.[origin] ?? ""), here?.curation[id]?.[origin]))
    : pair(id, "curated", here?.node_output[id]?.curated);
  return { title: `Context: ${titleOf(id)}`, body: h("div.stack", pairs, edges.length > MAX_EDGES && h("p.muted", "The rest is in the wiki.")) };
}

function pair(origin, method, routed, curation) {
  const output = textsOf(origin)?.node_output[origin];
  if (!output || typeof routed !== "string") return h("p.muted.dots", "Reading");
  const kept = new Set(routed.split("\n"));
  const line = (text) => [text && kept.has(text) ? h("mark", text) : text, "\n"];
  const dropped = curation?.verdicts.filter((verdict) => !verdict.kept).slice(0, MAX_VERDICTS) ?? [];
  const tally = curation?.state === "ready" ? `: ${curation.tokens} of ${curation.source_tokens} tokens` : "";
  return [
    h("h3", `From ${titleOf(origin)}`),
    h("div.beside",
      h("div.stack.tight", h("h4.label", `${method === "full" ? "Routed in full" : "Curated"}${tally}`),
        h("pre.curated", cut(routed) || (curation?.state === "pending" ? "The curator is still reading." : "Nothing was passed on.")),
        dropped.length > 0 && h("h4.label", "Left out"),
        dropped.map(({ excerpt, reason }) => h("p.dropped", h("span.clamp", excerpt), h("span.accent", reason)))),
      h("div.stack.tight", h("h4.label", `Full: ${count(output.passages, "passage")}`),
        output.sealed > 0 && h("p.sealed.bad", `${count(output.sealed, "passage")} sealed, until a unit pulls the full research`),
        h("pre.full", cut(output.full).split("\n").map(line)))),
  ];
}
