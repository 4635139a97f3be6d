// The screen of any question: its statement, its program with fields in the blanks, and an answer sheet.
import { fill, h, say } from "../../../trace/player/dom.js";
import { codeRow } from "../../../trace/player/listing.js";
import { Blank } from "./blank.js";
import { choicesSheet } from "./choices.js";
import { call, problemView, showResult } from "./engine.js";
import { all } from "./events.js";
import { figure2 } from "./figure2.js";
import { address, shareButton } from "./links.js";
import { levelText } from "./list.js";
import { practiceButton } from "./practice_start.js";
import { described, questionWithId, sheetDraft } from "./questions.js";
import { recordSheet, recordTry } from "./record.js";
import { problemWithRemedies } from "./remedies.js";
import { keyView, settingsView } from "./settings.js";
import { notationView, referenceFor } from "./statement.js";
import { badge, isRight, judgementView } from "./verdicts.js";
import { button, folded, prose, redraw, row } from "./widgets.js";

/**
 * @typedef {import("./questions.js").Question} Question
 * @typedef {import("./content.js").Description} Description
 */

const READING_MS = 1000; // someone who stays this long on a question gets its key run in advance

/** @param {Question} question @param {Description} description @param {Map<string, Blank>} blanks */
function figureView(question, description, blanks) {
  const rows = Object.entries(description.figure).map(([number, text]) => {
    const line = codeRow(Number(number), text, (label) => blanks.get(label)?.inFigure() ?? h("mark", {}, `【${label}】`));
    if (number in description.python) line.append(h("code", {}, description.python[number].trim()));
    return line;
  });
  const code = h("div", { class: "code" }, rows);
  const python = Object.keys(description.python).length > 0 && h("label", {}, h("input", { type: "checkbox", change: () => code.classList.toggle("python") }), "Python");
  const title = question.id === "exam" ? say("図7 プログラム", "Figure 7: the program") : say("プログラム", "The program");
  return h("section", { class: "card figure" }, h("div", { class: "line spread" }, h("h2", {}, title), python), code, referenceFor(description), notationView());
}

/** Make the blanks, and the sheet on which they are marked. @param {Question} question @param {Description} description */
function blanksSheet(question, description) {
  const [sheet, total] = [sheetDraft(question.id), h("div", { id: "total", "aria-live": "polite" })];
  const blanks = new Map(description.blanks.map((facts) => [facts.label, new Blank(question, description, facts, () => mark(false))]));

  /** @param {boolean} scrolls true for the button, and false for Enter in a field */
  async function mark(scrolls) {
    const before = sheet.value.checked;
    sheet.change({ checked: Object.fromEntries([...blanks.values()].filter((blank) => blank.text.trim()).map((blank) => [blank.label, blank.text])) });
    await showVerdicts(before);
    if (!Object.keys(sheet.value.checked).length) fill(total, h("p", {}, say("空欄を一つ以上埋めてください。", "Fill in at least one blank.")));
    if (scrolls) total.scrollIntoView({ block: "nearest" });
  }

  /** @param {Record<string, string>} [before] what had been marked, if the user has just asked for marks */
  async function showVerdicts(before) {
    const answers = Object.fromEntries(Object.entries(sheet.value.checked).filter(([label]) => blanks.has(label)));
    const count = Object.keys(answers).length;
    if (!count) return fill(total);
    const pending = call("check", { question: question.named, answers }).then((result) => {
      for (const [label, { verdict }] of before ? Object.entries(result.answers) : []) {
        // An answer that has stood on the sheet since an earlier day shows nothing new.
        const isNew = before?.[label] !== answers[label] || !all("try").some((event) => event.question === question.id && event.item === label);
        if (isNew && (isRight(verdict) || verdict === "wrong")) recordTry(question.id, label, answers[label], isRight(verdict), Boolean(blanks.get(label)?.help.length));
      }
      if (before) recordSheet(question.id, result.score, count);
      return result;
    });
    await showResult(total, pending, (result) => {
      const current = [...blanks.values()].filter((blank) => answers[blank.label] === blank.text);
      for (const blank of current) blank.show(result.answers[blank.label]);
      const jumps = current.map((blank) =>
        h("button", { class: "flag", click: () => blank.card.scrollIntoView() }, blank.label, " ", badge(result.answers[blank.label].verdict)));
      return current.length === count && [
        h("h2", {}, say(`${count} 問中 ${result.score} 問正解`, `${result.score} of ${count} right`)),
        row(jumps),
        result.together && h("div", { class: "card" }, h("h3", {}, say("全部をまとめて入れると", "All together")), judgementView(result.together, { question, answers })),
      ];
    });
  }

  const clear = () => {
    sheet.set({ answers: {}, checked: {} }, true);
    redraw();
  };
  const share = !question.own && shareButton(question.id === "exam" ? "exam" : `q/${encodeURIComponent(question.id)}`, () => ({ answers: sheet.value.answers }));
  const wholeRun = question.id !== "exam" && h("a", { id: "whole-run", class: "button", href: address("steps", { question: question.id }), click: () => blanks.forEach((blank) => blank.lookUp()) },
    say("動きを 1 行ずつ見る（答えが見えます）", "Step through the program (shows the answers)"));
  const views = [
    row(button(say("採点する", "Mark my answers"), () => mark(true), { id: "mark", class: "main" }), share, button(say("白紙にする", "Clear"), clear, { id: "afresh" })),
    sheet.earlierView(({ answers }) => Object.entries(answers).filter(([, text]) => text).map((pair) => pair.join(" ")).join(" / ")),
    total,
    ...[...blanks.values()].map((blank) => blank.card),
    button(say("採点する", "Mark my answers"), () => mark(true), { class: "main" }),
    h("section", { class: "card" }, h("h2", {}, say("もっと学ぶ", "Learn more")), row(wholeRun), practiceButton(question), question.id === "exam" && figure2()),
  ];
  showVerdicts();
  return { blanks, views, retyped: () => fill(total) };
}

