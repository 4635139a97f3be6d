// Store the user's input and history in the browser. SHAPE defines format 1, which the export file also uses.
import { say } from "../../../trace/player/dom.js";
import { notify } from "./widgets.js";

const FORMAT = 1;
const KEY = "bfs-lab";

/** @type {Record<string, string>} */
const TEXTS = { "*": "" };
const EXAM = { answers: TEXTS, checked: TEXTS };
const ANY = {
  text: "", call: "", fills: TEXTS, base: "", division: "", values: "", definitions: "", classes: TEXTS,
  records: "", readings: "", tests: "", key: "", max_steps: 0, max_depth: 0, max_array: 0,
};
const SHAPE = {
  lang: "",
  exam: EXAM,
  any: ANY,
  shelf: { exam: [EXAM], any: [ANY] }, // work that a link, an example or an import replaced
  practice: { count: 0, minutes: 0, misses: [""] },
  round: { records: [{ key: "", right: false, tries: 0, hints: 0 }], position: 0, began: 0, deadline: 0, typed: "" },
  history: [{ at: 0, kind: "", score: 0, count: 0, seconds: 0 }],
  puzzles: { sliding: [""], hexagram: [""], knight: [""] },
};

/** @typedef {typeof ANY} Work */

/** Convert stored, linked or imported data to that shape. @type {<T>(shape: T, value: any) => T} */
const shaped = coerced;

/** @param {any} shape @param {any} value @returns {any} */
function coerced(shape, value) {
  if (Array.isArray(shape)) return Array.isArray(value) ? value.map((item) => coerced(shape[0], item)) : [];
  if (typeof shape !== "object") return typeof value === typeof shape ? value : shape;
  const fields = value && typeof value === "object" ? value : {};
  const names = Object.keys("*" in shape ? fields : shape);
  return Object.fromEntries(names.map((name) => [name, coerced(shape["*"] ?? shape[name], fields[name])]));
}

/** @param {string} text */
function parsed(text) {
  const stored = JSON.parse(text);
  if (stored?.app !== KEY || stored.format !== FORMAT) throw new RangeError("another format");
  return shaped(SHAPE, stored);
}

export const state = shaped(SHAPE, {});
let [canSave, hasWarned] = [true, false];

/** Load the state. Unreadable data may come from a newer release, so it is never overwritten. */
export function load() {
  try {
    const text = localStorage.getItem(KEY);
    if (text) Object.assign(state, parsed(text));
  } catch {
    canSave = false;
  }
}

export function exportedText() {
  return JSON.stringify({ app: KEY, format: FORMAT, ...state });
}

export function save() {
  try {
    if (!canSave) throw new RangeError("no storage");
    localStorage.setItem(KEY, exportedText());
    hasWarned = false;
  } catch {
    if (!hasWarned) {
      notify(say(
        "入力をブラウザーに保存できません。このまま使えますが、残したいときは「記録」からファイルに書き出してください。",
        "The browser cannot save your work. You can continue, and export it to a file from the Data screen.",
      ));
    }
    hasWarned = true;
  }
}

/** @type {<T>(list: T[]) => T[]} */
const distinct = (list) => [...new Map(list.map((item) => [JSON.stringify(item), item])).values()];

/** @param {typeof EXAM | Work} work */
export function summary(work) {
  const text = "text" in work ? work.text : Object.values(work.answers).filter(Boolean).join(" / ");
  return text.trim().slice(0, 60).replace(/\s+/g, " ");
}

/** Replace a screen's input, and keep the old input under "Earlier work". @param {"exam" | "any"} screen @param {unknown} value */
export function replaceWork(screen, value) {
  const work = shaped(SHAPE[screen], value);
  const isOther = (/** @type {typeof work} */ item) => summary(item) && JSON.stringify(item) !== JSON.stringify(work);
  Object.assign(state.shelf, { [screen]: distinct([state[screen], ...state.shelf[screen]].filter(isOther)) });
  Object.assign(state, { [screen]: work });
  save();
}

/** Merge an exported file into the state. It throws if the text is not such a file. @param {string} text */
export function importState(text) {
  const other = parsed(text);
  for (const screen of /** @type {const} */ (["exam", "any"])) {
    Object.assign(state.shelf, { [screen]: [...state.shelf[screen], ...other.shelf[screen]] });
    replaceWork(screen, summary(other[screen]) ? other[screen] : state[screen]);
  }
  state.history = distinct([...state.history, ...other.history]).sort((a, b) => a.at - b.at);
  state.practice = { ...other.practice, misses: distinct([...state.practice.misses, ...other.practice.misses]) };
  if (!state.round.records.length) state.round = other.round;
  state.puzzles = other.puzzles;
  save();
}
