// Settings for what a question states in its text, and the buttons and fields that fix an error.
import { h, say } from "../../../trace/player/dom.js";
import { content } from "./content.js";
import { codeField, namesIn } from "./fields.js";
import { replaceWork, save, state } from "./store.js";
import { button, labelled, row, select } from "./widgets.js";

/** @typedef {"values" | "definitions" | "records" | "tests"} ListName a field with one entry per line */

/** The step limit is lower than the command's, so that a phone stops an endless program within seconds. */
const LIMITS = { max_steps: 1_000_000, max_depth: 2_000, max_array: 1_000_000 };
const CEILINGS = { max_steps: 1_000_000_000, max_depth: 10_000, max_array: 10_000_000 };

/** The numbers of the sentences that the user called harmless, by the question's text. @type {Map<string, number[]>} */
const harmless = new Map();

/** @param {import("./store.js").Work} work */
export function withLimits(work) {
  return { ...work, max_steps: work.max_steps || LIMITS.max_steps, harmless: harmless.get(work.text) ?? [] };
}

export function workNames() {
  return namesIn(state.any.text);
}

/** @param {Partial<import("./store.js").Work>} fields */
export function change(fields) {
  Object.assign(state.any, fields);
  save();
}

const divisions = () => [["integer", say("÷ は商（整数）", "÷ gives the quotient")], ["real", say("÷ は実数", "÷ gives a real number")]];

function kinds() {
  /** @type {Record<string, string>} */
  const japanese = {
    queue: "キュー", stack: "スタック", list: "リスト",
    "priority-queue": "優先度付きキュー（小さい順）", "max-priority-queue": "優先度付きキュー（大きい順）",
  };
  return [["", "…"], ...content.containers.map((kind) => [kind, say(japanese[kind] ?? kind, kind)])];
}

/** @param {string} name @param {() => void} then */
function classChoice(name, then) {
  return labelled(say(`クラス ${name} の種類`, `The class ${name} is a`), select(kinds(), state.any.classes[name] ?? "", (kind) => {
    change({ classes: { ...state.any.classes, [name]: kind } });
    then();
  }));
}

export function settingsView() {
  const work = state.any;
  const fromText = ["", say("本文から判断", "As the text says")];
  const list = (/** @type {ListName} */ name, /** @type {string} */ label, /** @type {string} */ hint) =>
    labelled(label, codeField("textarea", work[name], workNames, { id: name, hint, changed: (text) => change({ [name]: text }) }));
  return [
    row(
      labelled(say("配列の要素番号", "Arrays start at"), select([fromText, ["0", say("0 から", "0")], ["1", say("1 から", "1")]], work.base, (base) => change({ base }))),
      labelled(say("割り算", "Division"), select([fromText, ...divisions()], work.division, (division) => change({ division }))),
      Object.keys(work.classes).map((name) => classChoice(name, () => {}))),
    list("values", say("本文にある値（1 行に一つ）", "Values given in the question (one per line)"), "N = 5"),
    list("definitions", say("本文で説明された関数や言い回し", "Functions and phrases that the question defines"), "Xの左の子 = X.left"),
    list("records", say("メンバ変数だけのクラス", "Classes that have only member variables"), "ListElement(val, next)"),
    list("tests", say("正解が満たすはずの例", "Examples that the right choice must satisfy"), "gcd(12, 18) = 6"),
    labelled(say("公表された正解の記号", "The published answer"), codeField("input", work.key, () => [], { id: "key", changed: (key) => change({ key }) })),
  ];
}

