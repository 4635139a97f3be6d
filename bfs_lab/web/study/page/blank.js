// One answer, kept the same on its card and wherever its blank appears in the program.
import { fill, h, say } from "../../../trace/player/dom.js";
import { call, showResult } from "./engine.js";
import { codeField } from "./fields.js";
import { sheetDraft } from "./questions.js";
import { recordTry, solvedItems } from "./record.js";
import { namesFor } from "./statement.js";
import { badge, judgementView } from "./verdicts.js";
import { boardFigure, button, prose, row } from "./widgets.js";

/** The hints, answers and commentaries opened since the page loaded. @type {Map<string, string[]>} */
const opened = new Map();

export class Blank {
  /**
   * @param {import("./questions.js").Question} question
   * @param {import("./content.js").Description} description
   * @param {import("./content.js").BlankFacts} facts
   * @param {() => void} mark
   */
  constructor(question, description, { label, lines, purpose, text, board }, mark) {
    this.question = question;
    this.description = description;
    this.label = label;
    this.mark = mark;
    this.sheet = sheetDraft(question.id);
    this.help = opened.get(`${question.id} ${label}`) ?? [];
    opened.set(`${question.id} ${label}`, this.help);
    /** @type {(HTMLInputElement | HTMLElement)[]} */
    this.views = [];
    this.verdict = h("div", { "aria-live": "polite" });
    this.flag = button("", () => this.card.scrollIntoView(), { class: "flag", hidden: true });
    const place = lines.length > 0 && say(`${lines.join("、")} 行目`, `${lines.length > 1 ? "Lines" : "Line"} ${lines.join(", ")}`);
    this.card = h("section", { class: "card", "data-label": label },
      h("p", { class: "purpose" }, [place, purpose].filter(Boolean).join(": ")),
      lines.length > 0 && h("p", { class: "faint" }, h("code", {}, description.figure[lines[0]].trim())),
      board.length > 0 && boardFigure(board),
      text && prose(text),
      h("label", { class: "answer" }, h("b", {}, label), this.field()),
      this.verdict,
      this.helpView());
  }

  get text() {
    return this.sheet.value.answers[this.label] ?? "";
  }

  field() {
    const options = { changed: (/** @type {string} */ text) => this.retype(text), entered: this.mark, label: this.label };
    const field = codeField("input", this.text, () => namesFor(this.description), { ...options, id: `blank-${this.label}-${this.views.length}` });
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
    const { text } = this;
    for (const view of this.views) {
      if (!(view instanceof HTMLInputElement)) fill(view, text && ` ${text.slice(0, 60)}`);
      else if (view.value !== text) view.value = text;
      view.style.setProperty("--length", String(text.length));
    }
  }

  /** Change the answer, and remove the verdict on the old text. @param {string} text */
  retype(text) {
    const { answers, checked } = this.sheet.value;
    delete checked[this.label];
    this.sheet.set({ answers: { ...answers, [this.label]: text }, checked });
    this.showText();
    this.show(undefined);
    this.card.dispatchEvent(new Event("retyped", { bubbles: true }));
  }

  /** @param {import("./verdicts.js").Judgement | undefined} judgement */
  show(judgement) {
    const retype = (/** @type {string} */ text) => {
      this.retype(text);
      this.mark();
    };
    fill(this.verdict, judgement && judgementView(judgement, { question: this.question, answers: { [this.label]: this.text }, retype }));
    fill(this.flag, judgement && badge(judgement.verdict)).hidden = !judgement;
  }

  /** Having to look an answer up is a miss, so that the blank returns for review. */
  lookUp() {
    if (!solvedItems(this.question.id).has(this.label)) recordTry(this.question.id, this.label, "", false);
  }

  helpView() {
    const { label, help, question } = this;
    const [area, commentary] = [h("div", { class: "help", "aria-live": "polite" }), this.description.commentary[label]?.text];
    const view = (/** @type {{hints: string[], answer: string, why: string}} */ { hints, answer, why }) => {
      const isRevealed = help.includes("answer") || help.includes("commentary");
      if (isRevealed) this.lookUp();
      return [
        ...hints.slice(0, help.filter((kind) => kind === "hint").length).map((hint, n) =>
          h("p", { class: "hint" }, say("ヒント ", "Hint "), `${n + 1}/${hints.length}: `, hint)),
        isRevealed && h("div", { class: "hint" }, prose(say(`答えは \`${answer}\` です。${why}`, `The answer is \`${answer}\`. ${why}`))),
        ...(help.includes("commentary") ? prose(commentary) : []),
      ];
    };
    const show = () => (help.length ? showResult(area, call("item", { question: question.named, key: label, unsolved: [] }), view) : fill(area));
    const open = (/** @type {string} */ kind, /** @type {string} */ name) => button(name, () => {
      if (kind !== "hint" && help.includes(kind)) help.splice(help.indexOf(kind), 1);
      else help.push(kind);
      show();
    }, { "data-help": kind, "aria-label": `${label}: ${name}` });
    show();
    return [row(open("hint", say("ヒント", "Hint")), open("answer", say("答え", "Answer")), commentary && open("commentary", say("解説", "Explanation"))), area];
  }
}
