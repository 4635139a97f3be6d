// The exam screen: Figure 7 with input fields in its blanks, and an answer sheet beside it.
import { fill, h, say } from "../../../trace/player/dom.js";
import { codeRow } from "../../../trace/player/listing.js";
import { paper } from "./content.js";
import { call, problemView, showResult } from "./engine.js";
import { codeField, examNames } from "./fields.js";
import { figure2 } from "./figure2.js";
import { workTools } from "./links.js";
import { save, state } from "./store.js";
import { badge, judgementView, reference } from "./verdicts.js";
import { boardFigure, button, folded, prose, row } from "./widgets.js";

/** @typedef {import("./verdicts.js").Judgement} Judgement */

/** The hints, answers and commentaries opened since the page loaded. @type {Map<string, string[]>} */
const opened = new Map();

/** @param {import("./content.js").Item} item */
function helpFor({ label, hints, answer }) {
  const kinds = opened.get(label) ?? [];
  opened.set(label, kinds);
  const area = h("div", { class: "help", "aria-live": "polite" });
  const hintCount = () => kinds.filter((kind) => kind === "hint").length;
  const show = () => fill(area,
    hints.slice(0, hintCount()).map((hint) => h("p", { class: "hint" }, hint)),
    kinds.includes("answer") && h("p", { class: "hint" }, answer),
    kinds.includes("commentary") && prose(paper().commentary[label].text));
  const open = (/** @type {string} */ kind, /** @type {string} */ name) => button(name, () => {
    if (kind !== "hint" && kinds.includes(kind)) kinds.splice(kinds.indexOf(kind), 1);
    else kinds.push(kind);
    show();
  }, { "data-help": kind, "aria-label": `${label}: ${name}` });
  return [row(open("hint", say("ヒント", "Hint")), open("answer", say("答え", "Answer")), open("commentary", say("解説", "Explanation"))), show()];
}

/** One answer, kept the same on its card and wherever its blank appears in the figure. */
class Blank {
  /** @param {import("./content.js").Item} item @param {(reveal: boolean) => void} mark */
  constructor(item, mark) {
    this.label = item.label;
    this.mark = mark;
    /** @type {(HTMLInputElement | HTMLElement)[]} */
    this.views = [];
    this.verdict = h("div", { "aria-live": "polite" });
    this.flag = button("", () => this.card.scrollIntoView(), { class: "flag", hidden: true });
    this.card = h("section", { class: "card", "data-label": item.label },
      item.board.length > 0 && [boardFigure(item.board), h("p", {}, item.text)],
      h("label", { class: "answer" }, h("b", {}, item.label), this.field()),
      this.verdict,
      helpFor(item));
  }

  get text() {
    return state.exam.answers[this.label] ?? "";
  }

  field() {
    const changed = (/** @type {string} */ text) => this.retype(text);
    const field = codeField("input", this.text, examNames, { changed, entered: () => this.mark(false), label: this.label });
    this.views.push(field);
    return field;
  }

  /** Make the blank's first appearance an input field, and each later one a copy of its text. */
  inFigure() {
    if (this.views.length === 1) return h("span", { class: "blank" }, h("label", {}, h("b", {}, this.label), this.field()), this.flag);
    const echo = h("span");
    this.views.push(echo);
    return h("mark", {}, "【", h("b", {}, this.label), echo, "】");
  }

  showText() {
    for (const view of this.views) {
      if (!(view instanceof HTMLInputElement)) fill(view, this.text && ` ${this.text.slice(0, 60)}`);
      else if (view.value !== this.text) view.value = this.text;
      view.style.setProperty("--length", String(this.text.length));
    }
  }

  /** Change the answer, and remove the verdict on the old text. @param {string} text */
  retype(text) {
    state.exam.answers[this.label] = text;
    delete state.exam.checked[this.label];
    save();
    this.showText();
    this.show(undefined);
    this.card.dispatchEvent(new Event("retyped", { bubbles: true }));
  }

