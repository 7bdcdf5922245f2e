// Line icons on a grid of 24.

import { h } from "./dom.js";

const PATHS = {
  lend: "M12 3a5 5 0 1 0 .01 0M12 6v4M2 17l4-2 6 2h4l5-3 1 2-7 5H8l-6-1",
  whisper: "M4 4h16v11h-9l-5 5v-5H4zM8 9.5h.01M12 9.5h.01M16 9.5h.01",
  short: "M2 5l7 8 4-4 8 9M21 12v6h-6",
  cover: "M4 12l5 6L20 6",
  bribe: "M9 7L7 3h10l-2 4c5 3 7 14-3 14S4 10 9 7h6M12 12v5",
  broker: "M8 7a5 5 0 1 0 .01 0M16 7a5 5 0 1 0 .01 0",
  corner: "M3 13h8v8H3zM13 13h8v8h-8zM8 3h8v8H8z",
  legend: "M12 2l3 7 7 3-7 3-3 7-3-7-7-3 7-3z",
  eye: "M2 12q10-13 20 0q-10 13-20 0M12 9a3 3 0 1 0 .01 0",
  help: "M8 8c0-6 9-5 8 0c0 3-4 3-4 7M12 20h.01",
  stories: "M12 6q-4-3-10-2v15q6-1 10 2q4-3 10-2V4q-6-1-10 2v15",
  chronicle: "M6 3h14v18H6zM3 7h3M3 12h3M3 17h3M10 8h6M10 12h6M10 16h3",
  door: "M5 21V3h14v18M2 21h20M15 12h.01",
  timeline: "M6 3v18M6 15q12 0 12-8M18 3a2 2 0 1 0 .01 0",
  theme: "M20 14A9 9 0 1 1 10 3a7 7 0 0 0 10 11",
  close: "M6 6l12 12M18 6L6 18",
  play: "M7 4l13 8-13 8z",
  locked: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  open: "M12 4v16M4 12h16",
  in_progress: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  paused: "M8 4v16M16 4v16",
  completed: "M4 12l5 6L20 6",
  deepened: "M1 12l5 6L16 6M12 17l1 1L23 6",
  disputed: "M12 3l10 18H2zM12 10v5M12 18h.01",
  stale: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  failed: "M12 3a9 9 0 1 0 .01 0M9 9l6 6M15 9l-6 6",
  download: "M12 3v12M7 11l5 5 5-5M4 20h16",
  upload: "M12 16V4M7 8l5-5 5 5M4 20h16",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
};

export const icon = (name, place = {}) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true, ...place }, h("path", { d: PATHS[name] ?? PATHS.open }));
