// A multiple-choice question: answer first, and then see what running each choice shows.
import { h, say } from "../../../trace/player/dom.js";
import { call, showResult } from "./engine.js";
import { address } from "./links.js";
import { asSent, sheetDraft } from "./questions.js";
import { recordSheet, recordTry } from "./record.js";
import { problemWithRemedies } from "./remedies.js";
import { keyView } from "./settings.js";
import { badge } from "./verdicts.js";
import { button, redraw, row } from "./widgets.js";

/**
 * @typedef {import("./questions.js").Own} Own
 * @typedef {{text: string, verdict: string, fills: Record<string, string>, evidence: {text: string, call: string | null}[]}} Choice
 * @typedef {object} ChooseResult
 * @property {string | null} answer
 * @property {Record<string, Choice>} choices
 * @property {string[]} survivors
 * @property {string[]} assumed
 * @property {string[]} conditions
 * @property {{call: string | null, results: Record<string, string>, failing: string[]} | null} parting
 * @property {import("./engine.js").Problem | null} problem
 * @property {import("./engine.js").Problem[]} warnings
 */

/** The item under which the answer to a multiple-choice question is recorded. */
export const CHOICE = "choice";

/** Ask which result is right, where only the prose can tell. @param {Own} own @param {NonNullable<ChooseResult["parting"]>} parting @param {() => void} again */
function partingView(own, { call: input, results, failing }, again) {
  const pick = (/** @type {string} */ result) => {
    own.change({ results: `${own.value.results}\n${input ?? ""} ⇒ ${result}`.trim() });
    again();
  };
  const rows = [...new Set(Object.values(results))].map((result) => {
    const labels = Object.keys(results).filter((label) => results[label] === result);
    return h("tr", {}, h("th", {}, labels.join(" ")), h("td", {}, h("code", {}, result)),
      h("td", {}, !failing.includes(labels[0]) && button(say("これが正しい", "This is right"), () => pick(result), { "data-result": result })));
  });
  return h("div", { id: "parting" },
    h("h3", {}, say(`問題文によれば、${input ?? "プログラム"} の正しい結果はどれですか。`, `By the question's text, which is the right result of ${input ?? "the program"}?`)),
    h("table", { class: "sides" }, rows));
}

/**
 * @param {ChooseResult} result
 * @param {Own} own
 * @param {() => void} again
 * @param {(fills: Record<string, string>) => void} [putIn] puts a choice into the blanks
 */
export function chooseView({ answer, choices, survivors, assumed, conditions, parting }, own, again, putIn) {
  const left = survivors.join(", ") || say("なし", "none");
  const lines = (/** @type {string} */ word, /** @type {string[]} */ texts) => texts.map((text) => h("li", {}, `${word}: ${text}`));
  const choiceView = (/** @type {[string, Choice]} */ [label, { text, verdict, evidence, fills }]) => {
    const hasBlanks = Object.keys(fills).length > 0;
    const input = evidence.find((finding) => finding.call)?.call ?? parting?.call ?? Object.values(choices).find((other) => other.evidence[0]?.call)?.evidence[0].call;
    const href = address("steps", { own: own.name.slice(4), choice: label, fields: { fills, ...(input && { call: input }) } });
    return h("div", { class: "choice", "data-choice": label },
      h("p", {}, h("b", {}, label), " ", badge(verdict), " ", h("code", {}, text)),
      evidence.map((finding) => h("p", { class: "faint" }, finding.text)),
      row(
        (hasBlanks || verdict === "fits") && h("a", { class: "button", href }, say(`${label} を 1 行ずつ見る`, `Step through ${label}`)),
        hasBlanks && putIn && button(say(`${label} を空欄に入れる`, `Put ${label} in the blanks`), () => putIn(fills))));
  };
  return [
    h("h2", { id: "chosen" }, answer ? say(`答え: ${answer}`, `Answer: ${answer}`) : say(`決められません（残る選択肢: ${left}）`, `Undecided (remaining choices: ${left})`)),
    parting && partingView(own, parting, again),
    !answer && !own.value.key && h("div", { id: "ask-key" },
      h("p", {}, say("公表された正解が分かれば、ほかの選択肢がどの入力で間違うかを調べられます。", "If you know the published answer, we can find an input on which each other choice fails.")), keyView(own, again)),
    h("ul", { class: "faint" }, lines(say("前提", "Assumed"), assumed), lines(say("条件", "Required"), conditions)),
    ...Object.entries(choices).map(choiceView),
  ];
}

/** @param {import("./questions.js").Question} question @param {Own} own @param {import("./content.js").Description} description */
export function choicesSheet({ id }, own, { choices = {} }) {
  const [sheet, outcome] = [sheetDraft(id), h("div", { id: "outcome", "aria-live": "polite" })];
  const picked = sheet.value.answers[CHOICE];
  const pick = (/** @type {string} */ label) => {
    sheet.set({ answers: { [CHOICE]: label }, checked: {} });
    redraw();
  };
  /** @param {ChooseResult} result */
  function explained(result) {
    // A choice that has been refuted is wrong, even if the others are still undecided.
    const isSure = result.answer || (!result.warnings.some((warning) => warning.remedies.some(({ setting }) => setting !== "tests")) && result.survivors.length && !result.survivors.includes(picked));
    const verdict = !isSure ? "undecided" : picked === result.answer ? "official" : "wrong";
    if (isSure && !sheet.value.checked[CHOICE]) {
      sheet.change({ checked: { [CHOICE]: picked } });
      recordTry(id, CHOICE, picked, verdict === "official");
      recordSheet(id, Number(verdict === "official"), 1);
    }
    return h("section", { class: "card" },
      h("p", { id: "picked" }, say(`あなたの解答: ${picked} `, `Your answer: ${picked} `), badge(verdict)),
      result.problem && problemWithRemedies(own, result.problem, redraw),
      result.warnings.map((warning) => problemWithRemedies(own, warning, redraw, { kind: "warning" })),
      chooseView(result, own, redraw));
  }
  if (picked) showResult(outcome, call("choose", { work: asSent(own.value) }), explained, (problem) => problemWithRemedies(own, problem, redraw));
  return h("div", {},
    h("section", { class: "card" },
      h("h2", {}, say("解答群から一つ選んでください", "Pick one of the choices")),
      Object.entries(choices).map(([label, text]) =>
        h("button", { id: `pick-${label}`, class: "pick", "aria-pressed": String(label === picked), click: () => pick(label) }, h("b", {}, label), " ", h("code", {}, text))),
      picked && row(button(say("解答を消して解き直す", "Clear my answer"), () => pick(""), { id: "afresh" }))),
    outcome);
}
