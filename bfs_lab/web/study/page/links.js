// URLs and shareable links. A screen is #/NAME, and #/NAME?1.DATA also carries a value (1 is the format).
import { h, say } from "../../../trace/player/dom.js";
import { button, notify } from "./widgets.js";

/** @param {string} screen @param {unknown} value */
export function address(screen, value) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return `#/${screen}?1.${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Read the current URL. `value` is null if there is none, and undefined if it cannot be read. */
export function route() {
  const [path, data] = location.hash.slice(2).split("?");
  const [screen, written = ""] = path.split("/");
  const part = new URLSearchParams(`part=${written}`).get("part") ?? "";
  try {
    const text = atob((/** @type {string[]} */ (data?.match(/^1\.(.*)/)))[1].replaceAll("-", "+").replaceAll("_", "/"));
    return { screen, part, value: JSON.parse(new TextDecoder().decode(Uint8Array.from(text, (letter) => letter.charCodeAt(0)))) };
  } catch {
    return { screen, part, value: data ? undefined : null };
  }
}

/** @param {string} screen @param {() => object} fields what the link carries */
export function shareButton(screen, fields) {
  async function share() {
    const filled = Object.entries(fields()).filter(([, value]) => value);
    const value = location.href.split("#")[0] + address(screen, Object.fromEntries(filled));
    const field = h("input", { id: "link", readonly: true, value, "aria-label": say("リンク", "The link") });
    const isCopied = await navigator.clipboard?.writeText(value).then(() => true, () => false);
    const isLocal = location.protocol === "file:" || location.hostname === "127.0.0.1";
    notify(
      isCopied ? say("リンクをコピーしました。", "The link was copied.") : say("このリンクをコピーしてください。", "Copy this link."),
      isLocal ? say("この端末でだけ開けます。人に渡すときは「記録」から書き出してください。", " It opens only on this device. To share your work, export it from the Record screen.") : "",
      field);
    field.select();
  }
  return button(say("リンクを作る", "Make a link"), share, { id: "share" });
}
