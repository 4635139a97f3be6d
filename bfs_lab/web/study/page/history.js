// The tables of past results: by topic, and by date.
import { h, say } from "../../../trace/player/dom.js";
import { dateText } from "./content.js";
import { all, remove } from "./events.js";
import { questions } from "./questions.js";
import { dayOf, topicScores } from "./record.js";
import { deleteRound, rounds } from "./rounds.js";
import { deleteButton } from "./widgets.js";

const MAX_SHOWN = 50;
const WEAK_BELOW = 0.7;

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {"th" | "td"} tag @param {import("./widgets.js").Child[]} cells */
const tableRow = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));

/** A question's sheet has one line for each day, with the last marking of that day. */
function results() {
  const [titles, sheets, practice] = [new Map(questions().map(({ id, title }) => [id, title])), all("sheet"), say("練習", "Practice")];
  const dayAndQuestion = (/** @type {typeof sheets[0]} */ sheet) => `${dayOf(sheet.at)} ${sheet.question}`;
  const eventsOf = (/** @type {string} */ day) =>
    [...sheets.filter((sheet) => dayAndQuestion(sheet) === day), ...all("try").filter(({ sitting, question }) => `${sitting} ${question}` === day)];
  return [
    ...[...new Map(sheets.map((sheet) => [dayAndQuestion(sheet), sheet]))].map(([day, sheet]) =>
      ({ ...sheet, name: titles.get(sheet.question) ?? sheet.question, seconds: 0, drop: () => remove(eventsOf(day)) })),
    ...rounds().filter((round) => round.isEnded && round.count).map((round) => ({ ...round, at: round.endedAt, name: practice, drop: () => deleteRound(round) })),
    ...all("score").map((line) => ({ ...line, name: line.kind === "exam" ? titles.get("exam") : practice, drop: () => remove([line]) })),
  ].sort((a, b) => b.at - a.at);
}

export function historyView() {
  const rows = results().slice(0, MAX_SHOWN).map(({ at, name, score, count, seconds, drop }) => tableRow("td", [
    dateText(at), name, `${score} / ${count}`, seconds ? clockText(seconds) : "",
    deleteButton(say("この成績を削除しますか。", "Delete this result?"), drop),
  ]));
  const headings = tableRow("th", say("日時,問題,正解,時間,", "Date,Question,Score,Time,").split(","));
  return h("section", { class: "card" },
    h("h2", {}, say("これまでの成績", "History")),
    h("p", { class: "faint" }, say("問題ごとに、その日の最後の採点を残します。", "Each question has one line for each day, with that day's last marking.")),
    rows.length ? h("table", { id: "history", class: "results" }, headings, rows) : h("p", {}, say("まだありません。", "Nothing yet.")));
}

export function topicsView() {
  const rows = topicScores().map(({ topic, right, count }) => tableRow("td", [
    topic, h("progress", { value: right, max: count, "aria-label": topic }), `${right} / ${count}`,
    right / count < WEAK_BELOW && h("b", { class: "badge bad" }, say("苦手", "Weak")),
  ]));
  return rows.length > 0 && h("section", { class: "card" },
    h("h2", {}, say("分野ごとの成績", "By topic")),
    h("p", { class: "faint" }, say("その日やその練習の 1 回目で正解できた数です。苦手な分野から順に並んでいます。", "These are the items that you got right on the first try of a day or a round. The weakest topic comes first.")),
    h("table", { id: "topics", class: "results" }, rows));
}
