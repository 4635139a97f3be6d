// What the events say about the user's progress: solved blanks, items to review, and weak topics.
import { add, all } from "./events.js";
import { questions } from "./questions.js";
import { idOf } from "./shapes.js";

/** A missed item returns after this many days. Each right answer that was due moves it to the next interval. */
const INTERVALS = [1, 3, 7, 21];

/** @typedef {{question: string, key: string, due: number, level: number, isMissed: boolean}} Reviewed */

/** Return the start of the day that is some days after a moment. @param {number} at */
export function dayOf(at, later = 0) {
  const date = new Date(at);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + later).getTime();
}

/** Record an answer outside a round. The same answer on the same day counts once. @param {string} question @param {string} item @param {string} text @param {boolean} right */
export function recordTry(question, item, text, right, aided = false) {
  const sitting = String(dayOf(Date.now()));
  add("try", { id: idOf([question, item, sitting, text, right]), question, item, sitting, right, aided });
}

/** @param {string} question */
export function solvedItems(question) {
  return new Set(all("try").filter((event) => event.question === question && event.right).map((event) => event.item));
}

/** Only the first try at an item in a round, or on a day, shows what the user knew. */
function firstTries() {
  const [known, seen] = [new Set(questions().map(({ id }) => id)), new Set()];
  return all("try").filter(({ question, item, sitting }) => {
    const name = JSON.stringify([question, item, sitting]);
    return known.has(question) && !seen.has(name) && seen.add(name);
  });
}

/** List the items that were missed and are not yet learnt, the one due first. */
export function reviewed() {
  /** @type {Map<string, Reviewed>} */
  const items = new Map();
  for (const { question, item: key, right, aided, at } of firstTries()) {
    const name = JSON.stringify([question, key]);
    const item = items.get(name);
    if (!right) items.set(name, { question, key, due: dayOf(at, INTERVALS[0]), level: 0, isMissed: true });
    else if (item) {
      item.isMissed = false;
      if (at < item.due) continue;
      item.level += Number(!aided);
      if (item.level === INTERVALS.length) items.delete(name);
      else item.due = dayOf(at, INTERVALS[item.level]);
    }
  }
  return [...items.values()].sort((a, b) => a.due - b.due);
}

export function dueItems() {
  return reviewed().filter((item) => item.due <= Date.now());
}

/** Count the first tries by topic, with the weakest topic first. */
export function topicScores() {
  const topics = new Map(questions().map(({ id, topic }) => [id, topic]));
  /** @type {Map<string, {topic: string, right: number, count: number}>} */
  const scores = new Map();
  for (const { question, right } of firstTries()) {
    const topic = topics.get(question) ?? "";
    const score = scores.get(topic) ?? { topic, right: 0, count: 0 };
    scores.set(topic, { topic, right: score.right + Number(right), count: score.count + 1 });
  }
  return [...scores.values()].sort((a, b) => a.right / a.count - b.right / b.count);
}

/** Keep the last marking of each day. @param {string} question @param {number} score @param {number} count */
export function recordSheet(question, score, count) {
  const last = all("sheet").findLast((sheet) => sheet.question === question);
  const isOfToday = last && dayOf(last.at) === dayOf(Date.now());
  if (!isOfToday || last.score !== score || last.count !== count) add("sheet", { question, score, count }, isOfToday ? last : undefined);
}
