// A candidate's run and the official one side by side, from the first step at which they differ.
import { fill, h, say } from "./dom.js";
import { valueView, withArrays } from "./values.js";

/** Describe what a step did. @param {import("./run.js").Step} step @param {boolean} hasBoards */
export function describeStep(step, hasBoards) {
  const parts = [...step.changes].map(([name, value]) => `${name} = ${value.length > 80 ? `${value.slice(0, 80)}…` : value}`);
  const text = [...parts, step.note].filter(Boolean).join(" · ");
  const printed = step.output.trim().split("\n").at(-1);
  const prints = step.output && say(`出力: ${printed}`, `prints: ${printed}`);
  return [hasBoards ? withArrays(text) : text, prints].filter(Boolean).join(" · ");
}

/** @param {import("./run.js").Run} ours @param {import("./run.js").Run} official @param {import("./player.js").PlayerData} data */
export function comparisonPanel(ours, official, data) {
  const [firstDifference, officialName] = [(data.divergesAt ?? 0) - 1, official.data.title];
  const [title, table] = [h("h2"), h("table", { id: "comparison" })];
  const why = h("p", { id: "why" });
  const panel = h("section", { class: "comparison", hidden: true }, title, why, table);

  /** @param {number} position */
  function show(position) {
    panel.hidden = position < firstDifference || position > official.last;
    if (panel.hidden) return;
    const runs = [ours, official];
    const [steps, values] = [runs.map((run) => run.step(position)), runs.map((run) => run.values(position))];
    const names = new Set(values.flatMap((variables) => [...variables.keys()]));
    const differs = (/** @type {string} */ name) => values[0].get(name) !== values[1].get(name);
    const row = (/** @type {string} */ name, /** @type {import("./dom.js").Child[]} */ cells) =>
      h("tr", {}, h("th", {}, name), cells.map((cell) => h("td", {}, cell)));
    const variable = (/** @type {string} */ name) =>
      row(name.replace(/[._]/g, "$&\u200b"), values.map((variables, n) => valueView(variables.get(name) ?? "-", values[1 - n].get(name), data.base, data.picture === "tiles")));
    const context = data.contextVariables.filter((name) => names.has(name) && !differs(name));
    fill(title, position === firstDifference ? say(`ここで初めて${officialName}と動きが変わります`, "The two runs first differ here") : say(`同じステップの${officialName}`, `${officialName} at the same step`));
    const changed = [...names].filter(differs).join(say("、", ", "));
    const cause = changed ? say(`この行のあと、${changed} が違います。`, `After this line, the runs differ in ${changed}. `) : "";
    fill(why, position === firstDifference && [cause, data.why]);
    fill(table,
      h("tr", {}, h("th"), h("th", {}, say("あなたの解答", "Your answers")), h("th", {}, officialName)),
      row(say("行", "line"), steps.map((step) => `${step.line} ${withArrays(step.note)}`)),
      [...[...names].filter(differs), ...(position === firstDifference ? context : [])].map(variable),
      Boolean(official.data.result) && row(say("最終結果", "final result"), [ours.data.result || data.endless || "…", official.data.result]),
    );
  }

  return { panel, show };
}
