// Draw the search tree: either the nodes around the current one at a readable size, or all of them.
import { BOARDS, clearCanvas, colour, disc, line, write } from "./boards.js";
import { say } from "./dom.js";

/** @typedef {import("./run.js").TreeNode} TreeNode */

/** @returns {Record<string, string>} */
export function roleNames() {
  return {
    new: say("作成直後", "new"),
    waiting: say("キュー", "queued"),
    current: say("探索中", "current"),
    done: say("展開済み", "expanded"),
    terminal: say("終端", "terminal"),
    goal: say("ゴール", "goal"),
    "false-goal": say("誤判定", "not the goal"),
  };
}

/** List the current node's parent, its siblings and its children. @param {TreeNode[]} made @param {TreeNode | undefined} current */
function around(made, current) {
  const isMade = (/** @type {TreeNode} */ node) => node.number < made.length;
  const children = (current?.children ?? []).filter(isMade).slice(-8);
  if (!current?.parent) return [made.slice(0, 2).filter((node) => !node.parent), children];
  const siblings = current.parent.children.filter(isMade);
  const first = Math.max(0, siblings.indexOf(current) - 7);
  return [[current.parent], siblings.slice(first, first + 8), children];
}

/** @param {TreeNode[]} made */
function byDepth(made) {
  /** @type {TreeNode[][]} */
  const rows = [];
  for (const node of made) (rows[node.depth] ??= []).push(node);
  return rows;
}

/**
 * Draw each node as a board, or as a dot if its row has no room for boards.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./boards.js").Picture} picture
 * @param {TreeNode[]} made
 * @param {(node: TreeNode) => string} roleOf
 * @param {TreeNode | undefined} current
 * @param {boolean} isWhole
 */
export function drawTree(canvas, picture, made, roleOf, current, isWhole) {
  const { pen, width, height } = clearCanvas(canvas);
  const rows = isWhole ? byDepth(made) : around(made, current);
  const [margin, pitch, names] = [26, height / Math.max(rows.length, 3), roleNames()];
  const largest = Math.min(isWhole ? pitch * 0.75 : pitch - 28, picture === "chessboard" ? 34 : 110);
  /** @type {Map<TreeNode | undefined, number[]>} */
  const places = new Map();
  rows.forEach((row, level) => {
    const [share, y] = [(width - margin) / row.length, (level + 0.5) * pitch - (isWhole ? 0 : 6)];
    if (row.length && pitch > 11) write(pen, row[0].depth, 9, y, 11, colour("faint"));
    row.forEach((node, n) => places.set(node, [margin + (n + 0.5) * share, y, Math.min(largest, share * 0.9)]));
  });
  const pathToRoot = new Set();
  for (let node = current; node; node = node.parent) pathToRoot.add(node);
  for (const [node, [x, y, size]] of places) {
    const above = places.get(node?.parent);
    const from = above && [above[0], above[1] + (isWhole ? 0 : above[2] / 2 + 15)];
    if (from) line(pen, from, [x, y - size / 2], colour(pathToRoot.has(node) ? "current" : "rule"), pathToRoot.has(node) ? 2 : 1);
  }
  for (const node of rows.flat()) {
    const [[x, y, size], role] = [places.get(node) ?? [], roleOf(node)];
    if (size >= 18) BOARDS[picture](pen, node.board, x, y, size, colour(role));
    else disc(pen, x, y, node === current ? 5 : Math.min(4, Math.max(0.8, size / 2)), colour(role));
    const name = picture === "star" && role === "goal" ? say("出会い", "they meet") : names[role];
    if (isWhole) continue;
    const room = (0.94 * (width - margin)) / (rows.find((row) => row.includes(node))?.length ?? 1);
    write(pen, name, x, y + size / 2 + 8, picture === "chessboard" ? 9 : 11, colour("ink"), room);
  }
}