/** @param {Question} question @param {Description} description */
function questionView(question, description) {
  const { own } = question;
  const hasChoices = Object.keys(description.choices ?? {}).length > 0;
  const sheet = !hasChoices && (!own || own.value.key.trim()) ? blanksSheet(question, description) : undefined;
  const [needs, overview] = [h("div", { id: "needs" }), description.commentary[""]];
  const prepare = () => showResult(needs, call("prepare", { question: question.named }), () => null,
    (problem) => (own ? problemWithRemedies(own, problem, redraw) : problemView(problem)));
  if (sheet && own) prepare();
  else if (sheet && question.id !== "exam") setTimeout(() => needs.isConnected && prepare(), READING_MS);
  const noKey = own && !sheet && !hasChoices && h("section", { class: "card" }, description.blanks.length
    ? [h("p", {}, say("正解を入れると、あなたの解答を動かして採点できます。入れた正解は隠しておきます。", "Give the key, and your answers can be marked by running them. The key then stays hidden.")), keyView(own, redraw)]
    : h("p", {}, say("空欄も解答群もないプログラムです。「編集・実行」から動かせます。", "This program has no blanks and no choices. Use Edit and run to run it.")));
  const screen = h("div", { class: "two", retyped: sheet?.retyped },
    h("div", {},
      h("h1", {}, question.title),
      h("div", { class: "line spread" },
        h("span", { class: "faint" }, [question.topic, levelText(description.level)].filter(Boolean).join(" · ")),
        own && h("a", { id: "edit", class: "button", href: `#/any/${question.id.slice(4)}` }, say("編集・実行", "Edit and run"))),
      (description.statement || overview) && h("section", { class: "card statement" }, prose(description.statement), overview && folded(say("考え方", "How it works"), prose(overview.text))),
      sheet && h("p", {}, say("空欄に入る字句を、擬似言語で書いてください。書き方が違っても、同じ動作なら正解です。", "Write what goes in each blank, in the pseudocode. Any answer that behaves like the key's is right.")),
      figureView(question, description, sheet?.blanks ?? new Map())),
    h("div", { class: "sheet" }, needs, noKey, own && hasChoices && choicesSheet(question, own, description), sheet?.views,
      own && !noKey && h("section", { class: "card" }, settingsView(own, redraw))));
  for (const blank of sheet?.blanks.values() ?? []) blank.showText();
  return screen;
}

/** @param {string} id */
export function questionScreen(id) {
  const question = questionWithId(id);
  if (!question) return h("div", { class: "narrow" }, h("p", {}, say("この問題は、この端末のこのアプリにはありません。", "This copy of the app does not have that question.")), h("a", { class: "button", href: "#/" }, say("問題の一覧へ", "See all questions")));
  if (question.description) return questionView(question, question.description);
  const [area, own] = [h("div", {}, h("h1", {}, question.title)), /** @type {import("./questions.js").Own} */ (question.own)];
  showResult(area, described(question), (description) => questionView(question, description), (problem) => h("div", { class: "narrow" },
    h("h1", {}, question.title), problemWithRemedies(own, problem, redraw), settingsView(own, redraw),
    h("a", { id: "edit", class: "button", href: `#/any/${id.slice(4)}` }, say("編集・実行", "Edit and run"))));
  return area;
}
