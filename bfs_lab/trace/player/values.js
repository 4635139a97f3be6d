// Display a value: an array as numbered cells, and a board as a grid.
import { h, say } from "./dom.js";

/** @typedef {string | any[]} Value */

const BOARD = /\b\d+(?: \d+)*(?:\/\d+(?: \d+)*)+/g;

/** Split a board such as 43/21 into rows of cells. @param {string} text */
export function boardRows(text) {
  return text.split("/").map((row) => row.split(text.includes(" ") ? " " : ""));
}

/** Rewrite each board as an array, because 43/21 looks like a fraction, and Queue[1] like an element. @param {string} text */
export function withArrays(text) {
  const sized = text.replace(/\b(Queue|List)\[(\d+)\]/g, (_, kind, size) => say(`${kind}（中身 ${size} 個）`, `${kind} (size ${size})`));
  return sized.replace(BOARD, (board) => `{${boardRows(board).map((row) => `{${row.join(", ")}}`).join(", ")}}`);
}

/** Name an instance by its first member, as in Node{key: 4, …}. @param {string} text */
export function briefly(text) {
  return text.replace(/^(\w+\{\w+: [^,{}]*),.*/s, "$1, …}");
}

/** Split an array into its elements. Other text, including a shortened array, is returned as it is. @param {string} text @returns {Value} */
function parseArray(text) {
  if (!text.startsWith("{") || !text.endsWith("}")) return text;
  const elements = [];
  let [depth, start] = [0, 1];
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|[{},]/g)) {
    depth += Number(mark === "{") - Number(mark === "}");
    if ((mark === "," && depth === 1) || (mark === "}" && depth === 0 && index > start)) {
      elements.push(parseArray(text.slice(start, index)));
      start = index + 2;
    }
  }
  return depth === 0 && (start > text.length || text === "{}") ? elements : text;
}

/** @param {Value} value @returns {string} */
function textOf(value) {
  return typeof value === "string" ? value : `{${value.map(textOf).join(", ")}}`;
}

/** @param {Value[]} row @param {Value | undefined} before @param {number} at */
function differs(row, before, at) {
  return Array.isArray(before) && (at >= before.length || textOf(before[at]) !== textOf(row[at]));
}

/**
 * @param {string} text
 * @param {string | undefined} earlier the value before this step; cells that differ are marked
 * @param {number} base
 * @param {boolean} hasBoards
 * @param {(axis: number, index: number) => string} [pointers] names the variables that point at a row or a column
 */
export function valueView(text, earlier, base, hasBoards, pointers) {
  const read = (/** @type {string} */ shown) => parseArray(hasBoards ? withArrays(shown) : shown);
  const [value, before] = [read(text), read(earlier ?? "")];
  if (typeof value === "string" || !value.length) return hasBoards ? withArrays(text) : text;
  const arrow = (/** @type {string} */ sign, axis = 0, n = 0) => pointers?.(axis, n + base) && h("b", { class: "pointer" }, pointers(axis, n + base), sign);
  if (!value.every(Array.isArray)) {
    const cells = value.map((cell, n) =>
      h("div", {}, h("span", { class: differs(value, before, n) && "changed" }, h("i", {}, n + base), textOf(cell)), arrow("", 0, n)),
    );
    return h("div", { class: `cells ${pointers ? "pointed" : ""}`, "aria-label": text }, cells);
  }
  const width = Math.max(...value.map((row) => row.length));
  const numbers = Array.from({ length: width }, (_, n) => h("th", {}, arrow("↓", 1, n) || n + base));
  const rows = value.map((row, r) => {
    const old = Array.isArray(before) ? (before[r] ?? []) : undefined;
    const cells = row.map((cell, n) => h("td", { class: differs(row, old, n) && "changed" }, textOf(cell)));
    return h("tr", {}, h("th", {}, arrow("→", 0, r), r + base), cells);
  });
  return h("table", { class: "grid", "aria-label": textOf(value) }, h("tr", {}, h("th"), numbers), rows);
}
