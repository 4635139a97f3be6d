// The fixed content that document.py embeds in the page.
import { byId, say } from "../../../trace/player/dom.js";

/**
 * @typedef {{label: string, text: string, board: number[][], hints: string[], answer: string}} Item
 * @typedef {object} Paper
 * @property {Item[]} items
 * @property {Record<string, string>} figure
 * @property {Record<string, string>} python
 * @property {{title: string, rows: string[][]}[]} reference
 * @property {Record<string, {title: string, text: string}>} commentary
 */

/** @type {{standalone: boolean, notice: string, maxCharacters: number, containers: string[], ja: Paper, en: Paper}} */
export const content = JSON.parse(byId("content").textContent ?? "");

export function language() {
  return /** @type {"ja" | "en"} */ (say("ja", "en"));
}

export function paper() {
  return content[language()];
}
