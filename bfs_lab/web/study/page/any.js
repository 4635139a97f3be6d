// The screen on which a question is pasted, edited and run.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { chooseView } from "./choices.js";
import { editor } from "./editor.js";
import { call, showResult } from "./engine.js";
import { examples } from "./examples.js";
import { codeField, namesIn } from "./fields.js";
import { address, shareButton } from "./links.js";
import { pythonView, runView } from "./outcomes.js";
import { asSent, ownDraft, ownIds, titleOf } from "./questions.js";
import { problemWithRemedies } from "./remedies.js";
import { settingsView } from "./settings.js";
import { WORK, idOf, newId, shaped } from "./shapes.js";
import { button, labelled, notify, redraw, row, select } from "./widgets.js";

/** @typedef {"run" | "choose" | "translate"} Action */

const PAUSE_MS = 400; // after this pause in typing, the text is searched for blanks

/** The last action that gave a result, and its input, so that Back can show the result again. */
let latest = { action: /** @type {Action} */ ("run"), work: "" };
let lastOpened = "";

/** Return the id of the question that this tab is editing. */
export function editedId() {
  return history.state?.own ?? (lastOpened || ownIds()[0] || newId());
}

/** Edit another question. The history remembers which, so that two tabs can edit two. @param {string} id */
function open(id) {
  lastOpened = id;
  history.replaceState({ ...history.state, own: id }, "", "#/any");
  return ownDraft(id);
}

/** Add a linked question or an example to the user's own, unless it is there already. @param {unknown} fields */
export function openWork(fields) {
  const work = shaped(WORK, fields);
  const known = ownIds().find((id) => idOf(ownDraft(id).value) === idOf(work));
  const own = open(known ?? newId());
  if (!known) own.set(work);
}

function examplePicker() {
  const options = [["", "…"], ...examples().map(([name], n) => [String(n), name])];
  const picker = select(options, "", (n) => {
    openWork(examples()[Number(n)][1]);
    redraw();
  });
  picker.id = "example";
  return labelled(say("例を開く", "Open an example"), picker);
}

