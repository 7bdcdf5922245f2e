// The headline feed, newest first. The plain ticker holds the page until the narrator has spoken.

import { scroller } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { shortModel } from "../words.js";
import { recapOf } from "./news.js";

const BACK_ISSUES = 40;

export function gazette() {
  const [today, ...earlier] = state.narration.slice(-BACK_ISSUES).reverse();
  const { twist } = state.view;
  const recap = recapOf(today);
  return [
    h("h2.nameplate", "The Hollow Oak Gazette"),
    scroller("div.columns", "News",
      today ? lead(today) : h("article", h("p.byline", "Before the first market"),
        h("h3", { id: "headline" }, "A stranger with a heavy purse takes rooms under the oak"),
        h("p", "Magistrate Heron says that she has no concerns at this time.")),
      recap && h("p.twist", h("b", `${recap.title}. `), recap.text),
      twist && h("p.twist", h("b", `This year: ${twist.title}. `), twist.text),
      earlier.map(({ turn, headline }) => h("p.back", h("b", turn), h("span", headline)))),
  ];
}

function lead({ turn, headline, ticker, source, pending, reason }) {
  const narrator = state.council?.seats.narrator;
  const writing = narrator?.state === "ready" ? "narrator is writing" : "narrator is waking";
  const by = pending ? writing : source === "model" ? `by ${shortModel(narrator?.model ?? "the narrator")}` : "plain ticker";
  return h("article", { "aria-live": "polite" },
    h("p.byline", { title: reason, class: pending && "dots" }, `Turn ${turn} · ${by}`),
    h("h3", { id: "headline", "data-key": headline }, headline),
    ticker.filter((line) => line !== headline).slice(0, 2).map((line) => h("p", `${line}.`)));
}