  /** @param {Judgement | undefined} judgement */
  show(judgement) {
    const accept = (/** @type {string} */ text) => {
      this.retype(text);
      this.mark(false);
    };
    fill(this.verdict, judgement && judgementView(judgement, { [this.label]: this.text }, accept));
    fill(this.flag, judgement && badge(judgement.verdict)).hidden = !judgement;
  }
}

/** @param {Map<string, Blank>} blanks */
function figureView(blanks) {
  const rows = Object.entries(paper().figure).map(([number, text]) => {
    const line = codeRow(Number(number), text, (label) => blanks.get(label)?.inFigure() ?? label);
    line.append(h("code", {}, paper().python[number].trim()));
    return line;
  });
  const code = h("div", { class: "code" }, rows);
  const python = h("label", {}, h("input", { type: "checkbox", change: () => code.classList.toggle("python") }), "Python");
  return h("section", { class: "card figure" }, h("div", { class: "line spread" }, h("h2", {}, say("図7", "Figure 7")), python), code, reference());
}

export function examScreen() {
  const { items, commentary } = paper();
  const blanks = new Map(items.map((item) => [item.label, new Blank(item, mark)]));
  const total = h("div", { id: "total", "aria-live": "polite" });

  /** @param {boolean} isSubmission true for the button, and false for Enter in a field */
  function mark(isSubmission) {
    const filled = [...blanks.values()].filter((blank) => blank.text.trim());
    state.exam.checked = Object.fromEntries(filled.map((blank) => [blank.label, blank.text]));
    save();
    showVerdicts(isSubmission);
  }

  /** @param {boolean} isSubmission */
  async function showVerdicts(isSubmission) {
    const answers = { ...state.exam.checked };
    const count = Object.keys(answers).length;
    if (!count) return fill(total, isSubmission && h("p", {}, say("空欄を一つ以上埋めてください。", "Fill in at least one blank.")));
    await showResult(total, call("check", { answers }), (result) => {
      const current = [...blanks.values()].filter((blank) => answers[blank.label] === blank.text);
      for (const blank of current) blank.show(result.answers[blank.label]);
      if (current.length < count) return null;
      if (isSubmission) state.history.push({ at: Date.now(), kind: "exam", score: result.score, count: items.length, seconds: 0 });
      if (isSubmission) save();
      const jumps = current.map((blank) =>
        h("button", { class: "flag", click: () => blank.card.scrollIntoView() }, blank.label, " ", badge(result.answers[blank.label].verdict)));
      return [
        h("h2", {}, say(`${count} 問中 ${result.score} 問正解`, `${result.score} of ${count} right`)),
        row(jumps),
        result.together && h("div", { class: "card" }, h("h3", {}, say("全部をまとめて入れると", "All together")), judgementView(result.together, answers)),
      ];
    }, problemView);
    if (isSubmission) total.scrollIntoView({ block: "nearest" });
  }

  const screen = h("div", { class: "two", retyped: () => fill(total) },
    h("div", {},
      h("h1", {}, say("令和7年度 春期 応用情報 午後 問3", "AP, spring 2025, afternoon question 3")),
      h("p", {}, say("空欄を擬似言語で埋めてください。解答を図7 に入れ、実際に動かして採点します。", "Fill in the blanks in the exam's pseudocode. Each answer is marked by running it inside Figure 7.")),
      figureView(blanks)),
    h("div", { class: "sheet" },
      row(button(say("採点する", "Mark my answers"), () => mark(true), { id: "mark", class: "main" }), workTools("exam")),
      total,
      [...blanks.values()].map((blank) => blank.card),
      button(say("採点する", "Mark my answers"), () => mark(true), { class: "main" }),
      h("section", { class: "card" }, folded(commentary[""].title, prose(commentary[""].text))),
      h("section", { class: "card" }, figure2())));
  for (const blank of blanks.values()) blank.showText();
  showVerdicts(false);
  return screen;
}
