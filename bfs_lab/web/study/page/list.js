// The first screen: every question, with its topic, its level and the user's progress.
import { h, say } from "../../../trace/player/dom.js";
import { all } from "./events.js";
import { reviewButtons } from "./practice_start.js";
import { forget, questions } from "./questions.js";
import { solvedItems } from "./record.js";
import { deleteButton, row } from "./widgets.js";

/** @param {number} level */
export function levelText(level) {
  return ["", say("基本", "Basic"), say("標準", "Intermediate"), say("応用", "Advanced")][level] ?? "";
}

/** @param {import("./questions.js").Question} question */
function progressView({ id, description }) {
  const solved = solvedItems(id);
  if (!description) {
    const count = all("sheet").findLast((sheet) => sheet.question === id);
    return count && h("b", { class: `badge ${count.score === count.count ? "good" : "unsure"}` }, `${count.score} / ${count.count}`);
  }
  const [done, count] = [description.blanks.filter(({ label }) => solved.has(label)).length, description.blanks.length];
  return h("b", { class: `badge ${done === count ? "good" : done ? "unsure" : "idle"}` }, done === count && "✓ ", `${done} / ${count}`);
}

/** @param {import("./questions.js").Question} question */
function entryView(question) {
  const { id, title, topic, description, own } = question;
  const facts = [topic, levelText(description?.level ?? 0)].filter(Boolean).join(" · ");
  return h("li", { "data-question": id },
    h("a", { href: id === "exam" ? "#/exam" : `#/q/${encodeURIComponent(id)}` }, h("span", {}, h("b", {}, title), h("small", {}, facts)), progressView(question)),
    own && deleteButton(say(`「${title}」とその成績を削除しますか。`, `Delete "${title}" and its results?`), () => forget(question)));
}

export function listScreen() {
  const listed = questions();
  const group = (/** @type {string} */ title, /** @type {typeof listed} */ members) =>
    members.length > 0 && h("section", {}, h("h2", {}, title), h("ul", { class: "plain questions" }, members.map(entryView)));
  const isTeachers = (/** @type {string} */ id) => id.startsWith("task-");
  return h("div", { class: "narrow" },
    h("h1", {}, say("問題", "Questions")),
    h("p", {}, say(
      "プログラムの空欄を埋めると、その解答を実際に動かして採点します。間違いなら、どの入力の、どの行で違うのかを示します。",
      "Fill in the blanks of a program, and your answers are marked by running them. A wrong one is shown the input and the line where it fails.")),
    row(reviewButtons(), h("a", { class: "button", href: "#/any/new" }, say("自分の問題を貼り付ける", "Paste your own question"))),
    group(say("過去問題", "A past paper"), listed.slice(0, 1)),
    group(say("先生の問題", "From your teacher"), listed.filter(({ id }) => isTeachers(id))),
    group(say("自分の問題", "Your own"), listed.filter(({ own }) => own)),
    group(say("コース", "The course"), listed.slice(1).filter(({ id, own }) => !own && !isTeachers(id))));
}
