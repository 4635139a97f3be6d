// Input fields for code, with on-screen keys for what is hard to type on a phone.
import { byId, fill, h, say } from "../../../trace/player/dom.js";

/** The symbol keys. After a pair of brackets is typed, the cursor goes between them. */
const SIGNS = ["[]", "()", "{}", ".", ",", "_", "＋", "－", "×", "÷", "＝", "≠", "＜", "≦", "＞", "≧", "←", "の要素数"];
const AS_TYPED = { autocomplete: "off", autocorrect: "off", autocapitalize: "none", spellcheck: "false", class: "typed" };

/** List a program's names in alphabetical order, so that the order gives no hint. @param {string} text */
export function namesIn(text) {
  const code = text.slice(0, 20_000).normalize("NFKC").replace(/\/\*.*?\*\/|\/\/.*/g, "");
  const syntax = /^(end)?(if|for|while)$|^(else|elseif|do|return)$/;
  return [...new Set(code.match(/[A-Za-z_]\w*/g))].filter((name) => !syntax.test(name)).sort((a, b) => a.localeCompare(b, "en"));
}

/**
 * @template {"input" | "textarea"} Tag
 * @param {Tag} tag
 * @param {string} value
 * @param {() => string[]} names the names to offer as keys
 * @param {{changed: (value: string) => unknown, entered?: () => unknown, label?: string, id?: string, hint?: string}} options
 */
export function codeField(tag, value, names, { changed, entered, label, id, hint }) {
  const field = h(tag, {
    ...AS_TYPED, id, "aria-label": label, placeholder: hint, enterkeyhint: entered && "go",
    input: (event) => changed(event.target.value),
    focus: (event) => showKeys(event.target, names()),
    // Wait, so that the page does not move during the tap that took the focus away.
    blur: () => setTimeout(() => (byId("keys").hidden = !document.activeElement?.matches(".typed")), 200),
    keydown(event) {
      const endsConversion = event.isComposing || event.keyCode === 229; // this Enter belongs to the IME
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
  // The field keeps the focus, so that the phone's keyboard stays open.
  const key = (/** @type {string} */ text, /** @type {() => void} */ click, label = "") =>
    h("button", { type: "button", tabindex: -1, click, "aria-label": label, mousedown: (event) => event.preventDefault() }, text);
  const keys = (/** @type {string[]} */ texts) => texts.map((text) => key(text, () => type(text)));
  const arrows = [key("◁", () => step(-1), say("カーソルを左へ", "Move the cursor left")), key("▷", () => step(1), say("カーソルを右へ", "Move the cursor right"))];
  fill(byId("keys"), names.length > 0 && h("div", {}, keys(names)), h("div", {}, arrows, keys(SIGNS))).hidden = false;
  requestAnimationFrame(() => field.offsetHeight < 100 && field.scrollIntoView({ block: "nearest" }));
}

/** Move our keys above the phone's keyboard, which covers the page in Safari. */
export function followKeyboard() {
  const view = window.visualViewport;
  const lift = () => {
    const covered = view && view.scale < 1.01 ? innerHeight - view.height - view.offsetTop : 0;
    byId("dock").style.bottom = `${Math.max(0, covered)}px`;
  };
  view?.addEventListener("resize", lift);
  view?.addEventListener("scroll", lift);
}
