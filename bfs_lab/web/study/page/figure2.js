// Draw the search tree of Figure 2 from any root.
import { h, say } from "../../../trace/player/dom.js";
import { call, showResult } from "./engine.js";
import { codeField } from "./fields.js";
import { address } from "./links.js";
import { button, folded, labelled, row, select } from "./widgets.js";

const asked = { start: "867/254/391", depth: 2 };

export function figure2() {
  const area = h("div");
  const draw = () => showResult(area, call("tree", asked), ({ svg, lines }) => {
    const picture = h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: lines.slice(0, 200).join("\n") });
    const pane = h("div", { class: "picture", tabindex: 0 }, picture);
    picture.onload = () => (pane.scrollLeft = (pane.scrollWidth - pane.clientWidth) / 2);
    const href = address("steps", { program: "exam", start: asked.start });
    return [pane, h("a", { class: "button", href }, say("この盤面で図7 を 1 行ずつ見る（答えが見えます）", "Step through Figure 7 on this board (shows the answers)"))];
  });
  const root = codeField("input", asked.start, () => ["/"], { id: "root", changed: (text) => (asked.start = text), entered: draw });
  const depths = ["1", "2", "3", "4", "5"].map((depth) => [depth, depth]);
  const depth = select(depths, String(asked.depth), (value) => {
    asked.depth = Number(value);
    draw();
  });
  const view = folded(say("図2 の探索木（設問1 の答えが見えます）", "Figure 2, the search tree (it shows the answer to 設問1)"),
    row(labelled(say("ルートの盤面", "Root board"), root), labelled(say("深さ", "Depth"), depth), button(say("描く", "Draw"), draw, { id: "draw" })),
    area);
  view.id = "figure2";
  view.addEventListener("toggle", () => view.open && draw());
  return view;
}
