// Turn the storage or an export of format 1 into events. The same data always gives the same events.
import { EVENTS, SHEET, WORK, idOf, shaped } from "./shapes.js";

const SHAPE = {
  lang: "",
  exam: SHEET,
  any: WORK,
  shelf: { exam: [SHEET], any: [WORK] },
  practice: { count: 0, minutes: 0, misses: [""] },
  round: { records: [{ key: "", right: false, tries: 0, hints: 0 }], position: 0, began: 0, deadline: 0, typed: "" },
  history: [{ at: 0, ...EVENTS.score }],
  puzzles: { sliding: [""], hexagram: [""], knight: [""] },
};
const MOST_REPEATS = 100;

/** @param {unknown} stored @returns {object[]} */
export function eventsOfFormat1(stored) {
  const { lang, exam, any, shelf, practice, round, history, puzzles } = shaped(SHAPE, stored);
  // Format 1 did not say when something was typed. Small times keep its order, and put it before newer work.
  const set = (/** @type {string} */ name, /** @type {unknown} */ value, at = 0) => ({ type: "set", at, name, json: JSON.stringify(value) });
  const missedAt = history.findLast((line) => line.kind === "practice")?.at ?? 0;
  const events = [
    ...(lang ? [set("lang", lang)] : []),
    set("practice", { count: practice.count, minutes: practice.minutes }),
    ...[exam, ...shelf.exam].reverse().filter((sheet) => sheet === exam || Object.values(sheet.answers).some(Boolean)).map((sheet, n) => set("sheet:exam", sheet, n)),
    ...[any, ...shelf.any].reverse().filter((work) => work.text || work.call).map((work, n) => set(`own:${idOf(work)}`, work, n)),
    ...Object.entries(puzzles).filter(([, moves]) => moves.length).map(([name, moves]) => set(`puzzle:${name}`, moves)),
    ...history.map((line) => ({ type: "score", ...line })),
    ...practice.misses.map((item) => ({ type: "try", at: missedAt, question: "exam", item, sitting: "format 1", right: false })),
  ].map((event) => ({ id: idOf(event), ...event }));
  if (!round.records.length) return events;

  const [id, at] = [idOf(round.began), round.began];
  const repeated = (/** @type {number} */ count) => [...Array(Math.max(0, Math.min(MOST_REPEATS, Math.floor(count)))).keys()];
  const moves = round.records.flatMap(({ key, right, tries, hints }, index) => [
    ...repeated(hints).map((n) => ({ type: "move", at: at + n, round: id, index, move: "hint" })),
    ...repeated(tries || Number(index < round.position)).map((n) =>
      ({ type: "try", at: at + n, question: "exam", item: key, sitting: id, right: right && n === tries - 1, aided: hints > 0 })),
    ...(index < round.position ? [{ type: "move", at, round: id, index, move: "leave" }] : []),
  ]);
  return [
    ...events,
    { id, type: "round", at, deadline: round.deadline, items: round.records.map(({ key }) => ({ question: "exam", key })) },
    ...[...moves, set(`typed:${id}`, { index: round.position, text: round.typed }, round.position)].map((event) => ({ id: idOf(event), ...event })),
  ];
}
