// Every ordinary word that is broken over two lines, and every piece of text that lies over another.
() => {
  const LONGEST_WORD = 16;
  const faults = [];
  const lines = [];
  const texts = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();

  /** The part of a line that its scrolling or clipping boxes let show. Glyphs fill its middle. */
  function showing({ left, right, top, bottom, height }, node) {
    const part = { left, right, top: top + height / 4, bottom: bottom - height / 4 };
    for (let box = node; box !== document.body && !box.matches("main, dialog"); box = box.parentElement) {
      if (getComputedStyle(box).overflowY === "visible") continue;
      const edge = box.getBoundingClientRect();
      for (const side of ["left", "top"]) part[side] = Math.max(part[side], edge[side]);
      for (const side of ["right", "bottom"]) part[side] = Math.min(part[side], edge[side]);
    }
    return part;
  }

  while (texts.nextNode()) {
    const text = texts.currentNode;
    const node = text.parentElement;
    range.selectNodeContents(text);
    const rects = [...range.getClientRects()];
    if (!text.data.trim() || node.closest("h1, pre, .unseen")) continue;
    // The page scrolls under these.
    const layer = node.closest("#masthead, #orders, #notice");
    lines.push(...rects.map((rect) => ({ text, layer, ...showing(rect, node) })));
    for (const word of rects.length > 1 ? text.data.matchAll(/\w+/g) : []) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top));
      if (word[0].length <= LONGEST_WORD && tops.size > 1) faults.push(`"${word[0]}" is broken in "${text.data.slice(0, 30)}"`);
    }
  }
  const share = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]) > 1;
  lines.forEach((a, at) => {
    const b = lines.slice(at + 1).find((b) => a.text !== b.text && a.layer === b.layer && share(a, b, "left", "right") && share(a, b, "top", "bottom"));
    if (b) faults.push(`"${a.text.data.slice(0, 30)}" lies over "${b.text.data.slice(0, 30)}"`);
  });
  return faults;
}
