// Downloads: each file that a hex has built, and all of them as one archive.

import { archive } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { state, update } from "../state.js";
import { cut } from "./texts.js";

const KEPT_MS = 60_000;

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** A text with the button that saves it. The type keeps a browser from adding an ending. */
export function savable(path, text, attributes = {}) {
  const onclick = () => save(path.split("/").at(-1), new Blob([text], { type: "application/octet-stream" }));
  return [
    h("div.file", h("b", path), button(".small", { "aria-label": `Download ${path}`, onclick }, icon("download"), "Download")),
    h("pre", attributes, cut(text) || "(nothing was written)"),
  ];
}

export function downloadAll() {
  const built = Object.values(state.board.nodes).flatMap((node) => node.artifacts.filter((file) => file.ref));
  async function onclick() {
    const blob = await archive(state.run);
    if (blob) save(`${state.board.name.slice(0, 80)}.zip`, blob);
    else update({ notice: "The archive could not be fetched. Try again." });
  }
  return built.length > 0 && button(".small", { onclick }, icon("download"), "Download all (zip)");
}
