// Every piece of visible text whose contrast is under 4.5 to 1, and every light surface with text
// on it whose colour no id-scoped !important rule forces.
() => {
  const rgba = (colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const over = (top, under) => under.map((channel, at) => top[at] * top[3] + channel * (1 - top[3]));
  const linear = (channel) => (channel / 255 <= 0.04045 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => sum + weight * linear(colour[at]), 0);
  const forced = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule.style?.getPropertyPriority("color") === "important")
    .flatMap((rule) => rule.selectorText.split(", "))
    .filter((selector) => /^#[\w-]+( \*)?$/.test(selector))
    .join();

  function ground(node) {
    const style = getComputedStyle(node);
    const colour = rgba(style.backgroundColor);
    if (style.backgroundImage !== "none") return null;
    if (colour[3] === 1) return colour.slice(0, 3);
    const under = ground(node.parentElement);
    return under && over(colour, under);
  }

  const opacity = (node) => (node ? getComputedStyle(node).opacity * opacity(node.parentElement) : 1);
  const hasWords = (node) => [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
  const faults = [];
  let checked = 0;
  for (const node of document.querySelectorAll("body *")) {
    if (!node.getClientRects().length || !(hasWords(node) || node.matches("select, textarea, [type=text], [type=number]"))) continue;
    checked += 1;
    const words = `${node.nodeName} "${node.textContent.slice(0, 30)}"`;
    const style = getComputedStyle(node);
    const ink = rgba(node instanceof SVGElement && style.fill.startsWith("rgb") ? style.fill : style.color);
    const paper = ground(node);
    if (!paper) {
      faults.push(`${words} stands on a picture`);
      continue;
    }
    ink[3] *= opacity(node);
    const [dark, light] = [luminance(over(ink, paper)), luminance(paper)].sort((a, b) => a - b);
    const ratio = (light + 0.05) / (dark + 0.05);
    if (ratio < 4.5) faults.push(`${words} has a contrast of ${ratio.toFixed(2)}`);
    if (luminance(paper) > 0.4 && !(forced && node.matches(forced))) faults.push(`${words} has no id-scoped rule`);
  }
  return checked < 10 ? ["the page has hardly any text"] : faults;
}
