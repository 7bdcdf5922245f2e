// Every piece of text that spills out of its box or is cut off, other than by an ellipsis or by
// scrolling, and a page that has to scroll where it should not.
(oneScreen) => {
  const faults = [];
  const BOXES = "button, label, li, pre, .panel, .gauge, .chapter, .figure, header, dialog";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const range = document.createRange();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect();
    if (!text.data.trim() || !ink.width || text.parentElement.closest("h1, .stamp, .unseen")) continue;
    // Glyphs may stand a little taller than a tight line.
    const slack = { x: 2, y: parseFloat(getComputedStyle(text.parentElement).fontSize) / 4 };
    const free = { x: false, y: false };
    for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      free.x ||= style.textOverflow === "ellipsis" || style.overflowX === "auto";
      free.y ||= style.webkitLineClamp !== "none" || style.overflowY === "auto";
      if (!box.matches(BOXES) && style.overflowX === "visible") continue;
      const edge = box.getBoundingClientRect();
      const wide = !free.x && (ink.left < edge.left - slack.x || ink.right > edge.right + slack.x);
      const tall = !free.y && (ink.top < edge.top - slack.y || ink.bottom > edge.bottom + slack.y);
      if (wide || tall) faults.push(`"${text.data.slice(0, 30)}" is too ${wide ? "wide" : "tall"} for ${box.id || box.className || box.nodeName}`);
    }
  }
  for (const box of [document.documentElement, document.querySelector("main")]) {
    if (box.scrollWidth > box.clientWidth) faults.push(`${box.nodeName} scrolls sideways`);
    if (oneScreen && box.scrollHeight > box.clientHeight) faults.push(`${box.nodeName} scrolls down`);
  }
  return faults;
}
