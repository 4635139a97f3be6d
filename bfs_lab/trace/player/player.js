// The step player: its controls, the code, the variables and the output.
import { comparisonPanel, describeStep } from "./comparison.js";
import { bringIntoView, fill, h, say } from "./dom.js";
import { codeRow, referenceView } from "./listing.js";
import { picturePanels } from "./pictures.js";
import { indicesOf, pointersAt } from "./pointers.js";
import { Run } from "./run.js";
import { searchPanels } from "./search.js";
import { briefly, valueView } from "./values.js";

/**
 * @typedef {import("./run.js").RunData & {
 *   picture: import("./boards.js").Picture | "none", goal: string, base: number,
 *   code: [number, string, string | null][], reference: import("./listing.js").Reference,
 *   landmarks: [number, string][], ending: string, comparison: string, endless: string, contextVariables: string[],
 *   divergesAt: number | null, official: import("./run.js").RunData | null, why?: string,
 * }} PlayerData
 */

const STACK_SHOWN = 12;

/** @param {PlayerData} data */
function codePanel(data) {
  const rows = new Map(data.code.map(([number, text, python]) => {
    const row = codeRow(number, text);
    if (python) row.append(h("code", {}, python.trim()));
    return [number, row];
  }));
  const pane = h("div", { id: "code", class: "scroll code", tabindex: 0 }, [...rows.values()]);
  const show = (/** @type {number} */ line) => {
    pane.querySelector(".lit")?.classList.remove("lit");
    rows.get(line)?.classList.add("lit");
    bringIntoView(pane, rows.get(line));
  };
  const change = () => {
    pane.classList.toggle("python");
    bringIntoView(pane, pane.querySelector(".lit"));
  };
  const python = data.code[0]?.[2] && h("label", {}, h("input", { type: "checkbox", id: "python", change }), "Python");
  return { panel: h("section", { class: "listing" }, h("h2", {}, say("プログラム", "Code"), python), pane), show };
}

/** @param {PlayerData} data @param {Run} run */
function statePanels(data, run) {
  const [table, stack, output] = [h("table", { id: "variables" }), h("b", { id: "stack" }), h("pre", { id: "output", class: "scroll", tabindex: 0 })];
  const pane = h("div", { class: "scroll", tabindex: 0 }, table);
  const panels = [
    h("section", { class: "variables" }, h("h2", {}, say("変数 ", "Variables "), stack), pane),
    h("section", { class: "output", hidden: !run.output(run.last) }, h("h2", {}, say("出力", "Output")), output),
  ];

  const indices = indicesOf(data.picture === "none" ? data.code.map(([, text]) => text) : []);

  /** @param {import("./run.js").Step} step */
  function show(step) {
    const [before, values] = [run.values(step.index - 1), run.values(step.index)];
    fill(table, [...values].map(([name, value]) => {
      const [isChanged, pointers] = [step.changes.has(name), indices.has(name) ? pointersAt(indices.get(name), values) : undefined];
      const view = step.index in data.instances && briefly(value) !== value ? briefly(value) : valueView(value, isChanged ? before.get(name) : undefined, data.base, data.picture === "tiles", pointers);
      return h("tr", { class: isChanged && "lit" }, h("th", {}, name), h("td", {}, view));
    }));
    bringIntoView(pane, table.querySelector(".lit"));
    bringIntoView(pane, table.querySelector(".changed"));
    const calls = run.stack(step.call);
    fill(stack, calls.length > STACK_SHOWN && `… (${calls.length - STACK_SHOWN}) › `, calls.slice(-STACK_SHOWN).join(" › "));
    fill(output, run.output(step.index).trimEnd());
    output.scrollTop = output.scrollHeight;
  }

  return { panels, show };
}

/**
 * Fill `root` with a player, which keeps working until it is removed from the page.
 * @param {HTMLElement} root
 * @param {PlayerData} data
 */
