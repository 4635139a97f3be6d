// The puzzles screen. The solver gives hints, and the user can step through the literal program.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { Draft } from "./drafts.js";
import { call, problemOf, problemView, showResult } from "./engine.js";
import { codeField } from "./fields.js";
import { games } from "./games.js";
import { address } from "./links.js";
import { button, labelled, row } from "./widgets.js";

const MOVE_MS = 500;

/** @param {number} fraction */
const percent = (fraction) => `${100 * fraction}%`;

/** Draw the lines of the hexagram. @param {import("./games.js").Cell[]} cells */
function starLines(cells) {
  return cells.flatMap((a, n) => cells.slice(n + 1).map((b) => {
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const style = `left: ${percent(a.x)}; top: ${percent(a.y)}; width: ${percent(length)}; rotate: ${Math.atan2(b.y - a.y, b.x - a.x)}rad`;
    return length < 0.25 && h("i", { style });
  }));
}

/** @param {string} part */
export function puzzlesScreen(part) {
  const all = games();
  const puzzle = /** @type {keyof typeof all} */ (Object.hasOwn(all, part) ? part : "sliding");
  const game = all[puzzle];
  const draft = new Draft(`puzzle:${puzzle}`, [""]);
  const stored = draft.value;
  let positions = stored.length && stored.every((saved) => game.form.test(saved)) ? stored : [game.first];
  let timer = 0;
  const position = () => positions[positions.length - 1];
  const [board, count, advice] = [h("div", { id: "game", class: puzzle, role: "group", "aria-label": game.title }), h("h2", { id: "moves", "aria-live": "polite" }), h("div", { id: "advice", "aria-live": "polite" })];
  const spoiler = game.program === "exam" ? say("（問3 の答えが見えます）", " (shows the exam's answers)") : "";
  const stepper = h("a", { id: "literal", class: "button" });
  const undo = button(say("1 手戻す", "Undo"), () => go(positions.slice(0, -1)), { id: "undo" });

  /** @param {string} hinted the position to move to */
  function draw(hinted = "") {
    const [cells, moves, isSolved] = [game.cells(position()), positions.length - 1, position() === game.goal(position())];
    const hadFocus = board.contains(document.activeElement);
    fill(board, puzzle === "hexagram" && starLines(cells), cells.map(({ x, y, size, text, name, kind, next }) => h("button", {
      class: `${kind} ${next === hinted ? "hinted" : ""}`, disabled: !next, "aria-label": name, click: () => go([...positions, next || ""]),
      style: `left: ${percent(x)}; top: ${percent(y)}; --size: ${size}`,
    }, text)));
    if (hadFocus) /** @type {HTMLElement | null} */ (board.querySelector(":enabled"))?.focus({ preventScroll: true });
    fill(count, isSolved ? say(`完成です。${moves} 手でした。`, `Solved in ${moves} move(s).`) : say(`${moves} 手`, `${moves} move(s)`));
    const start = isSolved ? positions[0] : position();
    stepper.href = address("steps", { program: game.program, start });
    fill(stepper, isSolved ? say("最初の局面からプログラムを追う", "Step through the program from the start") : say("この局面でプログラムを追う", "Step through the program from here"), spoiler);
    [stepper.hidden, undo.disabled] = [start === game.goal(start) || !(game.canTrace?.(start) ?? true), !moves];
  }

  /** @param {string[]} next */
  function go(next, isPlaying = false) {
    clearTimeout(timer);
    draft.set((positions = next));
    if (!isPlaying) fill(advice);
    draw();
    if (positions.length > 1 && position() === game.goal(position())) showFewestMoves();
  }

  function showFewestMoves() {
    const played = positions;
    showResult(advice, call("solve", { puzzle, start: positions[0] }), ({ length }) =>
      played === positions && h("p", {}, say(`最短は ${length - 1} 手です。`, `The shortest solution has ${length - 1} move(s).`)));
  }

  /** @param {(path: string[]) => import("./widgets.js").Child} use */
  function withSolution(use) {
    const start = position();
    clearTimeout(timer);
    showResult(advice, call("solve", { puzzle, start }), (path) => start === position() && use(path));
  }

  const hint = () => withSolution((path) => {
    const cell = game.cells(path[0]).find(({ next }) => next === path[1]);
    draw(path[1]);
    return cell && h("p", { class: "hint" }, say(`次は「${cell.name.trim()}」に触れます。最短であと ${path.length - 1} 手です。`, `Tap ${cell.name.trim()} next. The shortest solution from here has ${path.length - 1} move(s).`));
  });

  /** @param {string[]} path */
  function watch(path) {
    const left = h("span");
    const playFrom = (/** @type {number} */ move) => {
      fill(left, say(`最短手順を再生中（あと ${path.length - move} 手）`, `Playing a shortest solution (${path.length - move} move(s) left)`));
      timer = window.setTimeout(() => {
        if (!board.isConnected) return;
        go([...positions, path[move]], move + 1 < path.length);
        if (move + 1 < path.length) playFrom(move + 1);
      }, MOVE_MS);
    };
    const pause = () => {
      go(positions);
      byId("watch").focus();
    };
    if (path.length > 1) playFrom(1);
    return path.length > 1 && row(left, button(say("止める", "Pause"), pause, { id: "pause" }));
  }

  /** @param {string} start */
  function deal(start) {
    go([start]);
    board.scrollIntoView({ block: "nearest" });
  }

  const setUpTyped = () => showResult(advice, call("solve", { puzzle, start: typed.value }), ([start]) =>
    game.form.test(start) ? void deal(start) : problemView(problemOf(say(`この画面では遊べない局面です（例: ${game.first}）。`, `This position cannot be played here. Try one like ${game.first}.`))),
  (problem) => h("div", {}, h("p", {}, say(`${typed.value} は並べられません。`, `${typed.value} could not be set up.`)), problemView(problem)));
  /** @type {HTMLInputElement} */
  const typed = codeField("input", "", () => ["/", "-"], { id: "position", hint: game.first, changed() {}, entered: setUpTyped });

  draw();
  const tabs = Object.entries(all).map(([name, { title }]) => h("a", { class: "button", href: `#/puzzles/${name}`, "aria-current": name === puzzle && "page" }, title));
  return h("div", { class: "two" },
    h("div", {}, h("h1", { class: "wide-only" }, say("パズル", "Puzzles")), h("nav", { class: "line", "aria-label": say("パズルの種類", "The puzzles") }, tabs), h("p", {}, game.rule), board),
    h("section", { class: "card sheet" },
      count,
      row(
        button(say("ヒント", "Hint"), hint, { id: "hint", class: "main" }),
        button(say("最短手順を見る", "Watch a solution"), () => withSolution(watch), { id: "watch" }),
        undo,
        button(say("最初から", "Restart"), () => go(positions.slice(0, 1)))),
      advice,
      row(stepper),
      draft.earlierView((moves) => say(`${moves[0]} から ${moves.length - 1} 手`, `${moves.length - 1} move(s) from ${moves[0]}`)),
      h("h3", {}, say("新しい問題", "A new puzzle")),
      row(game.deals.map(([name, shuffle]) => button(name, () => deal(shuffle())))),
      h("div", { class: "line entry" }, labelled(say("自分で決める", "Your own position"), typed), button(say("並べる", "Set it up"), setUpTyped, { id: "own" }))));
}
