// Start a round: of new items about one question, or of missed items from all of them.
import { h, say } from "../../../trace/player/dom.js";
import { dateText } from "./content.js";
import { call, showResult } from "./engine.js";
import { historyView, topicsView } from "./history.js";
import { questionWithId, questions } from "./questions.js";
import { dueItems, reviewed, solvedItems } from "./record.js";
import { beginRound, practiceSettings, rounds } from "./rounds.js";
import { button, labelled, redraw, row, select } from "./widgets.js";

const USUAL_COUNT = 10;
let chosenId = "exam";

export function reviewButtons() {
  const [due, missed] = [dueItems(), reviewed().filter((item) => item.isMissed)];
  return [
    due.length > 0 && button(say(`今日の復習（${due.length} 問）`, `Today's review (${due.length})`), () => beginRound(due), { id: "review", class: "main" }),
    missed.length > 0 && button(say(`間違えた問題を解き直す（${missed.length} 問）`, `Retry missed items (${missed.length})`), () => beginRound(missed), { id: "retry" }),
  ];
}

/** @param {import("./questions.js").Question} question */
export function practiceButton({ id, named, description }) {
  const [area, solved] = [h("div"), solvedItems(id)];
  const start = () => {
    const pending = call("practice", { question: named, seed: Math.floor(Math.random() * 1e9), count: practiceSettings.value.count || USUAL_COUNT });
    showResult(area, pending, (/** @type {string[]} */ keys) => void (area.isConnected && beginRound(keys.map((key) => ({ question: id, key })))));
  };
  const isSolved = description?.blanks.every(({ label }) => solved.has(label));
  return h("div", {},
    h("p", {}, say("練習では、プログラムの別の箇所や、実行の途中の値を答えます。", "Practice asks about other parts of the program, and about values during a run. "),
      !isSolved && h("b", { id: "spoiler" }, say("この問題の空欄の答えが見えるので、先に解いておきましょう。", "It shows the answers to this question's blanks, so answer those first."))),
    row(button(say("練習を始める", "Start practice"), start, { id: "start", class: "main" })),
    area);
}

export function startView() {
  const settings = practiceSettings.value;
  const setting = (/** @type {"count" | "minutes"} */ name, /** @type {string[][]} */ options, usual = 0) =>
    select(options, String(settings[name] || usual), (value) => practiceSettings.change({ [name]: Number(value) }));
  const minutes = [["0", say("なし", "None")], ...[3, 5, 10, 20, 30].map((n) => [String(n), say(`${n} 分`, `${n} min`)])];
  const chosen = questionWithId(chosenId) ?? questions()[0];
  const picker = select(questions().filter(({ own }) => !own).map(({ id, title }) => [id, title]), chosen.id, (id) => {
    chosenId = id;
    redraw();
  });
  picker.id = "practised";
  const unfinished = rounds().filter((round) => !round.isEnded).map((round) =>
    h("a", { class: "button resume", href: `#/practice/${round.id}` }, say("続きを解く: ", "Resume: "), `${dateText(round.at)} (${round.position + 1} / ${round.items.length})`));
  const next = reviewed()[0];
  const nextDay = next && next.due > Date.now() && dateText(next.due).split(/[ ,]/)[0];
  return [
    h("section", { class: "card" },
      h("h2", {}, say("復習", "Review")),
      h("p", {}, say("間違えた問題は、1 日後にもう一度出ます。正解するたびに、間隔が 3 日、7 日、21 日と延びます。", "A missed item returns after 1 day. Each time that you get it right, the interval grows: to 3, 7 and then 21 days. "),
        nextDay && say(`次の復習は ${nextDay} です。`, `The next review is on ${nextDay}.`)),
      row(unfinished, reviewButtons())),
    h("section", { class: "card" },
      h("h2", {}, say("新しい練習", "New practice")),
      row(
        labelled(say("問題", "Question"), picker),
        labelled(say("問題数", "Items"), setting("count", ["5", "10", "20", "30"].map((n) => [n, n]), USUAL_COUNT)),
        labelled(say("制限時間", "Time limit"), setting("minutes", minutes))),
      practiceButton(chosen)),
    topicsView(),
    historyView(),
  ];
}
