// The weight of a case: each deed and witness, their sum, and what it takes to convict.

import { meter, sums } from "../controls.js";
import { h } from "../dom.js";
import { portrait } from "../portraits.js";
import { signed } from "../words.js";

/** Takes an open case or a judgment. Witnesses come first, since they can be bribed. */
export function scales({ lines, weight, convicts_at: convicts, harsh_at: harsh }, title) {
  const rows = lines.toSorted((a, b) => Boolean(b.witness) - Boolean(a.witness) || b.weight - a.weight)
    .map(({ text, weight: part, witness }) => [[witness && portrait(witness), text], signed(part), part < 0 ? "good" : witness && "bad"]);
  return h("div.scales",
    h("div.total", h("h3", title), h("p", "Weight ", h("b", { id: "weight", class: weight < convicts ? "good" : "bad" }, weight))),
    meter("Weight of the case", weight, Math.max(weight, 1.2 * harsh, 2 * convicts), [convicts, harsh].filter(Boolean)),
    h("p.muted", `She convicts from ${convicts}`, harsh > 0 && `, and from ${harsh} she also exiles or freezes`, "."),
    sums(rows));
}
