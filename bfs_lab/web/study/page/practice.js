// The practice screen: one item of a round at a time. Every move names the item that was on the screen.
import { fill, h, say } from "../../../trace/player/dom.js";
import { CHOICE } from "./choices.js";
import { call, problemOf, problemView, showResult } from "./engine.js";
import { add } from "./events.js";
import { codeField } from "./fields.js";
import { clockText } from "./history.js";
import { startView } from "./practice_start.js";
import { asSent, described, questionWithId } from "./questions.js";
import { solvedItems } from "./record.js";
import { rounds, typedDraft } from "./rounds.js";
import { listingView, namesFor, notationView, referenceFor } from "./statement.js";
import { isRight, judgementView } from "./verdicts.js";
import { boardFigure, button, folded, prose, redraw, row } from "./widgets.js";

/**
 * @typedef {import("./rounds.js").Round} Round
 * @typedef {import("./questions.js").Question} Question
 * @typedef {{text: string, board: number[][], lines: number[], figure: [number, string][], hints: string[], answer: string, why: string}} Item
 * @typedef {{question: Question, description: import("./content.js").Description, item: Item}} Loaded
 * @typedef {{round: string, index: number, text: string, judgement?: import("./verdicts.js").Judgement}} Answered
 */

/** The item that this tab last answered, which stays until the user moves on. @type {Answered | undefined} */
let answered;
let takesFocus = false;

/** @param {Round["items"][number]} asked @returns {Promise<Loaded>} */
async function loaded({ question: id, key }) {
  const question = questionWithId(id);
  if (!question) throw problemOf(say("この問題は、もうありません。", "This question is no longer here."));
  const description = await described(question);
  if (key !== CHOICE) {
    const unsolved = description.blanks.map(({ label }) => label).filter((label, _, labels) => labels.includes(key) && (label === key || !solvedItems(id).has(label)));
    return { question, description, item: await call("item", { question: question.named, key, unsolved }) };
  }
  const { answer } = await call("choose", { work: asSent(question.own?.value) });
  if (!answer) throw problemOf(say("この問題の答えは、まだ決まっていません。", "The answer to this question is undecided."));
  const figure = Object.entries(description.figure).map(([number, text]) => /** @type {[number, string]} */ ([Number(number), text]));
  const choices = Object.entries(description.choices ?? {}).map((choice) => choice.join(" ")).join("\n");
  const text = `${description.statement}\n\n${choices}\n\n${say("記号で答えてください。", "Type the label of your choice.")}`;
  return { question, description, item: { text, board: [], lines: figure.map(([number]) => number), figure, hints: [], answer, why: "" } };
}

/** @param {Loaded} loadedItem @param {string} key @param {string} text @returns {Promise<import("./verdicts.js").Judgement>} */
async function judged({ question, description, item }, key, text) {
  if (key !== CHOICE) return call("answer", { question: question.named, key, text });
  const katakana = text.normalize("NFKC").trim().replace(/[ぁ-ん]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x60));
  const label = Object.keys(description.choices ?? {}).find((one) => one.normalize("NFKC").toUpperCase() === katakana.toUpperCase());
  return { verdict: label ? (label === item.answer ? "official" : "wrong") : "unreadable", reason: "", counterexample: null };
}

/** @param {number} deadline */
function timerView(deadline) {
  const view = h("b", { id: "timer", role: "timer" });
  const tick = () => {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    fill(view, say(`残り ${clockText(left)}`, `${clockText(left)} left`));
    setTimeout(() => view.isConnected && (left ? tick() : redraw()), left && 250);
    return view;
  };
  return tick();
}

/** @param {Answered | undefined} now */
function moveTo(now) {
  [answered, takesFocus] = [now, true];
  redraw();
}