/** @param {string} part the id of a question, "new", or empty for the one that was edited last */
export function anyScreen(part) {
  let own = open(part === "new" ? newId() : part || editedId());
  const [blanks, outcome] = [h("div", { id: "blanks" }), h("div", { id: "outcome", "aria-live": "polite" })];
  const [settings, tools] = [h("section", { class: "card" }), h("div")];
  const [names, again] = [() => namesIn(own.value.text), () => (outcome.hasChildNodes() ? act(latest.action) : drawTools())];
  const study = h("a", { id: "study", class: "button main", hidden: true }, say("この問題を解く", "Answer this question"));
  const stepper = h("a", { id: "step", class: "button" }, say("1 行ずつ見る", "Step through"));
  let timer = 0;
  const text = editor(own.value.text, (value, isAnotherText) => {
    if (isAnotherText) startNewQuestion();
    // The numbers of the sentences may have changed.
    edit({ text: value, harmless: "" });
    clearTimeout(timer);
    timer = window.setTimeout(readBlanks, PAUSE_MS);
  });
  const callField = codeField("textarea", own.value.call, names, { id: "call", changed: (value) => edit({ call: value }), entered: () => act("run") });
  const chooser = button(say("選択肢を試す", "Try the choices"), () => act("choose"), { id: "choose", hidden: true });

  /** @param {Partial<import("./shapes.js").Work>} fields */
  function edit(fields) {
    own.change(fields);
    outcome.classList.add("stale");
  }

  /** Nothing is carried over, because a call or a setting could silently change the next question's answer. */
  function startNewQuestion() {
    notify(say("新しい問題にしました。前の問題と設定は、問題の一覧に残っています。", "This is now a new question. The earlier one, with its settings, is in the list of questions."));
    own = open(newId());
    callField.value = "";
    delete blanks.dataset.labels;
    fill(blanks);
    drawTools();
  }

  function drawTools() {
    const id = own.name.slice(4);
    [study.href, stepper.href] = [`#/q/own-${id}`, address("steps", { own: id })];
    fill(settings, settingsView(own, again));
    fill(tools,
      row(examplePicker(), shareButton("any", () => own.value), h("a", { id: "afresh", class: "button", href: "#/any/new" }, say("新しい問題", "New question"))),
      own.earlierView((work) => [titleOf(work), work.call, work.values, work.definitions, work.readings, work.base].filter(Boolean).join(" / ")));
  }

  async function readBlanks() {
    const pasted = own.value.text;
    // Unreadable text has no blanks yet. The error is shown when the user runs it.
    const found = pasted.trim() ? await call("outline", { text: pasted }).catch(() => null) : { blanks: [], procedures: {}, calls: [] };
    if (!found || pasted !== own.value.text) return;
    /** @type {string[]} */
    const labels = found.blanks;
    [chooser.hidden, study.hidden] = [!found.has_choices, !found.has_choices && !labels.length];
    const forms = Object.entries(found.procedures).map(([name, parameters]) => `${name}(${parameters.join(", ")})`);
    callField.placeholder = found.calls.join("\n") || (forms[0] ?? "");
    if (blanks.dataset.labels === labels.join()) return;
    blanks.dataset.labels = labels.join();
    fill(blanks, labels.map((label) => h("label", { class: "answer" }, h("b", {}, say(`空欄 ${label}`, `Blank ${label}`)),
      codeField("input", own.value.fills[label] ?? "", names, {
        id: `fill-${label}`, entered: () => act("run"), changed: (value) => edit({ fills: { ...own.value.fills, [label]: value } }),
      }))));
  }

  /** @param {string} id @param {string} [typed] */
  function focus(id, typed) {
    const field = /** @type {HTMLInputElement | null} */ (byId(id));
    if (field && typed) edit({ call: (field.value = typed) });
    field?.focus();
    if (typed?.includes("(")) field?.setSelectionRange(typed.indexOf("(") + 1, typed.length - 1);
  }

  /** @param {Record<string, string>} fills */
  function putIn(fills) {
    edit({ fills });
    delete blanks.dataset.labels;
    readBlanks().then(() => blanks.scrollIntoView({ block: "center" }));
  }

  /** @param {Action} action @param {boolean} scrolls */
  async function act(action, scrolls = true) {
    if (!own.value.text.trim()) return focus("text");
    const work = JSON.stringify(own.value);
    const views = { run: runView, translate: pythonView, choose: (/** @type {any} */ result) => chooseView(result, own, again, putIn) };
    const problemView = (/** @type {import("./engine.js").Problem} */ problem, kind = "problem") => {
      if (kind === "problem") text.mark(problem.faults);
      return problemWithRemedies(own, problem, again, { kind, editor: { goTo: text.goTo, focus, hasLimits: action === "run" } });
    };
    latest = { action, work: "" };
    drawTools();
    text.mark([]);
    await showResult(outcome, call(action, { work: asSent(own.value) }), (result) => {
      latest = { action, work };
      return h("section", { class: "card" },
        result.problem && problemView(result.problem),
        views[action](result),
        result.warnings.map((/** @type {import("./engine.js").Problem} */ warning) => problemView(warning, "warning")));
    }, problemView);
    outcome.classList.toggle("stale", work !== JSON.stringify(own.value));
    if (scrolls) outcome.firstElementChild?.firstElementChild?.scrollIntoView({ block: "center" });
  }

  readBlanks();
  drawTools();
  outcome.dataset.stale = say("入力が変わりました。これは前の結果です。", "The input has changed. This is the earlier result.");
  if (latest.work === JSON.stringify(own.value)) act(latest.action, false);
  return h("div", { class: "two" },
    h("div", {}, h("h1", {}, say("自分の問題", "Your own question")), tools, text.view),
    h("div", { class: "sheet" },
      row(study),
      h("section", { class: "card" },
        blanks,
        labelled(say("呼出し（空なら本文の例）", "Call (leave empty to use the question's example)"), callField),
        row(
          button(say("実行する", "Run"), () => act("run"), { id: "run", class: "main" }),
          chooser,
          stepper,
          button(say("Python にする", "See it in Python"), () => act("translate"), { id: "translate" }))),
      outcome,
      settings));
}
