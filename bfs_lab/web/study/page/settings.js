// The settings of the user's own question. Those that are set stay on the screen, where they can be changed.
import { h, say } from "../../../trace/player/dom.js";
import { content } from "./content.js";
import { codeField, namesIn } from "./fields.js";
import { button, folded, labelled, row, select } from "./widgets.js";

/**
 * @typedef {import("./questions.js").Own} Own
 * @typedef {"values" | "definitions" | "records" | "tests" | "readings" | "results" | "harmless" | "cases" | "allowed"} ListName a field with one entry per line
 */

/** @returns {Record<ListName, string[]>} each list's name and an example */
export function lists() {
  return {
    values: [say("本文にある値", "Values given in the question"), "N = 5"],
    definitions: [say("本文で説明された関数や言い回し", "Functions and phrases that the question defines"), "Xの左の子 = X.left"],
    records: [say("メンバ変数だけのクラス", "Classes that have only member variables"), "ListElement(val, next)"],
    tests: [say("正解が満たすはずの例", "Examples that the right choice must satisfy"), "gcd(12, 18) = 6"],
    cases: [say("問題の条件に合う呼出し", "Calls that the question allows"), "gcd(12, 0)"],
    allowed: [say("入力の条件", "Conditions on the input"), "n ≧ 1"],
    readings: [say("選んだ読み方", "The readings that you picked"), ""],
    results: [say("正しいとした結果", "The results that you called right"), ""],
    harmless: [say("結果を変えないとした文の番号", "The numbers of the sentences that change nothing"), ""],
  };
}

/** @param {Own} own @param {string} name @param {() => void} again */
export function classChoice(own, name, again) {
  /** @type {Record<string, string>} */
  const japanese = {
    queue: "キュー", stack: "スタック", list: "リスト",
    "priority-queue": "優先度付きキュー（小さい順）", "max-priority-queue": "優先度付きキュー（大きい順）",
  };
  const kinds = [["", "…"], ...content.containers.map((kind) => [kind, say(japanese[kind] ?? kind, kind)])];
  return labelled(say(`クラス ${name} の種類`, `The class ${name} is a`), select(kinds, own.value.classes[name] ?? "", (kind) => {
    own.change({ classes: { ...own.value.classes, [name]: kind } });
    again();
  }));
}

/** Ask for the key. Once it is given, it is shown only on request. @param {Own} own @param {() => void} again */
export function keyView(own, again) {
  const name = say("正解（解答群の記号か、「ア 式」を 1 行に一つ）", "The key: a choice's label, or one line such as ア x ＋ 1 for each blank");
  const field = codeField("textarea", own.value.key, () => [], { changed: (key) => own.change({ key }) });
  const entry = h("div", { class: "line entry key" }, labelled(name, field), button(say("使う", "Use it"), again));
  return own.value.key.trim() ? folded(say("正解は登録済みです（開くと見えます）", "The key is stored (open this to see it)"), entry) : entry;
}

/** @param {Own} own @param {() => void} again repeats the action with the changed settings */
export function settingsView(own, again) {
  const work = own.value;
  const fromText = ["", say("本文から判断", "As the text says")];
  const choice = (/** @type {"base" | "division"} */ name, /** @type {string} */ label, /** @type {string[][]} */ options) =>
    labelled(label, select([fromText, ...options], work[name], (value) => {
      own.change({ [name]: value });
      again();
    }));
  /** Each setting's field, and whether it is set. @type {[HTMLElement, unknown][]} */
  const fields = [
    [choice("base", say("配列の要素番号", "Arrays start at"), [["0", say("0 から", "0")], ["1", say("1 から", "1")]]), work.base],
    [choice("division", say("整数の ÷", "÷ of two integers gives"), [["integer", say("商（整数）", "the quotient")], ["real", say("実数", "a real number")]]), work.division],
  ];
  for (const name of Object.keys(work.classes)) fields.push([classChoice(own, name, again), true]);
  for (const [name, [label, hint]] of Object.entries(lists())) {
    const text = work[/** @type {ListName} */ (name)];
    const field = codeField("textarea", text, () => namesIn(work.text), { id: name, hint, changed: (typed) => own.change({ [name]: typed }) });
    field.rows = text.split("\n").length;
    if (text || hint) fields.push([labelled(label, field), text.trim()]);
  }
  const [inForce, others] = [true, false].map((isSet) => fields.filter(([, value]) => Boolean(value) === isSet).map(([field]) => field));
  const clear = () => {
    own.set({ ...own.value, ...Object.fromEntries(Object.keys(lists()).map((name) => [name, ""])), base: "", division: "", classes: {} }, true);
    again();
  };
  const apply = () => button(say("この設定を使う", "Use these settings"), again, { class: "apply" });
  return h("div", { id: "settings" },
    inForce.length > 0 && h("div", { id: "in-force" },
      h("h3", {}, say("この問題の設定（本文より優先します）", "This question's settings, which override its text")),
      inForce,
      row(apply(), button(say("設定を外す", "Clear these settings"), clear, { id: "unset" }))),
    folded(say("設定を加える（1 行に一つ）", "Add a setting (one entry on each line)"), others, row(apply())),
    keyView(own, again));
}