export function mountPlayer(root, data) {
  const run = new Run(data);
  const [last, firstDifference] = [run.last, (data.divergesAt ?? 0) - 1];
  let [position, timer] = [0, 0];
  const [code, state] = [codePanel(data), statePanels(data, run)];
  const search = data.picture === "none" ? null : searchPanels(data, data.picture, run, () => go(position));
  const pictures = search ? [] : picturePanels(run);
  const comparison = data.official && comparisonPanel(run, new Run(data.official), data);

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => jump(0),
    back: () => jump(position - 1),
    forward: () => jump(position + 1),
    "next-poll": () => jump(data.polls.find((index) => index > position) ?? last),
    last: () => jump(last),
    play() {
      if (position === last) go(0);
      play(!timer);
    },
    diverge() {
      jump(firstDifference);
      if (getComputedStyle(controls).position === "sticky") controls.scrollIntoView();
    },
  };
  const button = (/** @type {string} */ id, /** @type {string} */ text, label = "") =>
    h("button", { id, click: actions[id], class: id === "forward" && "main", "aria-label": label, title: label }, text);
  const backward = [button("first", "|◁", say("最初へ", "First step")), button("back", say("戻る", "Back"))];
  const forward = [button("forward", say("進む", "Forward")), button("last", "▷|", say("最後へ", "Last step"))];
  if (search) forward.splice(1, 0, button("next-poll", say("次の取出し", "Next poll")));
  const playing = button("play", say("再生", "Play"));
  const speeds = [2, 10, 100, 1000].map((value) => h("option", { value }, `×${value / 2}`));
  const speed = h("select", { id: "speed", "aria-label": say("速さ", "Speed"), change: () => play(Boolean(timer)) }, speeds);
  const slider = h("input", { id: "slider", type: "range", min: 0, max: last, "aria-label": say("ステップ", "Step"), input: (event) => jump(Number(event.target.value)) });
  const [where, status] = [h("output", { id: "position" }), h("p", { id: "status", "aria-live": "polite" }, data.ending)];
  const toDifference = comparison && button("diverge", say(`最初の違いへ（ステップ ${data.divergesAt}）`, `Go to the first difference (step ${data.divergesAt})`));
  const keys = say("← → で 1 ステップ、P で再生", "← → step, P play") + (search ? say("、N で次の取出し", ", N next poll") : "");
  // On a phone the controls stay on the screen, and they carry the current line with them.
  const current = h("code", { id: "current" });
  const controls = h("nav", {}, h("div", { class: "buttons" }, backward, forward), h("div", { class: "seek" }, playing, speed, slider, where), current, status);
  const player = h("div", { class: `player ${data.picture}` },
    h("header", {}, h("h1", {}, data.title), toDifference, h("p", {}, data.endless || data.comparison), h("p", { class: "keys" }, keys)),
    controls,
    h("div", { class: "panels" },
      h("div", { class: "column" }, code.panel, state.panels[1]),
      h("div", { class: "column" }, state.panels[0], comparison?.panel),
      search && h("div", { class: "column" }, search.panels),
      pictures.length > 0 && h("div", { class: "column" }, pictures.map(({ panel }) => panel))),
    data.reference.length > 0 && referenceView(data.reference),
  );
  fill(root, player);

  /** @param {number} index */
  function go(index) {
    if (last < 0) return;
    position = Math.max(0, Math.min(last, index));
    const step = run.step(position);
    const description = describeStep(step, data.picture === "tiles");
    const ending = position < last ? "" : data.ending;
    const isFailure = Boolean(step.note) && ending.endsWith(step.note);
    fill(status, !isFailure && h("b", {}, say(`${step.line} 行目 `, `Line ${step.line} `)), ending && h("strong", {}, ending, " "), !isFailure && description);
    fill(where, `${position + 1} / ${last + 1}`);
    slider.value = String(position);
    for (const control of backward) control.disabled = position === 0;
    for (const control of forward) control.disabled = position === last;
    comparison?.show(position);
    fill(current, `${step.line}: ${data.code.find(([number]) => number === step.line)?.[1].trim() ?? ""}`);
    for (const picture of pictures) picture.show(step);
    code.show(step.line);
    state.show(step);
    search?.show(step);
    if (position === last) play(false);
  }

  /** @param {boolean} on */
  function play(on) {
    clearInterval(timer);
    const perSecond = Number(speed.value);
    const stride = Math.ceil(perSecond / 20);
    const tick = () => (player.isConnected ? go(position + stride) : play(false));
    timer = on ? window.setInterval(tick, (1000 * stride) / perSecond) : 0;
    fill(playing, on ? say("停止", "Pause") : say("再生", "Play"));
  }

  /** @param {number} index */
  function jump(index) {
    play(false);
    go(index);
  }

  /** @type {Record<string, string>} */
  const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", n: "next-poll", N: "next-poll", p: "play", P: "play", " ": "play" };
  const listening = new AbortController();
  /** @type {(target: EventTarget, name: string, listener: (event: any) => void) => void} */
  const listen = (target, name, listener) =>
    target.addEventListener(name, (event) => (player.isConnected ? listener(event) : listening.abort()), { signal: listening.signal });
  listen(window, "resize", () => go(position));
  listen(matchMedia("(prefers-color-scheme: dark)"), "change", () => go(position));
  listen(window, "keydown", (event) => {
    const pressesControl = event.key === " " && event.target.closest("button, input, select, summary");
    if (!KEYS[event.key] || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[KEYS[event.key]]();
  });
  go(0);
  return actions;
}