/** List the user's settings beside a result, because they override the question's text. @param {() => void} again */
export function activeSettingsView(again) {
  const { base, division, values, definitions, records, readings, classes } = state.any;
  const settings = [
    base && say(`配列の要素番号は ${base} から`, `arrays start at ${base}`),
    divisions().find(([name]) => name === division)?.[1],
    ...[values, definitions, records, readings].flatMap((list) => list.split("\n")),
    ...Object.entries(classes).map(([name, kind]) => kind && `${name} = ${kind}`),
  ].filter((setting) => setting?.trim());
  const drop = () => {
    replaceWork("any", { ...state.any, base: "", division: "", values: "", definitions: "", records: "", readings: "", classes: {} });
    again();
  };
  return settings.length > 0 && h("div", { id: "in-force", class: "line" },
    h("span", { class: "faint" }, say("あなたの設定: ", "Your settings: "), settings.join(" / ")),
    button(say("設定を外す", "Clear these settings"), drop));
}

/**
 * @param {import("./engine.js").Problem["remedies"][number]} remedy
 * @param {() => void} again repeats what failed
 * @param {(id: string, text?: string) => void} focus moves the cursor to a field of the screen
 */
export function remedyView({ setting, value, label }, again, focus) {
  const set = (/** @type {string} */ text, /** @type {Partial<import("./store.js").Work>} */ fields) => button(text, () => {
    change(fields);
    again();
  }, { "data-remedy": setting });

  /** @param {ListName} list @param {string} label @param {string} start what the entry begins with @param {string} hint */
  function entry(list, label, start, hint = "") {
    const add = () => {
      if (!field.value.trim()) return field.focus();
      change({ [list]: `${state.any[list]}\n${start}${field.value}`.trim() });
      again();
    };
    /** @type {HTMLInputElement} */
    const field = codeField("input", "", workNames, { changed() {}, entered: add, hint });
    return h("div", { class: "line entry", "data-remedy": setting }, labelled(label, field), button(say("使う", "Use it"), add));
  }

  if (setting === "max_steps" || setting === "max_depth" || setting === "max_array") {
    const now = state.any[setting] || LIMITS[setting];
    const limit = Math.min(now * 10, CEILINGS[setting]);
    const shown = limit.toLocaleString("en");
    const doubt = say("無限ループや、終わらない再帰かもしれません。「1 行ずつ見る」で確かめられます。", "This may be an endless loop or recursion. Use Step through to check.");
    return [
      setting !== "max_array" && h("p", {}, doubt),
      limit > now && set(say(`上限を ${shown} にして実行する`, `Run with a limit of ${shown}`), { [setting]: limit }),
    ];
  }
  const [name, pattern] = [String(value ?? ""), String(value).replace(/=…$/, "")];
  /** @type {Record<string, () => import("./widgets.js").Child>} */
  const views = {
    base: () => set(say(`配列の要素番号を ${name} から数える`, `Count elements from ${name}`), { base: name }),
    readings: () => set(label ?? name, { readings: `${state.any.readings}\n${name}`.trim() }),
    harmless: () => button(say("この文は結果を変えない", "This sentence changes nothing"), () => {
      harmless.set(state.any.text, [...harmless.get(state.any.text) ?? [], Number(value)]);
      again();
    }, { "data-remedy": setting }),
    values: () => entry("values", say(`本文にある ${name} の値`, `The value that the question gives for ${name}`), `${name} = `),
    define: () => entry("definitions", say(`「${pattern}」の意味を式で`, `What ${pattern} means, as an expression`), `${pattern} = `),
    classes: () => classChoice(name, again),
    records: () => entry("records", say(`または、${name} のメンバ変数`, `Or the members of ${name}`), "", `${name}(val, next)`),
    tests: () => entry("tests", say("正解が満たすはずの例", "An example that the right choice must satisfy"), "", "f(12, 18) = 6"),
    question: () => entry("tests", say("問われている式", "The expression that the question asks about"), "", `f(3) = ${name}`),
    fills: () => button(say(`空欄 ${name} を埋める`, `Fill blank ${name}`), () => focus(`fill-${name}`), { "data-remedy": setting }),
    call: () => button(say(`${name || "関数"} を呼び出す`, `Call ${name || "a function"}`), () => focus("call", name), { "data-remedy": setting }),
  };
  return views[setting]?.();
}
