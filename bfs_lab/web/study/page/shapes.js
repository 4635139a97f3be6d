// The shapes of what is stored, linked and imported. Such data may be damaged, so it is converted to them.

/** @type {Record<string, string>} */
const TEXTS = { "*": "" };
export const SHEET = { answers: TEXTS, checked: TEXTS };
export const WORK = {
  text: "", call: "", fills: TEXTS, base: "", division: "", values: "", definitions: "", classes: TEXTS, records: "", readings: "",
  tests: "", key: "", cases: "", allowed: "", results: "", harmless: "", max_steps: 0, max_depth: 0, max_array: 0,
};
/** The fields of each type of event, besides `id`, `at` and `type`. Together they are format 2. */
export const EVENTS = {
  set: { name: "", json: "" }, // a version of something that the user edits
  try: { question: "", item: "", sitting: "", right: false, aided: false }, // a sitting is a round or a day
  sheet: { question: "", score: 0, count: 0 },
  round: { items: [{ question: "", key: "" }], deadline: 0 },
  move: { round: "", index: 0, move: "" }, // hint, leave (the item) or end (the round)
  score: { kind: "", score: 0, count: 0, seconds: 0 }, // a line of format 1's history
};

/** @typedef {typeof WORK} Work */

/** @type {<T>(shape: T, value: any) => T} */
export const shaped = coerced;

/** @param {any} shape @param {any} value @returns {any} */
function coerced(shape, value) {
  if (Array.isArray(shape)) return Array.isArray(value) ? value.map((item) => coerced(shape[0], item)) : [];
  if (typeof shape !== "object") return typeof value === typeof shape ? value : shape;
  const fields = value && typeof value === "object" ? value : {};
  const names = Object.keys("*" in shape ? fields : shape);
  return Object.fromEntries(names.map((name) => [name, coerced(shape["*"] ?? shape[name], fields[name])]));
}

/** Make an id from content, so that the same thing is added only once. @param {unknown} value */
export function idOf(value) {
  let [first, second] = [7, 11];
  for (const letter of JSON.stringify(value)) {
    const code = letter.codePointAt(0) ?? 0;
    [first, second] = [Math.imul(first ^ code, 16777619), Math.imul(second ^ code, 2654435761) ^ (second >>> 15)];
  }
  return [first, second].map((half) => (half >>> 0).toString(36)).join("");
}

export function newId() {
  return idOf([...crypto.getRandomValues(new Uint32Array(3))]);
}
