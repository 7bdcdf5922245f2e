// The wiki's page for the selection, and a link to it.

import { isOk } from "../api.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { reason } from "../words.js";
import { wikiPage } from "./texts.js";

const LOCAL = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** A wiki that calls itself local is on whichever host served this page. */
function wikiLink(page) {
  if (!state.links.wiki) return null;
  const url = new URL(`${state.links.wiki.replace(/\/$/, "")}/runtime/${state.run.id}/${page}`);
  const anywhere = ["0.0.0.0", "[::]"].includes(url.hostname);
  if (anywhere || (LOCAL.test(url.hostname) && !LOCAL.test(location.hostname))) url.hostname = location.hostname;
  url.searchParams.set("token", state.run.token);
  return url.href;
}

export function linkToWiki(page, words) {
  const href = wikiLink(page);
  return href && h("a", { href, target: "_blank", rel: "noreferrer" }, words);
}

const build = (part) => (typeof part === "string" ? part : h(part[0], part.slice(1).map(build)));

export function wiki(page) {
  const answer = wikiPage(page);
  const { unit } = state.selected;
  return [
    h("p.wrap", linkToWiki(page, "Open in the wiki"), unit && linkToWiki(`trails/${unit}`, "Trail"), linkToWiki("index", "Index")),
    !answer ? h("p.muted.dots", "Reading") : isOk(answer) ? h("div.prose.stack", answer.body.map(build)) : h("p.muted", reason(answer)),
  ];
}
