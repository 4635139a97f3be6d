// The "Any question" screen: paste a question, fill in its blanks, and run it.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { editor } from "./editor.js";
import { call, showResult } from "./engine.js";
import { examples } from "./examples.js";
import { codeField } from "./fields.js";
import { redraw, workTools } from "./links.js";
import { chooseView, pythonView, runView } from "./outcomes.js";
import { change, activeSettingsView, remedyView, settingsView, withLimits, workNames } from "./remedies.js";
import { replaceWork, state } from "./store.js";
import { button, folded, labelled, row, select } from "./widgets.js";

/** @typedef {import("./engine.js").Problem} Problem */

const PAUSE_MS = 400; // after this pause in typing, the text is searched for blanks
const VIEWS = { run: runView, choose: chooseView, translate: pythonView };

/** The last action that gave a result, and its input, so that Back can show the result again. */
let latest = { action: /** @type {keyof typeof VIEWS} */ ("run"), work: "" };

/** @param {string} id @param {string} [text] */
function focus(id, text) {
  const field = /** @type {HTMLInputElement | null} */ (byId(id));
  if (field && text) change({ call: (field.value = text) });
  field?.focus();
  if (text?.includes("(")) field?.setSelectionRange(text.indexOf("(") + 1, text.length - 1);
}

/** Return whether one edit replaced most of the text, as pasting over it does. @param {string} before @param {string} after */
function isAnotherText(before, after) {
  const [lines, kept] = [before.split("\n").filter((line) => line.trim()), new Set(after.split("\n"))];
  const isLocal = after.startsWith(before.slice(0, before.length / 3)) || after.endsWith(before.slice(-before.length / 3));
  return before.length > 10 && !isLocal && 2 * lines.filter((line) => kept.has(line)).length <= lines.length;
}

function examplePicker() {
  const options = [["", "…"], ...examples().map(([name], n) => [String(n), name])];
  const picker = select(options, "", (n) => {
    replaceWork("any", examples()[Number(n)][1]);
    redraw();
  });
  picker.id = "example";
  return labelled(say("例を開く", "Open an example"), picker);
}

export function anyScreen() {
  const [blanks, outcome, settings] = [h("div", { id: "blanks" }), h("div", { id: "outcome", "aria-live": "polite" }), h("div")];
  const tools = h("div", {}, row(examplePicker(), workTools("any")));
  let timer = 0;
  const text = editor(state.any.text, (value) => {
    if (isAnotherText(state.any.text, value)) startNewQuestion(value);
    edit({ text: value });
    clearTimeout(timer);
    timer = window.setTimeout(readBlanks, PAUSE_MS);
  });
  const callField = codeField("textarea", state.any.call, workNames, { id: "call", changed: (value) => edit({ call: value }), entered: () => act("run") });
  const chooser = button(say("選択肢を試す", "Try the choices"), () => act("choose"), { id: "choose", class: "main", hidden: true });

  /** @param {Partial<import("./store.js").Work>} fields */
  function edit(fields) {
    change(fields);
    outcome.classList.add("stale");
  }

  /** Clear the settings, because they could silently change the next question's answer. @param {string} pasted */
  function startNewQuestion(pasted) {
    const called = state.any.call.match(/\w+/)?.[0];
    replaceWork("any", { call: called && pasted.includes(`${called}(`) ? state.any.call : "" });
    callField.value = state.any.call;
    delete blanks.dataset.labels;
    fill(settings, settingsView());
    fill(tools, row(examplePicker(), workTools("any")));
  }

  async function readBlanks() {
    const pasted = state.any.text;
    // Unreadable text has no blanks yet. The error is shown when the user runs it.
    const found = pasted.trim() ? await call("outline", { text: pasted }).catch(() => null) : { blanks: [], procedures: {}, calls: [] };
    if (!found || pasted !== state.any.text) return;
    /** @type {string[]} */
    const labels = found.blanks;
    chooser.hidden = !found.has_choices;
    const forms = Object.entries(found.procedures).map(([name, parameters]) => `${name}(${parameters.join(", ")})`);
    callField.placeholder = found.calls.join("\n") || (forms[0] ?? "");
    if (blanks.dataset.labels === labels.join()) return;
    blanks.dataset.labels = labels.join();
    fill(blanks, labels.map((label) => h("label", { class: "answer" }, h("b", {}, say(`空欄 ${label}`, `Blank ${label}`)),
      codeField("input", state.any.fills[label] ?? "", workNames, {
        id: `fill-${label}`, entered: () => act("run"), changed: (value) => edit({ fills: { ...state.any.fills, [label]: value } }),
      }))));
  }

  /** @param {Problem} problem @param {() => void} again @param {string} kind */
  function problemWithRemedies({ faults, remedies }, again, kind = "problem") {
    if (kind === "problem") text.mark(faults);
    const place = (/** @type {import("./engine.js").Fault} */ fault) =>
      fault.source === "" ? button(say(`${fault.line} 行目`, `Line ${fault.line}`), () => text.goTo(fault)) : fault.source && h("b", {}, sourceName(fault.source));
    return h("div", { class: kind },
      faults.map((fault) => h("p", {}, place(fault), " ", fault.text)),
      h("div", { class: "remedies" }, remedies.flatMap((remedy) => remedyView(remedy, again, focus))));
  }

  /** @param {keyof typeof VIEWS} action @param {boolean} scrolls */
  async function act(action, scrolls = true) {
    if (!state.any.text.trim()) return focus("text");
    const again = () => act(action);
    const work = JSON.stringify(state.any);
    fill(settings, settingsView());
    text.mark([]);
    await showResult(outcome, call(action, { work: withLimits(state.any) }), (result) => {
      latest = { action, work };
      return h("section", { class: "card" },
        result.problem && problemWithRemedies(result.problem, again),
        VIEWS[action](result),
        result.warnings.map((/** @type {Problem} */ warning) => problemWithRemedies(warning, again, "warning")),
        activeSettingsView(again));
    }, (problem) => h("div", {}, problemWithRemedies(problem, again), activeSettingsView(again)));
    outcome.classList.toggle("stale", work !== JSON.stringify(state.any));
    if (scrolls) outcome.firstElementChild?.firstElementChild?.scrollIntoView({ block: "center" });
  }

  readBlanks();
  fill(settings, settingsView());
  outcome.dataset.stale = say("入力が変わりました。これは前の結果です。", "The input has changed. This is the earlier result.");
  if (latest.work === JSON.stringify(state.any)) act(latest.action, false);
  return h("div", { class: "two" },
    h("div", {}, h("h1", {}, say("ほかの問題", "Any question")), tools, text.view),
    h("div", { class: "sheet" },
      h("section", { class: "card" },
        blanks,
        labelled(say("呼出し（空なら本文の例）", "Call (leave empty to use the question's example)"), callField),
        row(
          chooser,
          button(say("実行する", "Run"), () => act("run"), { id: "run", class: "main" }),
          h("a", { id: "step", class: "button", href: "#/steps" }, say("1 行ずつ見る", "Step through")),
          button(say("Python にする", "See it in Python"), () => act("translate"), { id: "translate" })),
        folded(say("本文で決められていること", "Settings from the question's text"), settings)),
      outcome));
}

/** Name the field that an error is in, when it is not in the pasted text. @param {string} source */
function sourceName(source) {
  /** @type {Record<string, string>} */
  const names = {
    "<call>": say("呼出し", "The call"), "<values>": say("本文にある値", "Values"),
    "<define>": say("定義", "Definitions"), "<records>": say("クラス", "Records"),
  };
  return `${names[source] ?? source}:`;
}
