// Show a question's statement and its program, and explain the notation.
import { h, say } from "../../../trace/player/dom.js";
import { codeRow, referenceView } from "../../../trace/player/listing.js";
import { namesIn } from "./fields.js";
import { folded } from "./widgets.js";

/** @typedef {import("./content.js").Description} Description */

/** List the names that an answer may need. @param {Description} description */
export function namesFor({ figure, reference }) {
  const methods = reference.flatMap((table) => table.rows.map(([name]) => name.match(/\w+(?=\()/)?.[0]));
  return namesIn([...Object.values(figure), ...methods].join("\n").replace(/【[^】]*】/g, " "));
}

/** @param {Description} description */
export function referenceFor({ reference }) {
  return reference.length > 0 && referenceView(reference.map(({ title, rows }) => [title, rows]));
}

/** @param {[number | string, string][]} lines */
export function listingView(lines) {
  return h("div", { class: "code" }, lines.map(([number, text]) => codeRow(Number(number), text)));
}

export function notationView() {
  const rows = [
    ["x ← y", say("x に y の値を入れる", "Stores the value of y in x")],
    ["a[i]、aの要素数", say("配列 a の i 番目の要素と、要素の個数", "Element i of the array a, and the number of its elements")],
    ["{1, 2}、未定義", say("配列の値と、値がまだないこと", "An array, and the lack of a value")],
    ["x ÷ y の商、x mod y", say("整数の割り算の商と余り", "The quotient and the remainder of a whole-number division")],
    ["＝ ≠ ＜ ≦ and or not", say("比較と、かつ・または・否定", "Comparisons and logic. 「x が y と等しい」 means x ＝ y.")],
    ["for (i を 1 から n まで 1 ずつ増やす)", say("i を 1、2、…、n として繰り返す", "Repeats with i = 1, 2, …, n. 減らす counts down.")],
    ["○整数型: f(整数型: n)", say("整数 n を受け取り、整数を返す関数 f", "A function f that takes an integer n and returns an integer. 論理型 is Boolean, 文字列型 a string, の配列 an array, and 大域 global.")],
    ["p.next", say("インスタンス p のメンバ変数 next", "The member next of the instance p")],
  ];
  return h("div", { class: "reference" }, folded(say("擬似言語の書き方", "How to write the pseudocode"),
    h("p", {}, say("記号は、半角の + - * / % < <= != == でも書けます。", "You may also type the signs as + - * / % < <= != ==.")),
    h("dl", {}, rows.flatMap(([form, meaning]) => [h("dt", {}, form), h("dd", {}, meaning)]))));
}
