// Draw instances as boxes and arrows: a list in one row, and a tree from the top down.

/** @typedef {[pointers: [string, number][], boxes: [number, [string, number | string][]][]]} Instances as instances.py writes them */

const [HEIGHT, GAP, LETTER, LABEL] = [28, 26, 7.6, 14];

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Give each box a column and a row. A list keeps the order in which its boxes were first seen. @param {Map<number, [string, number][]>} links @param {string[]} names of the members that are links */
function places(links, names) {
  const numbers = [...links.keys()].sort((a, b) => a - b);
  const targets = new Set([...links.values()].flat().map(([, target]) => target));
  /** @type {Map<number, number[]>} */
  const found = new Map();
  let column = 0;
  const visit = (/** @type {number} */ number, /** @type {number} */ depth) => {
    if (found.has(number) || !links.has(number)) return;
    found.set(number, []);
    const own = links.get(number) ?? [];
    const isLeft = (/** @type {string} */ name) => names.length > 1 && names.indexOf(name) < names.length / 2;
    for (const [name, target] of own) if (isLeft(name)) visit(target, depth + 1);
    found.set(number, [column++, depth]);
    for (const [name, target] of own) if (!isLeft(name)) visit(target, depth + 1);
  };
  const isChain = names.length < 2 || [...links].some(([number, own]) => own.some(([, target]) => links.get(target)?.some(([, back]) => back === number)));
  for (const number of [...numbers.filter((one) => !targets.has(one)), ...numbers]) visit(number, 0);
  const byColumn = [...found].sort((a, b) => a[1][0] - b[1][0]).map(([number]) => number);
  // While a list is in pieces, as during a reversal, its boxes stay where they were made.
  const row = numbers.filter((one) => !targets.has(one)).length > 1 || names.length > 1 ? numbers : byColumn;
  return { isChain, found: isChain ? new Map(row.map((number, n) => [number, [n, 0]])) : found };
}

/** @param {Instances} instances @param {string[]} names of the members that are links at any step of the run */
export function instancesView([pointers, boxes], names) {
  const links = new Map(boxes.map(([number, members]) => [number, /** @type {[string, number][]} */ (members.filter(([, value]) => typeof value === "number"))]));
  const texts = new Map(boxes.map(([number, members]) =>
    [number, members.filter(([name, value]) => !names.includes(name) && value !== "未定義").map(([, value]) => value).join(", ")]));
  const width = Math.max(34, ...[...texts.values()].map((text) => 12 + LETTER * text.length));
  const { isChain, found } = places(links, names);
  const labels = (/** @type {number} */ number) => pointers.filter(([, target]) => target === number).map(([name]) => name);
  const above = 8 + LABEL * Math.max(1, ...boxes.map(([number]) => labels(number).length));
  const pitch = isChain ? width + GAP : width * 0.6 + 10;
  const centre = (/** @type {number} */ number) => found.get(number)?.map((n, axis) => (axis ? above + HEIGHT / 2 + n * (HEIGHT + GAP + 6) : 18 + width / 2 + n * pitch));
  const parts = [...links].flatMap(([number, own]) => {
    const [x, y] = centre(number) ?? [];
    const arrows = own.flatMap(([name, target]) => {
      const [toX, toY] = centre(target) ?? [x + pitch, y];
      const side = Math.sign(toX - x);
      const isBeside = toY === y && Math.abs(toX - x) < pitch * 1.5 && side !== 0;
      const [level, bottom] = [y + (names.length > 1 ? -5 * side : 0), y + HEIGHT / 2];
      const path = toY > y ? `M${x + side * 6} ${bottom}L${toX - side * 10} ${toY - HEIGHT / 2}`
        : isBeside ? `M${x + (side * width) / 2} ${level}H${toX - (side * width) / 2}`
        : `M${x + 6} ${bottom}C${x + 6} ${bottom + 26} ${toX - 6} ${toY + HEIGHT / 2 + 26} ${toX - 6} ${toY + HEIGHT / 2}`;
      return shape("path", { d: path, class: "link", "marker-end": "url(#arrowhead)" }, shape("title", {}, name));
    });
    return [
      ...arrows,
      shape("rect", { x: x - width / 2, y: y - HEIGHT / 2, width, height: HEIGHT, rx: 4, class: labels(number).length ? "named" : "" }),
      shape("text", { x, y: y + 4 }, texts.get(number) ?? ""),
      ...labels(number).map((name, n) => shape("text", { x, y: y - HEIGHT / 2 - 4 - n * LABEL, class: "pointer" }, name)),
    ];
  });
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map(([number]) => centre(number)?.[axis] ?? 0)));
  const head = shape("marker", { id: "arrowhead", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" }, shape("path", { d: "M0 0L8 4L0 8z" }));
  const description = pointers.map(([name, number]) => `${name} → ${texts.get(number)}`).join(", ");
  return shape("svg", { id: "instances", width: right + width / 2 + 20, height: bottom + HEIGHT / 2 + 24, role: "img", "aria-label": description }, head, ...parts);
}