/** @param {Round} round @param {number} index @param {Loaded} loadedItem */
function itemView(round, index, loadedItem) {
  const { question, description, item } = loadedItem;
  const { key, hints, isOver, right } = round.items[index];
  const [typed, working, here] = [typedDraft(round.id), h("div"), { round: round.id, index }];
  const shown = answered?.round === round.id && answered.index === index ? answered : undefined;
  const record = (/** @type {boolean} */ isGood) => add("try", { question: question.id, item: key, sitting: round.id, right: isGood, aided: hints > 0 });
  const move = (/** @type {string} */ name) => add("move", { ...here, move: name });

  /** @param {string} text */
  function answer(text) {
    if (!text.trim() || working.hasAttribute("aria-busy")) return;
    showResult(working, judged(loadedItem, key, text), (judgement) => {
      const { verdict } = judgement;
      if (isRight(verdict) || verdict === "wrong" || verdict === "unanswered") record(isRight(verdict));
      // Only the user can settle an undecided answer, so it is shown the key, and is no miss.
      if (verdict === "undecided" || verdict === "unanswered") move("leave");
      moveTo({ ...here, text, judgement });
      return null;
    });
  }

  /** Giving up is a miss, and shows the answer. Skipping is neither. @param {boolean} givesUp */
  const leave = (givesUp) => {
    if (givesUp) record(false);
    move("leave");
    moveTo(givesUp ? { ...here, text: field.value } : undefined);
  };
  const hint = () => {
    move("hint");
    moveTo(shown);
  };
  const changed = (/** @type {string} */ text) => typed.set({ index, text });
  const retype = (/** @type {string} */ text) => {
    changed(text);
    answer(text);
  };
  /** @type {HTMLInputElement} */
  const field = codeField("input", isOver ? shown?.text ?? "" : typed.value.index === index ? typed.value.text : "", () => namesFor(description),
    { id: "answer", changed, entered: () => answer(field.value) });
  field.disabled = isOver;
  const moves = [
    button(say("答える", "Answer"), () => answer(field.value), { id: "move-answer", class: "main" }),
    hints < item.hints.length && button(say("ヒント", "Hint"), hint, { id: "move-hint" }),
    button(say("わかりません", "Give up"), () => leave(true), { id: "move-give_up" }),
    button(say("飛ばす", "Skip"), () => leave(false), { id: "move-skip" }),
  ];
  const note = right ? item.why : say(`答えは \`${item.answer}\` です。${item.why}`, `The answer is \`${item.answer}\`. ${item.why}`);
  return h("section", { class: "card" },
    h("div", { class: "line spread" }, h("h2", { id: "number" }, `${index + 1} / ${round.items.length}`), !round.isEnded && round.deadline > 0 && timerView(round.deadline)),
    h("div", { class: "statement" }, folded(say(`問題文を読む: ${question.title}`, `Read the statement: ${question.title}`), prose(description.statement))),
    listingView(item.figure.filter(([n]) => item.lines.includes(n))),
    item.board.length > 0 && boardFigure(item.board),
    prose(item.text),
    h("label", { class: "answer" }, h("b", {}, say("解答", "Answer")), field),
    h("div", { id: "feedback" },
      shown?.judgement && judgementView(shown.judgement, { retype }),
      !isOver && item.hints.slice(0, hints).map((text, n) => h("p", { class: "hint" }, say("ヒント ", "Hint "), `${n + 1}/${item.hints.length}: ${text.replaceAll("`", "")}`)),
      isOver && note && h("div", { class: "hint" }, prose(note))),
    working,
    row(isOver ? button(round.isEnded ? say("結果を見る", "See the result") : say("次の問題へ", "Next"), () => moveTo(undefined), { id: "next", class: "main" }) : moves),
    item.lines.length < item.figure.length && folded(say("プログラムの全体", "The whole program"), listingView(item.figure)),
    referenceFor(description),
    notationView());
}

/** @param {Round} round */
function resultView({ score, count, items, isOutOfTime }) {
  const [unaided, unseen] = [items.filter((item) => item.isUnaided).length, items.length - count];
  return h("section", { class: "card", id: "result" },
    count > 0 && h("h2", {}, say(`${count} 問中 ${score} 問正解`, `${score} of ${count} right`)),
    isOutOfTime && h("p", {}, say("時間切れです。", "Time is up.")),
    count > 0 && h("p", {}, say(`ヒントなしの 1 回目で正解できたのは ${unaided} 問です。`, `You got ${unaided} right on the first try, without a hint.`)),
    unseen > 0 && h("p", {}, say(`答えていない ${unseen} 問は、成績に入れていません。`, `Not counted, because you did not answer them: ${unseen}.`)));
}

/** @param {string} id of a round; without one, the newest round is resumed if it is unfinished */
export function practiceScreen(id) {
  const round = id ? rounds().find((one) => one.id === id) : rounds().slice(-1).find((one) => !one.isEnded);
  const screen = h("div", { class: "narrow" }, h("h1", {}, say("練習と復習", "Practice and review")));
  if (round && !id) history.replaceState(history.state, "", `#/practice/${round.id}`);
  const stays = round && answered?.round === round.id && round.items[answered.index].isOver;
  if (!round || (round.isEnded && !stays)) return h("div", { class: "narrow" }, [...screen.children], round && resultView(round), startView());

  const [area, index] = [h("div"), stays ? answered?.index ?? 0 : round.position];
  const move = (/** @type {string} */ name) => {
    add("move", { round: round.id, index, move: name });
    moveTo(undefined);
  };
  const failed = (/** @type {import("./engine.js").Problem} */ problem) => h("div", {}, problemView(problem),
    row(button(say("もう一度試す", "Try again"), redraw, { id: "again", class: "main" }), button(say("この問題を除く", "Leave this item out"), () => move("leave"))));
  showResult(area, loaded(round.items[index]), (loadedItem) => itemView(round, index, loadedItem), failed).then(() => {
    // On a phone, the keyboard would cover the text that the user must read first.
    const wanted = matchMedia("(pointer: coarse)").matches ? "#next" : "#next, #answer:enabled";
    if (takesFocus) /** @type {HTMLElement | null} */ (area.querySelector(wanted))?.focus();
    takesFocus = false;
  });
  screen.append(area, round.isEnded ? "" : button(say("ここで終える", "End this round"), () => move("end"), { id: "finish" }));
  return screen;
}
