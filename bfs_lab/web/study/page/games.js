// The rules of the three playable puzzles. A position is text that `solve` and `trace` accept as a start.
import { STAR } from "../../../trace/player/boards.js";
import { say } from "../../../trace/player/dom.js";

/**
 * @typedef {object} Cell
 * @property {number} x its centre, as a fraction of the board's side
 * @property {number} y
 * @property {number} size
 * @property {string} text
 * @property {string} name
 * @property {string} kind
 * @property {string | false} next the position after the cell is tapped, or false if it cannot be tapped
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} rule
 * @property {string} program the literal program to step through
 * @property {string} first the position that is shown first
 * @property {RegExp} form matches a playable position
 * @property {(position: string) => boolean} [canTrace] whether that program can take the position
 * @property {(position: string) => Cell[]} cells
 * @property {(position: string) => string} goal
 * @property {[string, () => string][]} deals each button's text, and a function that makes a new position
 */

/** @type {<T>(list: T[], a: number, b: number) => T[]} */
const swapped = (list, a, b) => list.map((item, n) => (n === a ? list[b] : n === b ? list[a] : item));
/** @type {<T>(list: T[]) => T} */
const randomChoice = (list) => list[Math.floor(Math.random() * list.length)];

/** Make random moves away from the goal. @param {(position: string) => Cell[]} cells @param {string} goal @param {number} moves */
function scrambled(cells, goal, moves) {
  const nearby = (/** @type {string} */ from) => cells(from).flatMap(({ next }) => (next ? [next] : []));
  const tooEasy = [goal, ...nearby(goal), ...nearby(goal).flatMap(nearby)];
  let [before, position] = ["", goal];
  for (let n = 0; n < moves || tooEasy.includes(position); n++) {
    [before, position] = [position, randomChoice(nearby(position).filter((next) => next !== before))];
  }
  return position;
}

/** @param {(string | number)[]} tiles @param {number} width */
function slidingText(tiles, width) {
  return tiles.map((tile, n) => (n % width ? " " : n ? "/" : "") + tile).join("");
}

/** @param {number} width @param {number} count */
function slidingGoal(width, count = width ** 2) {
  return slidingText(Array.from({ length: count }, (_, n) => (n + 1) % count), width);
}

/** @param {string} position @returns {Cell[]} */
function slidingCells(position) {
  const [tiles, width] = [position.split(/[ /]/), position.split("/")[0].split(" ").length];
  const [blank, size] = [tiles.indexOf("0"), 1 / Math.max(width, tiles.length / width)];
  const place = (/** @type {number} */ n) => [n % width, Math.floor(n / width)];
  return tiles.map((tile, n) => {
    const [[x, y], [blankX, blankY]] = [place(n), place(blank)];
    const next = Math.hypot(x - blankX, y - blankY) === 1 && slidingText(swapped(tiles, n, blank), width);
    const look = n === blank ? { text: "", name: say("空白マス", "the empty cell"), kind: "empty" } : { text: tile, name: tile, kind: "tile" };
    return { x: (x + 0.5) * size, y: (y + 0.5) * size, size: size * 0.95, next, ...look };
  });
}

/** @param {string} position @returns {Cell[]} */
function starCells(position) {
  const blank = position.indexOf("0");
  return STAR.map(([x, y], n) => {
    const isNear = n !== blank && Math.hypot(x - STAR[blank][0], y - STAR[blank][1]) < 0.25;
    const kind = ["empty", "black", "white"][Number(position[n])];
    const piece = say(["空き", "黒", "白"][Number(position[n])], kind);
    return { x, y, size: 0.15, text: String(n), name: `${n}: ${piece}`, kind: `round ${kind}`, next: isNear && swapped([...position], n, blank).join("") };
  });
}

const FILES = "abcdefgh";
const SQUARES = [...FILES].flatMap((file) => [..."12345678"].map((rank) => file + rank));

/** @param {string} position @returns {Cell[]} */
function knightCells(position) {
  const [knight, goal] = position.split("-");
  const place = (/** @type {string} */ square) => [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return SQUARES.map((name) => {
    const [[x, y], [fromX, fromY]] = [place(name), place(knight)];
    const next = Math.abs((x - fromX) * (y - fromY)) === 2 && `${name}-${goal}`;
    const sign = name === knight ? "♞" : name === goal ? "★" : "";
    const kind = `square ${(x + y) % 2 ? "dark" : ""} ${sign && "piece"}`;
    return { x: (x + 0.5) / 8, y: (y + 0.5) / 8, size: 1 / 8, text: sign || name, name: `${name} ${sign}`, kind, next };
  });
}

/** @returns {Record<"sliding" | "hexagram" | "knight", Game>} */
export function games() {
  const [starStart, starGoal] = ["1111110222222", "2222220111111"];
  const knightDeal = () => {
    const start = randomChoice(SQUARES);
    return `${start}-${randomChoice(SQUARES.filter((square) => square !== start))}`;
  };
  return {
    sliding: {
      title: say("スライドパズル", "Sliding"),
      rule: say("空白マスの隣の駒に触れると動きます。1 から順に並べてください。", "Tap a tile next to the empty cell to slide it. Put the tiles in order."),
      program: "exam", first: "4 1 3/7 2 6/5 0 8", form: /^(?=.*\b0\b)\d+([ /]\d+){3,99}$/, cells: slidingCells,
      canTrace: (position) => position.split("/").length === position.split("/")[0].split(" ").length,
      goal: (position) => slidingGoal(position.split("/")[0].split(" ").length, position.split(/[ /]/).length),
      deals: [[2, 5], [3, 14], [4, 24]].map(([side, moves]) => [`${side}×${side}`, () => scrambled(slidingCells, slidingGoal(side), moves)]),
    },
    hexagram: {
      title: say("六芒星", "Hexagram"),
      rule: say("空いた場所へ、線でつながった駒を動かします。白を 0～5 に、黒を 7～12 に集めてください。", "Slide a piece along a line into the empty place. Move the white pieces to 0-5 and the black pieces to 7-12."),
      program: "hexagram", first: starStart, form: /^(?=(.*1){6})(?=(.*2){6})(?=.*0)[012]{13}$/, cells: starCells, goal: () => starGoal,
      deals: [[say("やさしい問題", "An easy one"), () => scrambled(starCells, starGoal, 10)], [say("30 手の難問", "A hard one: 30 moves"), () => starStart]],
    },
    knight: {
      title: say("ナイト", "Knight"),
      rule: say("♞ を、できるだけ少ない手数で ★ まで動かしてください。", "Move ♞ to ★ in as few moves as you can."),
      program: "knight", first: "b1-d5", form: /^[a-h][1-8]-[a-h][1-8]$/, cells: knightCells,
      goal: (position) => `${position.slice(3)}-${position.slice(3)}`,
      deals: [[say("別の問題", "Another puzzle"), knightDeal]],
    },
  };
}
