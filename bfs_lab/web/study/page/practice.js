// The practice screen: rounds of generated questions, with a timer and a way to retry mistakes.
import { fill, h, say } from "../../../trace/player/dom.js";
import { codeRow } from "../../../trace/player/listing.js";
import { language } from "./content.js";
import { call, problemView, showResult } from "./engine.js";
import { codeField, examNames } from "./fields.js";
import { clockText, historyView } from "./history.js";
import { redraw } from "./links.js";
import { save, state } from "./store.js";
import { judgementView, reference } from "./verdicts.js";
import { boardFigure, button, folded, labelled, row, select } from "./widgets.js";

/**
 * @typedef {{label: string, text: string, board: number[][], lines: number[], figure: [number, string][]}} Question
 * @typedef {{question: Question | null, judgement: import("./verdicts.js").Judgement | null, note: string | null}} Translated
 * @typedef {{records: typeof state.round.records, position: number, score: number, unaided: number, missed: string[], ja: Translated, en: Translated}} Reply
 */

const MAX_ITEMS = 30;

/** The item that is on the screen, and the result of the latest move. @type {{asked: Reply, latest: Reply, typed: string} | undefined} */
let shown;
/** The round that has just ended. @type {Reply | undefined} */
let ended;
let ranOutOfTime = false;

/** @param {string[]} keys */
function begin(keys) {
  const [began, { minutes }] = [Date.now(), state.practice];
  const records = keys.slice(0, MAX_ITEMS).map((key) => ({ key, right: false, tries: 0, hints: 0 }));
  state.round = { records, position: 0, began, deadline: minutes && began + minutes * 60_000, typed: "" };
  [shown, ended] = [undefined, undefined];
  save();
  redraw();
}

/** @param {string} move @returns {Promise<Reply>} */
async function play(move) {
  const round = state.round;
  /** @type {Reply} */
  const reply = await call("quiz", { records: round.records, position: round.position, move, text: round.typed });
  if (round !== state.round) return reply;
  if (reply.position !== round.position) round.typed = "";
  Object.assign(round, { records: reply.records, position: reply.position });
  if (!reply.ja.question) {
    const keys = reply.records.map((record) => record.key);
    state.practice.misses = [...state.practice.misses.filter((key) => !keys.includes(key)), ...reply.missed];
    const seconds = Math.round((Math.min(Date.now(), round.deadline || Infinity) - round.began) / 1000);
    state.history.push({ at: Date.now(), kind: "practice", score: reply.score, count: keys.length, seconds });
    state.round = { ...round, records: [] };
    ended = reply;
    ranOutOfTime = round.deadline > 0 && Date.now() >= round.deadline;
  }
  save();
  return reply;
}

function startView() {
  const { practice } = state;
  const area = h("div");
  const setting = (/** @type {"count" | "minutes"} */ name, /** @type {string[][]} */ options, usual = 0) =>
    select(options, String(practice[name] || usual), (value) => {
      practice[name] = Number(value);
      save();
    });
  const minutes = [["0", say("なし", "None")], ...[3, 5, 10, 20, 30].map((n) => [String(n), say(`${n} 分`, `${n} min`)])];
  const fresh = () => showResult(area, call("practice", { seed: Math.floor(Math.random() * 1e9), count: practice.count || 10 }), (keys) => void begin(keys));
  const misses = practice.misses.length;
  return [
    ended && h("section", { class: "card", id: "result" },
      h("h2", {}, say(`${ended.records.length} 問中 ${ended.score} 問正解`, `${ended.score} of ${ended.records.length} right`)),
      ranOutOfTime && h("p", {}, say("時間切れです。", "Time is up.")),
      h("p", {}, say(`ヒントなしの 1 回目で正解できたのは ${ended.unaided} 問です。`, `You got ${ended.unaided} right on the first try, without a hint.`))),
    h("section", { class: "card" },
      h("p", {}, say("図7 を動かして新しい問題を作ります。別の空欄、別の盤面の探索木、キューの中身などが出ます。", "New questions are made by running Figure 7. They ask about other blanks, other search trees, and the contents of the queue.")),
      row(labelled(say("問題数", "Questions"), setting("count", ["5", "10", "20", "30"].map((n) => [n, n]), 10)), labelled(say("制限時間", "Time limit"), setting("minutes", minutes))),
      row(
        button(say("始める", "Start"), fresh, { id: "start", class: "main" }),
        misses > 0 && button(say(`間違えた問題を解き直す（${misses} 問）`, `Retry missed questions (${misses})`), () => begin(practice.misses), { id: "retry" })),
      area),
    historyView(),
  ];
}

