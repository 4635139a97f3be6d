// The panels of a search: the board, the queue, the tree and named boards such as the start.
import { drawBoard, drawChessboard, drawQueue } from "./boards.js";
import { fill, h, say } from "./dom.js";
import { drawTree, roleNames } from "./tree.js";

/** @param {string | null} id @param {string} label */
export function canvasFor(id, label) {
  const canvas = h("canvas", { id, role: "img", "aria-label": label });
  return { canvas, box: h("div", { class: "fill" }, canvas) };
}

/**
 * @param {import("./player.js").PlayerData} data
 * @param {import("./boards.js").Picture} picture
 * @param {import("./run.js").Run} run
 * @param {() => void} redraw
 */
export function searchPanels(data, picture, run, redraw) {
  const titles = { queue: say("キュー（左が先頭）", "Queue (front first)"), tree: say("探索木", "Search tree") };
  const [board, queue, tree] = [canvasFor("board", ""), canvasFor("queue", titles.queue), canvasFor("tree", titles.tree)];
  const [caption, queueSize, visited] = ["caption", "queue-size", "visited-size"].map((id) => h("b", { id }));
  const side = h("span");
  const whole = h("input", { type: "checkbox", id: "whole", change: redraw });
  const roles = Object.entries(roleNames()).filter(([role]) => role !== "false-goal" || run.nodes.some((n) => n.status === role));
  const legend = h("p", { class: "legend" }, roles.map(([role, name]) => h("span", { class: role }, name)));
  const landmarks = data.landmarks.map(([number, name]) => {
    const { canvas, box } = canvasFor(null, name);
    return { node: run.nodes[number], canvas, figure: h("figure", {}, h("figcaption", {}, name), box) };
  });
  const panels = [
    h("section", { class: "board" }, h("h2", {}, say("盤面 ", "Board "), caption), board.box),
    h("section", { class: "queue" }, h("h2", {}, titles.queue, " ", queueSize, " ", h("span", {}, say("／探索済み ", "/ Visited "), visited)), queue.box),
    h("section", { class: "tree" },
      h("h2", {}, titles.tree, say("（左の数は深さ）", " (depth on the left) "), side, h("label", {}, whole, say("全体", "Whole"))),
      tree.box, legend),
    landmarks.length > 0 && h("section", { class: "landmarks" }, landmarks.map((landmark) => landmark.figure)),
  ];

  /** @param {import("./run.js").Step} step */
  function show(step) {
    const [made, roleOf] = [run.nodes.slice(0, step.made), run.roles(step)];
    fill(caption, step.caption);
    fill(queueSize, step.rear - step.front);
    fill(visited, step.visited);
    if (picture === "chessboard") {
      const marks = new Map();
      for (const node of made) {
        if (!marks.has(node.board)) marks.set(node.board, { role: roleOf(node), label: node.depth });
      }
      drawChessboard(board.canvas, marks.set(step.board, { role: "ink", label: "♞" }), data.goal);
      board.canvas.setAttribute("aria-label", step.board);
    } else {
      const newest = made.at(-1);
      const role = newest?.board === step.board ? roleOf(newest) : "";
      drawBoard(board.canvas, picture, step.board, role.endsWith("goal") ? role : "ink");
    }
    let root = step.current;
    while (root?.parent) root = root.parent;
    const origin = data.landmarks.find(([number]) => number === root?.number)?.[1];
    fill(side, origin && say(`${origin}から`, `from ${origin}`));
    for (const { node, figure } of landmarks) figure.hidden = !node || node.number >= step.made;
    for (const { node, canvas } of landmarks) if (node) drawBoard(canvas, picture, node.board, "ink");
    drawQueue(queue.canvas, picture, step.rear - step.front, (n) => run.nodes[data.queued[step.front + n]].board);
    legend.hidden = !whole.checked && picture !== "chessboard";
    drawTree(tree.canvas, picture, made, roleOf, step.current, whole.checked);
  }

  return { panels, show };
}
