// A program's lines, with their numbers and their blanks marked.
import { h, say } from "./dom.js";

/** @typedef {[title: string, rows: string[][]][]} Reference */

/**
 * @param {number} number
 * @param {string} text
 * @param {(blank: string) => Node | string} blankView draws a blank, given the text inside its 【】
 */
export function codeRow(number, text, blankView = (blank) => h("mark", {}, `【${blank}】`)) {
  const pieces = text.trim().split(/【([^】]*)】/);
  const code = h("span", {}, pieces.map((piece, n) => (n % 2 ? blankView(piece) : piece)));
  const indent = (text.match(/^\s*/)?.[0] ?? "").replace(/[\t\u3000]/g, "    ").length;
  code.style.paddingLeft = `min(${indent * 0.7 + 2}ch, ${indent * 1.6 + 5}%)`;
  return h("div", { class: "row" }, h("i", {}, number), code);
}

/** @param {Reference} tables */
export function referenceView(tables) {
  const views = tables.flatMap(([title, rows]) => [
    h("h3", {}, title),
    h("dl", {}, rows.flatMap(([name, meaning]) => [h("dt", {}, name), h("dd", {}, meaning)])),
  ]);
  const title = say("クラスと関数", "Classes and functions");
  return h("details", { class: "reference" }, h("summary", {}, title), views);
}