/** @param {() => void} expire */
function timerView(expire) {
  const { deadline } = state.round;
  const view = h("b", { id: "timer", role: "timer" });
  const tick = () => {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    fill(view, say(`残り ${clockText(left)}`, `${clockText(left)} left`));
    setTimeout(() => view.isConnected && (left ? tick() : expire()), left && 250);
    return view;
  };
  return deadline > 0 && state.round.records.length > 0 && tick();
}

/** @param {NonNullable<typeof shown>} now @param {(move: string) => void} move @param {() => void} next */
function itemView({ asked, latest, typed }, move, next) {
  const question = /** @type {Question} */ (asked[language()].question);
  const { judgement, note } = latest[language()];
  const isOver = latest.position !== asked.position;
  const listing = (/** @type {[number, string][]} */ lines) => h("div", { class: "code" }, lines.map(([n, text]) => codeRow(n, text)));
  const changed = (/** @type {string} */ text) => {
    state.round.typed = text;
    save();
  };
  const field = codeField("input", isOver ? typed : state.round.typed, examNames, { id: "answer", changed, entered: () => move("answer") });
  field.disabled = isOver;
  const retype = (/** @type {string} */ text) => {
    changed(text);
    move("answer");
  };
  const moves = [
    ["answer", say("答える", "Answer")], ["hint", say("ヒント", "Hint")], ["give_up", say("わかりません", "Give up")], ["skip", say("飛ばす", "Skip")],
  ].map(([name, text], n) => button(text, () => move(name), { id: `move-${name}`, class: n === 0 && "main" }));
  return h("section", { class: "card" },
    h("div", { class: "line spread" }, h("h2", { id: "number" }, `${asked.position + 1} / ${asked.records.length}`), timerView(() => move("finish"))),
    listing(question.figure.filter(([n]) => question.lines.includes(n))),
    question.board.length > 0 && boardFigure(question.board),
    h("p", {}, question.text),
    h("label", { class: "answer" }, h("b", {}, say("解答", "Answer")), field),
    h("div", { id: "feedback" }, judgement && judgementView(judgement, null, retype), note && h("p", { class: "hint" }, note)),
    row(isOver ? button(ended ? say("結果を見る", "See the result") : say("次の問題へ", "Next"), next, { id: "next", class: "main" }) : moves),
    folded(say("図7 の全体", "All of Figure 7"), listing(question.figure)),
    reference());
}

export function practiceScreen() {
  const [area, errorArea] = [h("div"), h("div")];
  const finish = button(say("ここで終える", "End this round"), () => move("finish"), { id: "finish" });

  /** @param {string} name */
  function move(name) {
    const isEmpty = name === "answer" && !state.round.typed.trim();
    if (isEmpty || errorArea.hasAttribute("aria-busy") || !state.round.records.length) return;
    const typed = state.round.typed;
    showResult(errorArea, play(name), (/** @type {Reply} */ latest) => {
      const staysOnItem = shown && !["", "skip", "finish"].includes(name);
      shown = shown && staysOnItem ? { asked: shown.asked, latest, typed } : latest.ja.question ? { asked: latest, latest, typed } : undefined;
      draw(true);
      return null;
    }, (problem) => h("div", {}, problemView(problem), !shown && button(say("最初に戻る", "Start again"), () => begin([]))));
  }

  /** @param {boolean} takesFocus */
  function draw(takesFocus) {
    const isRunning = state.round.records.length > 0;
    finish.hidden = !isRunning;
    const next = () => {
      shown = undefined;
      draw(true);
    };
    if (shown) fill(area, itemView(shown, move, next));
    else if (isRunning) move("");
    else fill(area, startView());
    // On a phone, the keyboard would cover the text that the user must read first.
    const wanted = matchMedia("(pointer: coarse)").matches ? "#next" : "#next, #answer:enabled, #start";
    if (takesFocus) /** @type {HTMLElement | null} */ (area.querySelector(wanted))?.focus();
  }

  if (shown && !ended && JSON.stringify(shown.latest.records) !== JSON.stringify(state.round.records)) shown = undefined;
  draw(false);
  return h("div", { class: "narrow" }, h("h1", {}, say("練習", "Practice")), area, errorArea, finish);
}
