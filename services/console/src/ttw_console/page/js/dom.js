// Builds and updates elements. Strings only ever become text nodes, so no text can become markup.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set("svg g path circle line rect text title polyline polygon".split(" "));
const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onfocus", "onkeydown"];

/** `h("p.muted", {title}, "words")`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name === "class") classes.push(value);
    else if (name === "style") for (const rule of Object.entries(value)) node.style.setProperty(...rule);
    else if (HANDLERS.includes(name)) node[name] = value;
    else if (name.startsWith("aria-")) node.setAttribute(name, value);
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.some(Boolean)) node.setAttribute("class", classes.filter(Boolean).join(" "));
  node.append(...present(children));
  return node;
}

/** Makes `node` hold `children` by changing what differs, which keeps focus, scroll and a click. */
export function paint(node, ...children) {
  patchChildren(node, present(children).map((child) => (child instanceof Node ? child : new Text(child))));
}

export const byId = (id) => document.getElementById(id);

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function patchChildren(parent, wanted) {
  const had = [...parent.childNodes];
  wanted.forEach((next, at) => (had[at] ? patch(had[at], next) : parent.append(next)));
  for (const extra of had.slice(wanted.length)) extra.remove();
}

function patch(node, next) {
  // A new `data-key` makes a new element, so that its animation plays and its scroll starts again.
  if (node.nodeName !== next.nodeName || node.dataset?.key !== next.dataset?.key) {
    node.replaceWith(next);
  } else if (node instanceof Text) {
    if (node.data !== next.data) node.data = next.data;
  } else {
    for (const { name } of [...node.attributes]) if (!next.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of next.attributes) {
      if (node.getAttribute(name) === value) continue;
      if (name === "style") node.style.cssText = value;
      else node.setAttribute(name, value);
    }
    for (const name of HANDLERS) node[name] = next[name];
    const { value, checked } = next;
    if (!node.matches(".portrait")) patchChildren(node, [...next.childNodes]);
    if (node.type === "radio") node.checked = checked;
    else if (node.type === "textarea" && node.value !== value) node.value = value;
    else if (node.matches("input:not(:focus, [type=file]), select, [type=range]")) node.value = value;
  }
}
