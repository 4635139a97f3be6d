// The "Record" screen: results, export, import, deletion and credits.
import { fill, h, say } from "../../../trace/player/dom.js";
import { content } from "./content.js";
import { problemOf, problemView } from "./engine.js";
import { all, exportedText, importText, remove } from "./events.js";
import { historyView, topicsView } from "./history.js";
import { forget, questions } from "./questions.js";
import { EVENTS } from "./shapes.js";
import { button, deleteButton, download, labelled, notify, redraw, row } from "./widgets.js";

const MAX_BYTES = 20_000_000;

export function exportButton() {
  return button(say("ファイルに書き出す", "Export"), () => download("bfs-lab-study.json", exportedText()), { class: "export" });
}

function storageView() {
  const sizes = questions().flatMap((question) => (question.own ? [{ question, size: JSON.stringify(question.own.versions).length }] : []));
  const rows = sizes.sort((a, b) => b.size - a.size).map(({ question, size }) => h("li", { class: "line spread" },
    h("span", {}, question.title, h("small", {}, say(` ${size.toLocaleString("en")} 文字`, ` ${size.toLocaleString("en")} characters`))),
    deleteButton(say(`「${question.title}」とその成績を削除しますか。`, `Delete "${question.title}" and its results?`), () => forget(question))));
  const everything = () => remove(/** @type {(keyof typeof EVENTS)[]} */ (Object.keys(EVENTS)).flatMap((type) => all(type)));
  return h("section", { class: "card", id: "storage" },
    h("h2", {}, say("要らないものを消す", "Delete what you no longer want")),
    h("ul", { class: "plain" }, rows),
    row(deleteButton(say("解答、自分の問題、成績を全て削除しますか。元に戻せません。", "Delete all your answers, questions and results? This cannot be undone."), everything, say("全て削除", "Delete everything"))));
}

export function dataScreen() {
  const errorArea = h("div");

  /** @param {File | undefined} file */
  async function read(file) {
    if (!file) return;
    try {
      if (file.size > MAX_BYTES) throw new RangeError("too large");
      const count = importText(await file.text());
      notify(count
        ? say("読み込んで、今までの記録に加えました。同じ欄に二つの入力があれば、古い方は「前の入力に戻す」にあります。", "The file was added to your record. Where there are now two versions of something, the older one is under Earlier work.")
        : say("このファイルの内容は、すでに全て入っています。", "You already have everything that is in this file."));
      redraw();
    } catch {
      fill(errorArea, problemView(problemOf(say(
        `${file.name} は、このアプリが書き出したファイル（形式 1 か 2）ではありません。何も変更していません。`,
        `${file.name} is not a file that this app exported (format 1 or 2). Nothing was changed.`,
      ))));
    }
  }

  return h("div", { class: "narrow" },
    h("h1", {}, say("記録", "Record")),
    topicsView(),
    h("section", { class: "card" },
      h("p", {}, say("入力と成績は、このブラウザーの中だけに保存されます。別の端末へはファイルで移せます。", "Your input and your results are stored only in this browser. Export a file to move them to another device.")),
      row(
        Object.assign(exportButton(), { id: "export" }),
        labelled(say("ファイルから読み込む", "Import"), h("input", { id: "import", type: "file", change: (event) => read(event.target.files[0]) }))),
      errorArea),
    historyView(),
    storageView(),
    h("section", { class: "card credits" },
      h("h2", {}, say("出典とライセンス", "Credit and licences")),
      h("p", {}, say(
        "問3 は独立行政法人情報処理推進機構（IPA）の試験問題です。図7 は、その Python 訳から印字しています。問題文は IPA のサイトの「過去問題」にあります。六芒星は Makoto Hiroi さんの記事、ナイトは CheckiO の問題とブログ summer_tree_home の解答に基づきます。",
        "The exam question belongs to IPA, and Figure 7 is printed from our Python translation of it. The full question is among the past papers on IPA's site. The hexagram puzzle is based on Makoto Hiroi's article. The knight puzzle is based on a CheckiO mission and the solution on the blog summer_tree_home.",
      )),
      h("p", {}, say("問3 の問題文とコースの問題は、bfs-lab が書いたものです。", "The statement of the exam question, and the questions of the course, are our own writing.")),
      content.notice && h("p", { lang: "en" }, content.notice)));
}
