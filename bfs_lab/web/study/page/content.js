// The fixed content that document.py embeds in the page.
import { byId, say } from "../../../trace/player/dom.js";

/**
 * @typedef {{label: string, lines: number[], purpose: string, text: string, board: number[][]}} BlankFacts
 * @typedef {object} Description
 * @property {string} title
 * @property {string} topic
 * @property {number} level
 * @property {string} statement
 * @property {BlankFacts[]} blanks
 * @property {Record<string, string>} figure
 * @property {Record<string, string>} python
 * @property {{title: string, rows: string[][]}[]} reference
 * @property {Record<string, {title: string, text: string}>} commentary
 * @property {Record<string, string>} [choices]
 * @typedef {{id: string, files: Record<string, string>, ja: Description, en: Description}} Embedded
 */

/** @type {{standalone: boolean, notice: string, maxCharacters: number, containers: string[], questions: Embedded[]}} */
export const content = JSON.parse(byId("content").textContent ?? "");

export function language() {
  return /** @type {"ja" | "en"} */ (say("ja", "en"));
}

/** Write a time. One from format 1 is only a small number that gives the order. @param {number} at */
export function dateText(at) {
  const parts = /** @type {const} */ ({ month: "numeric", day: "numeric", hour: "2-digit", minute: "2-digit" });
  return at > 1e9 ? new Date(at).toLocaleString(language(), parts) : "";
}
