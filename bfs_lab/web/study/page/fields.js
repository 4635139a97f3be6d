// Fields for code, and the keys for what a phone makes hard to type.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { paper } from "./content.js";

/** A key's text. The caret goes inside a pair of brackets. */
const SIGNS = ["[]", "()", "{}", ".", ",", "_", "＋", "－", "×", "÷", "＝", "≠", "＜", "≦", "＞", "≧", "←", "の要素数"];
const AS_TYPED = { autocomplete: "off", autocorrect: "off", autocapitalize: "none", spellcheck: "false", class: "typed" };

/** The names in a program, in an order that gives nothing away. @param {string} text */
export function namesIn(text) {
  const code = text.slice(0, 20_000).normalize("NFKC").replace(/\/\*.*?\*\//g, "");
  const syntax = /^(end)?(if|for|while)$|^(else|elseif|do|return)$/;
  return [...new Set(code.match(/[A-Za-z_]\w*/g))].filter((name) => !syntax.test(name)).sort((a, b) => a.localeCompare(b, "en"));
}

export function examNames() {
  const tables = paper().reference.flatMap((table) => table.rows.map(([name]) => name.match(/\w+(?=\()/)?.[0]));
  return namesIn([...Object.values(paper().figure), ...tables].join("\n"));
}

/**
 * @template {"input" | "textarea"} Tag
 * @param {Tag} tag
 * @param {string} value
 * @param {() => string[]} names for its keys
 * @param {{changed: (value: string) => unknown, entered?: () => unknown, label?: string, id?: string, hint?: string}} options
 */
export function codeField(tag, value, names, { changed, entered, label, id, hint }) {
  const field = h(tag, {
    ...AS_TYPED, id, "aria-label": label, placeholder: hint, enterkeyhint: entered && "go",
    input: (event) => changed(event.target.value),
    focus: (event) => showKeys(event.target, names()),
    // Later, so that the page does not move under the tap that took the focus away.
    blur: () => setTimeout(() => (byId("keys").hidden = !document.activeElement?.matches(".typed")), 200),
    keydown(event) {
      const endsConversion = event.isComposing || event.keyCode === 229; // an IME's own Enter
      if (event.key !== "Enter" || endsConversion || event.shiftKey || !entered) return;
      event.preventDefault();
      entered();
    },
  });
  field.value = value;
  return field;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string[]} names */
function showKeys(field, names) {
  function type(/** @type {string} */ text) {
    field.focus();
    field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    const caret = (field.selectionEnd ?? 0) - Number(/^[[({]/.test(text));
    field.setSelectionRange(caret, caret);
    field.dispatchEvent(new Event("input"));
  }
  function step(/** @type {number} */ by) {
    const caret = Math.max(0, (field.selectionEnd ?? 0) + by);
    field.setSelectionRange(caret, caret);
  }
  // The field keeps the focus, and so the phone's keyboard stays up.
  const key = (/** @type {string} */ text, /** @type {() => void} */ click, label = "") =>
    h("button", { type: "button", tabindex: -1, click, "aria-label": label, mousedown: (event) => event.preventDefault() }, text);
  const keys = (/** @type {string[]} */ texts) => texts.map((text) => key(text, () => type(text)));
  const arrows = [key("◁", () => step(-1), say("カーソルを左へ", "Caret left")), key("▷", () => step(1), say("カーソルを右へ", "Caret right"))];
  fill(byId("keys"), names.length > 0 && h("div", {}, keys(names)), h("div", {}, arrows, keys(SIGNS))).hidden = false;
  requestAnimationFrame(() => field.offsetHeight < 100 && field.scrollIntoView({ block: "nearest" }));
}

/** Safari lays its keyboard over the page, so the keys are lifted above it. */
export function followKeyboard() {
  const view = window.visualViewport;
  const lift = () => {
    const covered = view && view.scale < 1.01 ? innerHeight - view.height - view.offsetTop : 0;
    byId("dock").style.bottom = `${Math.max(0, covered)}px`;
  };
  view?.addEventListener("resize", lift);
  view?.addEventListener("scroll", lift);
}
