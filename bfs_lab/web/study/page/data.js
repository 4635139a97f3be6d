// The "Data" screen: export, import, history and credits.
import { fill, h, say } from "../../../trace/player/dom.js";
import { content } from "./content.js";
import { problemOf, problemView } from "./engine.js";
import { historyView } from "./history.js";
import { redraw } from "./links.js";
import { exportedText, importState } from "./store.js";
import { button, download, labelled, notify, row } from "./widgets.js";

const MAX_BYTES = 20_000_000;

export function dataScreen() {
  const errorArea = h("div");

  /** @param {File | undefined} file */
  async function read(file) {
    if (!file) return;
    try {
      if (file.size > MAX_BYTES) throw new RangeError("too large");
      importState(await file.text());
      notify(say("読み込みました。それまでの入力は「前の入力に戻す」に残っています。", "The file was imported. What you had typed before is under Earlier work."));
      redraw();
    } catch {
      fill(errorArea, problemView(problemOf(say(
        `${file.name} は、このアプリが書き出したファイル（形式 1）ではありません。何も変更していません。`,
        `${file.name} is not a file that this app exported (format 1). Nothing was changed.`,
      ))));
    }
  }

  return h("div", { class: "narrow" },
    h("h1", {}, say("記録", "Data")),
    h("section", { class: "card" },
      h("p", {}, say("入力と成績は、このブラウザーの中だけに保存されます。別の端末へはファイルで移せます。", "Your input and your results are stored only in this browser. Export a file to move them to another device.")),
      row(
        button(say("ファイルに書き出す", "Export"), () => download("bfs-lab-study.json", exportedText()), { id: "export" }),
        labelled(say("ファイルから読み込む", "Import"), h("input", { id: "import", type: "file", change: (event) => read(event.target.files[0]) }))),
      errorArea),
    historyView(),
    h("section", { class: "card credits" },
      h("h2", {}, say("出典とライセンス", "Credit and licences")),
      h("p", {}, say(
        "問3 は独立行政法人情報処理推進機構（IPA）の試験問題です。図7 は、その Python 訳から印字しています。問題文は IPA のサイトの「過去問題」にあります。六芒星は Makoto Hiroi さんの記事、ナイトは CheckiO の問題とブログ summer_tree_home の解答に基づきます。",
        "The exam question belongs to IPA, and Figure 7 is printed from our Python translation of it. The full question is among the past papers on IPA's site. The hexagram puzzle is based on Makoto Hiroi's article. The knight puzzle is based on a CheckiO mission and the solution on the blog summer_tree_home.",
      )),
      content.notice && h("p", { lang: "en" }, content.notice)));
}
