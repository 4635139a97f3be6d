// The panels that draw a program's instances, and the calls of a recursion as a tree.
import { bringIntoView, fill, h, say } from "./dom.js";
import { instancesView } from "./instances.js";
import { briefly } from "./values.js";

const CALLS_SHOWN = 120;

/** @param {import("./run.js").Run} run */
function instancesPanel({ data }) {
  const read = (/** @type {number} */ text) => /** @type {import("./instances.js").Instances} */ (JSON.parse(data.texts[text]));
  const members = [...new Set(Object.values(data.instances))].slice(0, 500).flatMap((text) => read(text)[1].flatMap(([, own]) => own));
  if (!members.length) return null;
  const links = new Set(members.filter(([, value]) => typeof value === "number").map(([name]) => name));
  const names = [...new Set(members.map(([name]) => name))].filter((name) => links.has(name));
  const pane = h("div", { class: "scroll", tabindex: 0 });
  const arrows = names.length > 0 && say(`（矢印は ${names.join("、")}）`, ` (the arrows are ${names.join(", ")})`);
  const show = (/** @type {import("./run.js").Step} */ { index }) => fill(pane, index in data.instances && instancesView(read(data.instances[index]), names));
  return { panel: h("section", { class: "instances" }, h("h2", {}, say("インスタンス", "Instances"), arrows), pane), show };
}

/** @param {import("./run.js").Run} run */
function callsPanel(run) {
  const { calls, texts, steps } = run.data;
  const nameOf = (/** @type {number} */ call) => texts[calls[call][0]].split("(")[0];
  const callers = (/** @type {number} */ call) => {
    const found = [];
    for (let at = calls[call][1]; at >= 0; at = calls[at][1]) found.push(at);
    return found;
  };
  if (!calls.slice(0, 500).some((_, call) => callers(call).some((caller) => nameOf(caller) === nameOf(call)))) return null;
  /** The first and the last step of each call. @type {number[][]} */
  const spans = [];
  steps.forEach((step, index) => step[3] >= 0 && (spans[step[3]] = [spans[step[3]]?.[0] ?? index, index]));
  const pane = h("div", { id: "calls", class: "scroll", tabindex: 0 });

  /** @param {import("./run.js").Step} step */
  function show(step) {
    const [count, active] = [spans.findLastIndex((span) => span?.[0] <= step.index) + 1, new Set(step.call < 0 ? [] : callers(step.call))];
    const shown = new Set([...[...active].slice(0, CALLS_SHOWN / 4).reverse(), step.call, ...Array.from({ length: Math.min(count, CALLS_SHOWN) }, (_, n) => count - 1 - n)]);
    /** @type {Map<number, HTMLElement>} */
    const lists = new Map([[-1, h("ul")]]);
    for (const call of [...shown].filter((one) => one >= 0 && spans[one]).sort((a, b) => a - b)) {
      const last = spans[call][1];
      const returned = last <= step.index && !active.has(call) && run.step(last).note.match(/^return (.+)/)?.[1];
      const role = call === step.call ? "lit" : active.has(call) ? "active" : "returned";
      const list = h("ul");
      (lists.get(calls[call][1]) ?? lists.get(-1))?.append(h("li", {}, h("span", { class: role }, texts[calls[call][0]], returned && h("b", {}, ` → ${briefly(returned).slice(0, 40)}`)), list));
      lists.set(call, list);
    }
    fill(pane, count > CALLS_SHOWN && "…", lists.get(-1));
    bringIntoView(pane, pane.querySelector(".lit"));
  }

  return { panel: h("section", { class: "calls" }, h("h2", {}, say("呼出しの木（→ は戻り値）", "Tree of calls (→ shows what each returned)")), pane), show };
}

/** List the pictures that this run has something to show in. @param {import("./run.js").Run} run */
export function picturePanels(run) {
  return [instancesPanel(run), callsPanel(run)].filter((panel) => panel !== null);
}
