// Play a puzzle, with the solver for hints and the literal program to step through.
import { fill, h, say } from "../../../trace/player/dom.js";
import { call, problemOf, problemView, showResult } from "./engine.js";
import { codeField } from "./fields.js";
import { games } from "./games.js";
import { address } from "./links.js";
import { save, state } from "./store.js";
import { button, labelled, row } from "./widgets.js";

const MOVE_MS = 500;

/** @param {number} fraction */
const percent = (fraction) => `${100 * fraction}%`;

/** The star's lines. @param {import("./games.js").Cell[]} cells */
function wires(cells) {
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
  const stored = state.puzzles[puzzle];
  let trail = stored.length && stored.every((each) => game.form.test(each)) ? stored : [game.first];
  let timer = 0;
  const position = () => trail[trail.length - 1];
  const [board, count, advice] = [h("div", { id: "game", class: puzzle, role: "group", "aria-label": game.title }), h("h2", { id: "moves", "aria-live": "polite" }), h("div", { id: "advice", "aria-live": "polite" })];
  const spoiler = game.program === "exam" ? say("（問3 の答えが見えます）", " (shows the exam's answers)") : "";
  const stepper = h("a", { id: "literal", class: "button" }, say("この局面でプログラムを追う", "Step through the program from here") + spoiler);
  const undo = button(say("1 手戻す", "Undo"), () => go(trail.slice(0, -1)), { id: "undo" });

  /** @param {string} hinted the position to move to */
  function draw(hinted = "") {
    const [cells, moves, isSolved] = [game.cells(position()), trail.length - 1, position() === game.goal(position())];
    const hadFocus = board.contains(document.activeElement);
    fill(board, puzzle === "hexagram" && wires(cells), cells.map(({ x, y, size, text, name, kind, next }) => h("button", {
      class: `${kind} ${next === hinted ? "hinted" : ""}`, disabled: !next, "aria-label": name, click: () => go([...trail, next || ""]),
      style: `left: ${percent(x)}; top: ${percent(y)}; --size: ${size}`,
    }, text)));
    if (hadFocus) /** @type {HTMLElement | null} */ (board.querySelector(":enabled"))?.focus({ preventScroll: true });
    fill(count, isSolved ? say(`完成です。${moves} 手でした。`, `Solved in ${moves} move(s).`) : say(`${moves} 手`, `${moves} move(s)`));
    stepper.href = address("steps", { program: game.program, start: position() });
    [stepper.hidden, undo.disabled] = [isSolved, !moves];
  }

  /** @param {string[]} next */
  function go(next) {
    clearTimeout(timer);
    state.puzzles[puzzle] = trail = next;
    save();
    fill(advice);
    draw();
    if (trail.length > 1 && position() === game.goal(position())) tellTheFewest();
  }

  function tellTheFewest() {
    const played = trail;
    showResult(advice, call("solve", { puzzle, start: trail[0] }), ({ length }) =>
      played === trail && h("p", {}, say(`最短は ${length - 1} 手です。`, `The fewest is ${length - 1}.`)));
  }

  /** @param {(path: string[]) => import("./widgets.js").Child} use */
  function solved(use) {
    const start = position();
    clearTimeout(timer);
    showResult(advice, call("solve", { puzzle, start }), (path) => start === position() && use(path));
  }

  const hint = () => solved((path) => {
    const cell = game.cells(path[0]).find(({ next }) => next === path[1]);
    draw(path[1]);
    return cell && h("p", { class: "hint" }, say(`次は「${cell.name.trim()}」に触れます。最短であと ${path.length - 1} 手です。`, `Next: ${cell.name.trim()}. The fewest moves from here: ${path.length - 1}.`));
  });

  /** @param {string[]} path */
  function watch(path) {
    const advance = () => {
      if (!board.isConnected) return;
      go([...trail, path[1]]);
      if (path.length > 2) fill(advice, watch(path.slice(1)));
    };
    if (path.length < 2) return null;
    timer = window.setTimeout(advance, MOVE_MS);
    return row(say(`最短手順を再生中（あと ${path.length - 1} 手）`, `A shortest solution: ${path.length - 1} to go`), button(say("止める", "Pause"), () => go(trail)));
  }

  const own = () => showResult(advice, call("solve", { puzzle, start: typed.value }), ([start]) =>
    game.form.test(start) ? void go([start]) : problemView(problemOf(say(`この画面では遊べない局面です（例: ${game.first}）。`, `That cannot be played here. Try one like ${game.first}.`))),
  (problem) => h("div", {}, h("p", {}, say(`${typed.value} は並べられません。`, `${typed.value} was not set up.`)), problemView(problem)));
  /** @type {HTMLInputElement} */
  const typed = codeField("input", "", () => ["/", "-"], { id: "position", hint: game.first, changed() {}, entered: own });

  draw();
  const tabs = Object.entries(all).map(([name, each]) => h("a", { class: "button", href: `#/puzzles/${name}`, "aria-current": name === puzzle && "page" }, each.title));
  return h("div", { class: "two" },
    h("div", {}, h("h1", { class: "wide-only" }, say("パズル", "Puzzles")), h("nav", { class: "line", "aria-label": say("パズルの種類", "The puzzles") }, tabs), h("p", {}, game.rule), board),
    h("section", { class: "card sheet" },
      count,
      row(
        button(say("ヒント", "Hint"), hint, { id: "hint", class: "main" }),
        button(say("最短手順を見る", "Watch a solution"), () => solved(watch), { id: "watch" }),
        undo,
        button(say("最初から", "Restart"), () => go(trail.slice(0, 1)))),
      advice,
      row(stepper),
      h("h3", {}, say("新しい問題", "A new puzzle")),
      row(game.deals.map(([name, deal]) => button(name, () => go([deal()])))),
      h("div", { class: "line entry" }, labelled(say("自分で決める", "Your own"), typed), button(say("並べる", "Set it up"), own, { id: "own" }))));
}
