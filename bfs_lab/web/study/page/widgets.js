// Small interface elements that the screens share.
import { byId, fill, h, say } from "../../../trace/player/dom.js";

/** @typedef {import("../../../trace/player/dom.js").Child} Child */

/** @param {Child} text @param {() => unknown} click @param {Record<string, string | boolean>} attributes */
export function button(text, click, attributes = {}) {
  return h("button", { type: "button", click, ...attributes }, text);
}

/** @param {(Child | Child[])[]} children */
export function row(...children) {
  return h("div", { class: "line" }, ...children);
}

/** @param {string} text @param {HTMLElement} control */
export function labelled(text, control) {
  return h("label", { class: "labelled" }, h("span", {}, text), control);
}

/** @param {string[][]} options pairs of a value and its label @param {string} chosen @param {(value: string) => unknown} change */
export function select(options, chosen, change) {
  const items = options.map(([value, name]) => h("option", { value, selected: value === chosen }, name));
  return h("select", { change: (event) => change(event.target.value) }, items);
}

/** @param {string} title @param {(Child | Child[])[]} children */
export function folded(title, ...children) {
  return h("details", {}, h("summary", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
export function notify(...children) {
  const notice = byId("notice");
  fill(notice, h("span", {}, ...children), button(say("閉じる", "Close"), () => (notice.hidden = true)));
  notice.hidden = false;
}

/** Draw the screen again, from the events. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/** @param {string} question asked before anything is deleted @param {() => void} drop */
export function deleteButton(question, drop, text = say("削除", "Delete")) {
  return button(text, () => {
    if (!confirm(question)) return;
    drop();
    redraw();
  }, { class: "delete" });
}

/** Render our Markdown: paragraphs, lists, `code`, indented pictures, and boards written as ![caption](12/34). @param {string} text */
export function prose(text) {
  const inline = (/** @type {string} */ line) => line.split("`").map((piece, n) => (n % 2 ? h("code", {}, piece) : piece));
  return text.split(/\n\s*\n(?= {4})|\n\n+/).map((block) => {
    const boards = [...block.matchAll(/!\[(.*?)\]\(([\d/]+)\)/g)];
    if (boards.length) return row(boards.map(([, caption, board]) => boardFigure(board.split("/").map((cells) => [...cells]), caption)));
    if (block.trimEnd().split("\n").every((line) => line.startsWith("    "))) return h("pre", { tabindex: 0 }, block.replace(/^ {4}/gm, ""));
    return block.startsWith("- ") ? h("ul", {}, block.slice(2).split("\n- ").map((item) => h("li", {}, inline(item)))) : h("p", { class: "prose" }, inline(block.trim()));
  });
}

/** @param {(string | number)[][]} rows @param {string} caption @param {number[][]} marked the cells to highlight, as [row, column] from 1 */
export function boardFigure(rows, caption = "", marked = []) {
  const cell = (/** @type {string | number} */ tile, /** @type {number} */ r, /** @type {number} */ c) => {
    const kinds = [Number(tile) === rows.length ** 2 && "blank", marked.some((at) => at[0] === r + 1 && at[1] === c + 1) && "differs"];
    return h("td", { class: kinds.filter(Boolean).join(" ") }, tile);
  };
  const table = h("table", {}, rows.map((tiles, r) => h("tr", {}, tiles.map((tile, c) => cell(tile, r, c)))));
  return h("figure", { class: "tiles-figure" }, caption && h("figcaption", {}, caption), table);
}

/** Let the user save the text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
