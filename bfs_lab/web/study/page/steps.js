// The step player's screen. Its URL says what to run, so that Back, Forward and reload all work.
import { fill, h, say } from "../../../trace/player/dom.js";
import { mountPlayer } from "../../../trace/player/player.js";
import { editedId } from "./any.js";
import { call, problemOf, showResult } from "./engine.js";
import { asSent, ownDraft, questionWithId } from "./questions.js";
import { button, row } from "./widgets.js";

const FIRST_STEPS = 5_000;

/** @param {any} wanted a literal program and its start, a question, or one of the user's own; and any answers @param {number} steps */
async function recorded(wanted, steps) {
  const { program, start, answers = {}, question, own = editedId(), fields } = wanted ?? {};
  if (program) return call("trace", { program, start, answers, steps });
  if (!question) return call("step", { work: asSent({ ...ownDraft(own).value, ...fields }), steps });
  const named = questionWithId(question)?.named;
  if (!named) throw problemOf(say("この問題は、もうありません。", "This question is no longer here."));
  return call("compare", { question: named, answers, steps });
}

/** @param {any} wanted */
export function stepsScreen(wanted) {
  const [area, more] = [h("div", {}, h("p", {}, say("実行を記録しています…", "Recording the run…"))), h("span")];

  /** @param {number} steps */
  async function record(steps) {
    const [pending, root] = [recorded(wanted, steps), h("div")];
    await showResult(area, pending, () => root);
    if (!root.isConnected) return;
    const data = await pending;
    data.title ||= wanted?.choice ? say(`選択肢 ${wanted.choice}`, `Choice ${wanted.choice}`) : say("貼り付けたプログラム", "Your program");
    const actions = mountPlayer(root, data);
    if (data.divergesAt) actions.diverge();
    fill(more, data.hasMore && button(say("もっと先まで記録する", "Record more steps"), () => record(steps * 8), { id: "more" }));
  }

  record(wanted?.program === "hexagram" ? 4 * FIRST_STEPS : FIRST_STEPS);
  const home = wanted?.question ? `q/${wanted.question}` : !wanted?.program ? "any" : Object.keys(wanted.answers ?? {}).length ? "exam" : "puzzles";
  const leave = () => (history.state?.hasEarlier ? history.back() : (location.hash = `#/${home}`));
  return h("div", { class: "steps" }, row(button(say("← 前の画面へ", "← Back"), leave, { id: "leave" }), more), area);
}
