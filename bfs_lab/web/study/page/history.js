// The table of past results.
import { h, say } from "../../../trace/player/dom.js";
import { language } from "./content.js";
import { state } from "./store.js";

const MAX_SHOWN = 50;

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function historyView() {
  const cells = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) => h("tr", {}, texts.map((text) => h(tag, {}, text)));
  const rows = state.history.slice(-MAX_SHOWN).reverse().map(({ at, kind, score, count, seconds }) => cells("td", [
    new Date(at).toLocaleString(language(), { month: "numeric", day: "numeric", hour: "2-digit", minute: "2-digit" }),
    kind === "exam" ? say("問3", "The exam") : say("練習", "Practice"),
    `${score} / ${count}`,
    seconds ? clockText(seconds) : "",
  ]));
  const headings = cells("th", say("日時,種類,正解,時間", "Date,Type,Score,Time").split(","));
  return h("section", { class: "card" },
    h("h2", {}, say("これまでの成績", "History")),
    rows.length ? h("table", { id: "history" }, headings, rows) : h("p", {}, say("まだありません。", "Nothing yet.")));
}
