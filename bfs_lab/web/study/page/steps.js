// The step player's screen. Its URL says what to run, so that Back, Forward and reload all work.
import { fill, h, say } from "../../../trace/player/dom.js";
import { mountPlayer } from "../../../trace/player/player.js";
import { call, showResult } from "./engine.js";
import { state } from "./store.js";
import { withLimits } from "./remedies.js";
import { button, row } from "./widgets.js";

const FIRST_STEPS = 5_000;

/** @param {any} wanted a program, a start and answers; or null for the pasted program */
export function stepsScreen(wanted) {
  const [area, more] = [h("div", {}, h("p", {}, say("実行を記録しています…", "Recording the run…"))), h("span")];

  /** @param {number} steps */
  async function record(steps) {
    const { program, start, answers = {} } = wanted ?? {};
    const pending = wanted ? call("trace", { program, start, answers, steps }) : call("run", { work: withLimits(state.any), steps });
    const root = h("div");
    await showResult(area, pending, () => root);
    if (!root.isConnected) return;
    const data = await pending;
    data.title ||= say("貼り付けたプログラム", "Your program");
    const actions = mountPlayer(root, data);
    if (data.divergesAt) actions.diverge();
    fill(more, data.hasMore && button(say("もっと先まで記録する", "Record more steps"), () => record(steps * 8), { id: "more" }));
  }

  record(wanted?.program === "hexagram" ? 4 * FIRST_STEPS : FIRST_STEPS);
  const home = wanted ? (Object.keys(wanted.answers ?? {}).length ? "exam" : "puzzles") : "any";
  const leave = () => (history.state?.hasEarlier ? history.back() : (location.hash = `#/${home}`));
  return h("div", { class: "steps" }, row(button(say("← 前の画面へ", "← Back"), leave, { id: "leave" }), more), area);
}
