// Rounds of practice, as their events describe them.
import { Draft } from "./drafts.js";
import { add, all, remove } from "./events.js";

const MAX_ITEMS = 30;
const LONGEST_PAUSE_MS = 300_000; // a longer pause was a break, and is not counted

export const practiceSettings = new Draft("practice", { count: 0, minutes: 0 });

/** @param {string} round */
export function typedDraft(round) {
  return new Draft(`typed:${round}`, { index: 0, text: "" });
}

/** @param {{question: string, key: string}[]} items */
export function beginRound(items) {
  const { minutes } = practiceSettings.value;
  const asked = items.slice(0, MAX_ITEMS).map(({ question, key }) => ({ question, key }));
  location.hash = `#/practice/${add("round", { items: asked, deadline: minutes && Date.now() + minutes * 60_000 })}`;
}

/** List the rounds, oldest first. Only an item that was answered or given up counts in a score. */
export function rounds() {
  const [allTries, allMoves] = [all("try"), all("move")];
  return all("round").map((round) => {
    const [tries, moves] = [allTries.filter((event) => event.sitting === round.id), allMoves.filter((event) => event.round === round.id)];
    const items = round.items.map(({ question, key }, index) => {
      const own = tries.filter((event) => event.question === question && event.item === key);
      const count = (/** @type {string} */ name) => moves.filter((event) => event.index === index && event.move === name).length;
      const right = own.some((event) => event.right);
      return { question, key, right, tries: own.length, hints: count("hint"), isOver: right || count("leave") > 0, isUnaided: own[0]?.right && !own[0].aided };
    });
    const times = [round, ...tries, ...moves.filter((event) => event.move !== "end")].map((event) => event.at).sort((a, b) => a - b);
    const position = items.findIndex((item) => !item.isOver);
    const isStopped = position < 0 || moves.some((event) => event.move === "end");
    const isOutOfTime = !isStopped && round.deadline > 0 && Date.now() >= round.deadline;
    return {
      ...round, items, position, isOutOfTime,
      events: [round, ...tries, ...moves],
      isEnded: isStopped || isOutOfTime,
      endedAt: times[times.length - 1],
      score: items.filter((item) => item.right).length,
      count: items.filter((item) => item.tries).length,
      seconds: Math.round(times.slice(1).reduce((sum, at, n) => sum + (at - times[n] < LONGEST_PAUSE_MS ? at - times[n] : 0), 0) / 1000),
    };
  });
}

/** @typedef {ReturnType<typeof rounds>[number]} Round */

/** @param {Round} round */
export function deleteRound(round) {
  remove([...round.events, ...typedDraft(round.id).versions]);
}
