// Show a problem with the user's own question, and the buttons and fields that would fix it.
import { h, say } from "../../../trace/player/dom.js";
import { faultView } from "./engine.js";
import { codeField, namesIn } from "./fields.js";
import { asSent } from "./questions.js";
import { classChoice, lists } from "./settings.js";
import { button, labelled } from "./widgets.js";

/**
 * @typedef {import("./questions.js").Own} Own
 * @typedef {import("./engine.js").Problem} Problem
 * @typedef {object} Editor what only the screen with the text can do
 * @property {(fault: import("./engine.js").Fault) => void} goTo
 * @property {(id: string, text?: string) => void} focus moves the cursor to one of its fields
 * @property {boolean} hasLimits whether the action obeys the user's limits
 */

const LIMITS = { max_steps: 0, max_depth: 2_000, max_array: 1_000_000 };
const CEILINGS = { max_steps: 1_000_000_000, max_depth: 10_000, max_array: 10_000_000 };

/** Name the field that an error is in, when it is not in the pasted text. @param {string} source */
function sourceName(source) {
  const { values, definitions, records } = lists();
  /** @type {Record<string, string>} */
  const names = { "<call>": say("呼出し", "The call"), "<values>": values[0], "<define>": definitions[0], "<records>": records[0] };
  return `${names[source] ?? source}:`;
}

/** @param {Own} own @param {Problem} problem @param {() => void} again @param {{kind?: string, editor?: Editor}} options */
export function problemWithRemedies(own, { faults, remedies }, again, { kind = "problem", editor } = {}) {
  const place = (/** @type {import("./engine.js").Fault} */ fault) => {
    const line = say(`${fault.line} 行目`, `Line ${fault.line}`);
    return fault.source !== "" ? fault.source && h("b", {}, sourceName(fault.source)) : editor ? button(line, () => editor.goTo(fault)) : h("b", {}, `${line}:`);
  };
  return h("div", { class: kind },
    faults.flatMap((fault) => faultView(fault, place(fault))),
    h("div", { class: "remedies" }, remedies.flatMap((remedy) => remedyView(own, remedy, again, editor))));
}

/** @param {Own} own @param {Problem["remedies"][number]} remedy @param {() => void} again repeats what failed @param {Editor} [editor] */
export function remedyView(own, { setting, value, label }, again, editor) {
  const set = (/** @type {string} */ text, /** @type {() => Partial<import("./shapes.js").Work>} */ fields) => button(text, () => {
    own.change(fields());
    again();
  }, { "data-remedy": setting });
  const withLine = (/** @type {import("./settings.js").ListName | "key" | "call"} */ list, /** @type {string} */ line) => ({ [list]: `${own.value[list]}\n${line}`.trim() });

  /** @param {Parameters<typeof withLine>[0]} list @param {string} label @param {string} subject what the entry gives a value to @param {string} hint */
  function entry(list, label, subject, hint = "") {
    const add = () => {
      if (!field.value.trim()) return field.focus();
      // People often type the whole equation, although only its right side is asked for.
      const [name, typed] = [subject.split("(")[0], field.value.normalize("NFKC").trim()];
      const left = typed.match(/^([^=←]+)[=←](?!=)/)?.[1].replace(/\s/g, "");
      const isWhole = left && (left === subject.replace(/\s/g, "") || (subject.includes("(") && left.startsWith(`${name}(`) && left.endsWith(")") && /\([A-Za-z_,]*\)$/.test(left)));
      own.change(withLine(list, subject && !isWhole ? `${subject} = ${field.value}` : field.value));
      again();
    };
    /** @type {HTMLInputElement} */
    const field = codeField("input", "", () => namesIn(`${subject} ${own.value.text}`), { changed() {}, entered: add, hint });
    return h("div", { class: "line entry", "data-remedy": setting }, labelled(label, field), button(say("使う", "Use it"), add));
  }

  if (setting === "max_steps" || setting === "max_depth" || setting === "max_array") {
    if (!editor?.hasLimits) return [];
    const now = asSent(own.value)[setting] || LIMITS[setting];
    const limit = Math.min(now * 10, CEILINGS[setting]);
    const shown = limit.toLocaleString("en");
    const doubt = say("無限ループや、終わらない再帰かもしれません。「1 行ずつ見る」で確かめられます。", "This may be an endless loop or recursion. Use Step through to check.");
    return [
      setting !== "max_array" && h("p", {}, doubt),
      limit > now && set(say(`上限を ${shown} にして実行する`, `Run with a limit of ${shown}`), () => ({ [setting]: limit })),
    ];
  }
  const [name, pattern] = [String(value ?? ""), String(value).replace(/=…$/, "")];
  /** @type {Record<string, () => import("./widgets.js").Child>} */
  const views = {
    base: () => set(say(`配列の要素番号を ${name} から数える`, `Count elements from ${name}`), () => ({ base: name })),
    readings: () => set(label ?? name, () => withLine("readings", name)),
    harmless: () => set(say("この文は結果を変えない", "This sentence changes nothing"), () => withLine("harmless", name)),
    values: () => entry("values", say(`本文にある ${name} の値`, `The value that the question gives for ${name}`), name),
    define: () => entry("definitions", say(`「${pattern}」の意味を式で`, `What ${pattern} means, as an expression`), pattern),
    classes: () => classChoice(own, name, again),
    records: () => entry("records", say(`または、${name} のメンバ変数`, `Or the members of ${name}`), "", `${name}(val, next)`),
    tests: () => entry("tests", say("正解が満たすはずの例", "An example that the right choice must satisfy"), "", "f(12, 18) = 6"),
    question: () => entry("tests", say("問われている式", "The expression that the question asks about"), "", `f(3) = ${name}`),
    case: () => set(say("この入力は許される", "This input is allowed"), () => withLine("cases", name)),
    allowed: () => (name
      ? set(say(`許されない（${name} とする）`, `It is not: require ${name}`), () => withLine("allowed", name))
      : entry("allowed", say("許されないなら、入力の条件", "If it is not, the condition on the input"), "", "n ≧ 1")),
    fills: () => (editor
      ? button(say(`空欄 ${name} を埋める`, `Fill blank ${name}`), () => editor.focus(`fill-${name}`), { "data-remedy": setting })
      : entry("key", say(`空欄 ${name} の正解`, `The key's answer to ${name}`), name)),
    call: () => (editor
      ? button(say(`${name || "関数"} を呼び出す`, `Call ${name || "a function"}`), () => editor.focus("call", name), { "data-remedy": setting })
      : entry("call", say("呼出しの例", "An example call"), "", name || "f(3)")),
  };
  return views[setting]?.();
}
