// The editor for pasted text. A copy of the text behind the field shows line numbers and errors.
import { fill, h, say } from "../../../trace/player/dom.js";
import { codeField, namesIn } from "./fields.js";

const MAX_COPIED = 30_000; // characters; longer text is shown without the copy

const MOST_OF_IT = 0.8;

/** @param {string} text @param {(text: string, isAnotherText: boolean) => void} changed */
export function editor(text, changed) {
  const copy = h("div", { class: "copy", "aria-hidden": "true" });
  /** @type {HTMLTextAreaElement} */
  const field = codeField("textarea", text, () => namesIn(field.value), {
    id: "text",
    label: say("プログラムか問題文", "The program or the question"),
    hint: say("擬似言語のプログラムを貼り付けます。問題文や解答群ごとでもかまいません。", "Paste a program in IPA's pseudocode, or a whole question with its choices."),
    changed(value) {
      mark([]);
      changed(value, replacesMost);
      replacesMost = false;
    },
  });
  let replacesMost = false;
  field.addEventListener("beforeinput", () => {
    replacesMost = field.value.length > 10 && field.selectionEnd - field.selectionStart >= MOST_OF_IT * field.value.trim().length;
  });
  const view = h("div", { class: "editor" }, copy, field);

  /** @param {import("./engine.js").Fault[]} faults */
  function mark(faults) {
    if (view.classList.toggle("plain", field.value.length > MAX_COPIED)) return void fill(copy);
    fill(copy, field.value.split("\n").map((line, n) => {
      const fault = faults.find((error) => error.source === "" && error.line === n + 1);
      if (!fault) return h("div", {}, line || " ");
      const [letters, at] = [[...line], (fault.column ?? 1) - 1];
      const rest = letters.slice(at).join("");
      const word = rest.match(/^(\w+|.)/u)?.[0] ?? "";
      return h("div", { class: "faulty" }, letters.slice(0, at).join(""), h("u", {}, word || " "), rest.slice(word.length));
    }));
  }

  /** @param {import("./engine.js").Fault} fault */
  function goTo({ line = 1, column = 1 }) {
    const caret = field.value.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
    field.setSelectionRange(caret, caret);
    field.focus({ preventScroll: true });
    (copy.children[line - 1] ?? field).scrollIntoView({ block: "center" });
  }

  mark([]);
  return { view, mark, goTo };
}
