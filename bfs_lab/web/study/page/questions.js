// All the questions that can be studied: those in the page, and the user's own.
import { say } from "../../../trace/player/dom.js";
import { content, language } from "./content.js";
import { Draft } from "./drafts.js";
import { call } from "./engine.js";
import { all, remove } from "./events.js";
import { SHEET, WORK, shaped } from "./shapes.js";

/**
 * @typedef {Draft<import("./shapes.js").Work>} Own
 * @typedef {object} Question
 * @property {string} id
 * @property {string} title
 * @property {string} topic
 * @property {object} named how a call to Python names it
 * @property {import("./content.js").Description} [description] missing for the user's own, which Python must read
 * @property {Own} [own]
 */

/** @param {string} id @returns {Own} */
export function ownDraft(id) {
  return new Draft(`own:${id}`, WORK);
}

/** @param {string} question */
export function sheetDraft(question) {
  return new Draft(`sheet:${question}`, SHEET);
}

/** Name a pasted text by its functions and its first sentence that is not a stock phrase. @param {import("./shapes.js").Work} work */
export function titleOf({ text }) {
  const names = [...text.slice(0, 20_000).normalize("NFKC").matchAll(/[○〇◯][^(\n]*?([A-Za-z_]\w*) *\(/g)].slice(0, 3).map((found) => found[1]);
  const sentences = text.trim().slice(0, 2000).split(/[。\n]/).map((one) => one.trim().replace(/\s+/g, " "));
  const words = sentences.find((one) => one && !/に入れる|に入る|要素番号は|^.プログラム.$/.test(one)) ?? sentences[0];
  return [names.join(", "), words.length > 30 ? `${words.slice(0, 30)}…` : words].filter(Boolean).join(": ");
}

/** List the ids of the user's questions, the one edited last first. */
export function ownIds() {
  const names = all("set").reverse().map((event) => event.name);
  return [...new Set(names)].filter((name) => name.startsWith("own:")).map((name) => name.slice(4));
}

/** @param {string} id @returns {Question} */
function ownQuestion(id) {
  const own = ownDraft(id);
  return {
    id: `own-${id}`, own, title: titleOf(own.value) || say("（白紙）", "(empty)"), topic: say("自分の問題", "Your own"),
    get named() {
      return { work: { ...own.value, fills: {} } };
    },
  };
}

/** @returns {Question[]} */
export function questions() {
  const embedded = content.questions.map(({ id, files, [language()]: description }) => ({
    id, description, title: description.title || id.replace(/^task-/, ""), topic: description.topic || say("その他", "Other"), named: id === "exam" ? {} : { files },
  }));
  return [...embedded, ...ownIds().map(ownQuestion)];
}

/** @param {string} id */
export function questionWithId(id) {
  return questions().find((question) => question.id === id);
}

/** @param {Question} question @returns {Promise<import("./content.js").Description>} */
export async function described(question) {
  return question.description ?? call("describe", question.named);
}

/** Delete a question's answers and results, and the question too if it is the user's. @param {Question} question */
export function forget({ id, own }) {
  const results = [...all("try"), ...all("sheet")].filter((event) => event.question === id);
  remove([...results, ...sheetDraft(id).versions, ...(own?.versions ?? [])]);
}

const MOST_STEPS = 1_000_000; // lower than the command's, so that a phone stops an endless program within seconds

/** Prepare the fields for a call to Python. @param {unknown} fields */
export function asSent(fields) {
  const work = shaped(WORK, fields);
  const results = work.results.split("\n").map((line) => line.split(/ ?⇒ ?/)).filter((pair) => pair.length === 2);
  const harmless = (work.harmless.normalize("NFKC").match(/\d+/g) ?? []).map(Number);
  return { ...work, max_steps: work.max_steps || MOST_STEPS, harmless, results: Object.fromEntries(results) };
}
