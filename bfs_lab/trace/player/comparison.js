// A candidate's run and the official one side by side, from the step where they part.
import { fill, h, say } from "./dom.js";
import { valueView, withArrays } from "./values.js";

/** What a step did, in words. @param {import("./run.js").Step} step @param {boolean} hasBoards */
export function described(step, hasBoards) {
  const parts = [...step.changes].map(([name, value]) => `${name} = ${value.length > 80 ? `${value.slice(0, 80)}…` : value}`);
  const text = [...parts, step.note].filter(Boolean).join(" · ");
  const printed = step.output.trim().split("\n").at(-1);
  const prints = step.output && say(`出力: ${printed}`, `prints: ${printed}`);
  return [hasBoards ? withArrays(text) : text, prints].filter(Boolean).join(" · ");
}

/** @param {import("./run.js").Run} ours @param {import("./run.js").Run} official @param {number} parting @param {string} endless */
export function comparisonPanel(ours, official, parting, endless) {
  const [title, table] = [h("h2"), h("table", { id: "comparison" })];
  const panel = h("section", { class: "comparison", hidden: true }, title, table);

  /** @param {number} position */
  function show(position) {
    panel.hidden = position < parting || position > official.last;
    if (panel.hidden) return;
    const runs = [ours, official];
    const [steps, values] = [runs.map((run) => run.step(position)), runs.map((run) => run.values(position))];
    const names = new Set(values.flatMap((each) => [...each.keys()]));
    const isShown = (/** @type {string} */ name) => values[0].get(name) !== values[1].get(name);
    const row = (/** @type {string} */ name, /** @type {import("./dom.js").Child[]} */ cells) =>
      h("tr", {}, h("th", {}, name), cells.map((cell) => h("td", {}, cell)));
    const variable = (/** @type {string} */ name) =>
      row(name.replace(/[._]/g, "$&\u200b"), values.map((each, n) => valueView(each.get(name) ?? "-", values[1 - n].get(name), 1, true)));
    const context = ["state.board", "new_state.board", "i"].filter((name) => names.has(name) && !isShown(name));
    fill(title, position === parting ? say("ここで解答例と分かれます", "Here it parts from IPA's answers") : say("同じステップの解答例", "IPA's answers at the same step"));
    fill(table,
      h("tr", {}, h("th"), h("th", {}, say("あなたの解答", "Your answers")), h("th", {}, say("解答例", "IPA's answers"))),
      row(say("行", "line"), steps.map((step) => `${step.line} ${withArrays(step.note)}`)),
      [...[...names].filter(isShown), ...(position === parting ? context : [])].map(variable),
      Boolean(official.data.result) && row(say("最後は", "in the end"), [ours.data.result || endless || "…", official.data.result]),
    );
  }

  return { panel, show };
}
