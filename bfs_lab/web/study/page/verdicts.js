// Show a judged answer: its verdict and its counterexample.
import { h, say } from "../../../trace/player/dom.js";
import { boardRows } from "../../../trace/player/values.js";
import { address } from "./links.js";
import { remedyView } from "./remedies.js";
import { boardFigure, button, redraw, row } from "./widgets.js";

/**
 * @typedef {{name: string, value: string, board: number[][] | null}} Fact
 * @typedef {object} Counterexample
 * @property {string} [input]
 * @property {string} [board]
 * @property {number} [line]
 * @property {string} [official]
 * @property {string} [candidate]
 * @property {number[][]} [cells]
 * @property {Record<string, string>} [code]
 * @property {Fact[]} [operands]
 * @property {Fact[]} [official_values]
 * @property {Fact[]} [candidate_values]
 * @typedef {{verdict: string, reason: string, counterexample: Counterexample | null, hint?: string, suggestion?: string, assumed?: string[], remedies?: import("./engine.js").Problem["remedies"]}} Judgement
 */

/** Show a verdict with a symbol and a word, so that it does not rely on colour. @param {string} verdict */
export function badge(verdict) {
  /** @type {Record<string, string[]>} */
  const words = {
    official: ["good", say("○ 正解", "✓ Right")],
    equivalent: ["good", say("○ 同じ動作", "✓ Equivalent")],
    wrong: ["bad", say("× 不正解", "✗ Wrong")],
    undecided: ["unsure", say("? 判定できません", "? Undecided")],
    unreadable: ["unsure", say("? 読めません", "? Unreadable")],
    unanswered: ["unsure", say("− 未解答", "− Unanswered")],
    untested: ["unsure", say("− 未確認", "− Untested")],
    fits: ["good", say("○ 合う", "✓ Fits")],
    refuted: ["bad", say("× 合わない", "✗ Does not fit")],
    "cannot-run": ["unsure", say("? 確かめられない", "? Cannot run")],
  };
  return h("b", { class: `badge ${words[verdict][0]}`, "data-verdict": verdict }, words[verdict][1]);
}

/** @param {string} verdict */
export function isRight(verdict) {
  return verdict === "official" || verdict === "equivalent";
}

/** @param {Counterexample} found */
function counterexampleView(found) {
  const { input, board, line, operands = [], code = {} } = found;
  const drawn = row(operands.map((fact) => fact.board && boardFigure(fact.board, fact.name, found.cells)));
  if (!found.code || !line) return [drawn];
  const plain = operands.filter((fact) => !fact.board).map((fact) => say(`${fact.name} は ${fact.value}`, `${fact.name} is ${fact.value}`));
  const valueOf = (/** @type {Fact} */ fact) => h("div", {}, say(`【${fact.name}】の値は `, `【${fact.name}】 has the value `), h("code", {}, fact.value));
  const side = (/** @type {string} */ name, /** @type {Fact[]} */ facts = [], effect = "") => h("tr", {}, h("th", {}, name), h("td", {}, facts.map(valueOf), effect));
  const rows = boardRows(board ?? "");
  const run = input ? h("code", {}, input) : say("プログラム", "the program");
  return [
    board
      ? h("div", { class: "beside" }, boardFigure(rows), h("p", {}, say(
        `この盤面（${rows.length ** 2} が空白マス）から探索すると、${line} 行目で正解と動きが分かれます。`,
        `Starting from this board (${rows.length ** 2} is the empty cell), the two runs first differ at line ${line}.`)))
      : h("p", {}, say("", "Running "), run, say(` を実行すると、${line} 行目で正解と動きが分かれます。`, `, the two runs first differ at line ${line}.`)),
    Object.entries(code).map(([number, text]) => h("p", {}, h("code", {}, `${number}: ${text}`))),
    plain.length > 0 && h("p", {}, say(`このとき、${plain.join("、")}。`, `At that moment, ${plain.join(", ")}.`)),
    drawn,
    h("table", { class: "sides" },
      side(say("あなた", "Yours"), found.candidate_values, found.candidate),
      side(say("正解", "The key"), found.official_values, found.official)),
  ].flat();
}

/**
 * @param {Judgement} judgement
 * @param {object} context
 * @param {import("./questions.js").Question} [context.question]
 * @param {Record<string, string>} [context.answers] to step through, if they are for the question's own blanks
 * @param {(text: string) => void} [context.retype] replaces the answer with the suggested spelling
 */
export function judgementView(judgement, { question, answers, retype }) {
  const { verdict, counterexample, hint, suggestion, assumed = [], remedies = [] } = judgement;
  const [reason, ...caret] = judgement.reason.split("\n");
  const [start, own] = [counterexample?.board, question?.own];
  // An answer that cannot be compiled has no run to step through.
  const steps = answers && counterexample?.code && !caret.length && address("steps", start ? { program: "exam", start, answers } : { question: question?.id, answers });
  return h("div", { class: "judgement" },
    h("p", {}, badge(verdict), " ", reason),
    caret.length > 0 && h("pre", { tabindex: 0 }, caret.join("\n")),
    suggestion && retype && button(say(`${suggestion} に直す`, `Use ${suggestion}`), () => retype(suggestion)),
    own && h("div", { class: "remedies" }, remedies.flatMap((remedy) => remedyView(own, remedy, redraw))),
    counterexample && counterexampleView(counterexample),
    hint && h("p", { class: "hint" }, say("ヒント: ", "Hint: "), hint.replaceAll("`", "")),
    verdict !== "official" && assumed.length > 0 && h("p", { class: "faint" }, say("入力の前提: ", "Inputs assumed: "), assumed.join(say("、", ", "))),
    steps && h("a", { class: "button", href: steps }, say("正解と並べて 1 行ずつ見る", "Step through it beside the key")),
  );
}
