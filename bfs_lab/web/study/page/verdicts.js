// Show a judged answer: its verdict and its counterexample.
import { h, say } from "../../../trace/player/dom.js";
import { referenceView } from "../../../trace/player/listing.js";
import { boardRows } from "../../../trace/player/values.js";
import { paper } from "./content.js";
import { address } from "./links.js";
import { boardFigure, button, row } from "./widgets.js";

/**
 * @typedef {{name: string, value: string, board: number[][] | null}} Fact
 * @typedef {object} Counterexample
 * @property {string} [board]
 * @property {number} [line]
 * @property {string} [official]
 * @property {string} [candidate]
 * @property {number[][]} [cells]
 * @property {Record<string, string>} [code]
 * @property {Fact[]} [operands]
 * @property {Fact[]} [official_values]
 * @property {Fact[]} [candidate_values]
 * @typedef {{verdict: string, reason: string, counterexample: Counterexample | null, hint?: string, suggestion?: string}} Judgement
 */

/** Show a verdict with a symbol and a word, so that it does not rely on colour. @param {string} verdict */
export function badge(verdict) {
  /** @type {Record<string, string[]>} */
  const words = {
    official: ["good", say("○ 正解", "✓ Right")],
    equivalent: ["good", say("○ 同じ動作", "✓ Equivalent")],
    wrong: ["bad", say("× 不正解", "✗ Wrong")],
    unreadable: ["unsure", say("? 読めません", "? Unreadable")],
    unanswered: ["unsure", say("− 未解答", "− Unanswered")],
    untested: ["unsure", say("− 未確認", "− Untested")],
    fits: ["good", say("○ 合う", "✓ Fits")],
    refuted: ["bad", say("× 合わない", "✗ Does not fit")],
    "cannot-run": ["unsure", say("? 確かめられない", "? Cannot run")],
  };
  return h("b", { class: `badge ${words[verdict][0]}`, "data-verdict": verdict }, words[verdict][1]);
}

export function reference() {
  return referenceView(paper().reference.map(({ title, rows }) => [title, rows]));
}

/** @param {Counterexample} found */
function counterexampleView(found) {
  const { board, line, operands = [], code = {} } = found;
  const drawn = row(operands.map((fact) => fact.board && boardFigure(fact.board, fact.name, found.cells)));
  if (!board) return [drawn];
  const rows = boardRows(board);
  const plain = operands.filter((fact) => !fact.board).map((fact) => say(`${fact.name} は ${fact.value}`, `${fact.name}: ${fact.value}`));
  const side = (/** @type {string} */ name, /** @type {Fact[]} */ facts = [], effect = "") =>
    h("tr", {}, h("th", {}, name), h("td", {}, facts.map((fact) => h("code", {}, `【${fact.name}】 ${fact.value}`)), effect));
  return [
    h("div", { class: "beside" }, boardFigure(rows), h("p", {}, say(
      `この盤面（${rows.length ** 2} が空白マス）から探索すると、${line} 行目で解答例と動きが分かれます。`,
      `Starting from this board (${rows.length ** 2} is the empty cell), the two runs first differ at line ${line}.`,
    ))),
    Object.entries(code).map(([number, text]) => h("p", {}, h("code", {}, `${number}: ${text}`))),
    plain.length > 0 && h("p", {}, say(`このとき、${plain.join("、")}。`, `At that moment, ${plain.join(", ")}.`)),
    drawn,
    h("table", { class: "sides" },
      side(say("あなた", "Yours"), found.candidate_values, found.candidate),
      side(say("解答例", "IPA's"), found.official_values, found.official)),
  ].flat();
}

/**
 * @param {Judgement} judgement
 * @param {Record<string, string> | null} answers to step through, if they are the paper's blanks
 * @param {(text: string) => void} [retype] replaces the answer with the suggested spelling
 */
export function judgementView(judgement, answers, retype) {
  const { verdict, counterexample, hint, suggestion } = judgement;
  const [reason, ...caret] = judgement.reason.split("\n");
  const start = counterexample?.board;
  const steps = answers && start && address("steps", { program: "exam", start, answers });
  return h("div", { class: "judgement" },
    h("p", {}, badge(verdict), " ", reason),
    caret.length > 0 && h("pre", {}, caret.join("\n")),
    suggestion && retype && button(say(`${suggestion} に直す`, `Use ${suggestion}`), () => retype(suggestion)),
    counterexample && counterexampleView(counterexample),
    hint && h("p", { class: "hint" }, say("ヒント: ", "Hint: "), hint),
    steps && h("a", { class: "button", href: steps }, say("解答例と並べて 1 行ずつ見る", "Step through it beside IPA's answer")),
  );
}
