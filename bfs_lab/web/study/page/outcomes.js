// Show the result of running a pasted program or translating it.
import { h, say } from "../../../trace/player/dom.js";
import { valueView } from "../../../trace/player/values.js";
import { button, download } from "./widgets.js";

/**
 * @typedef {{output: string[], lines: number, calls: {call: string, value: string | null, changed: string[][]}[], globals: string[][], problem: unknown}} RunResult
 */

/** @param {string[][]} pairs */
function valuesView(pairs) {
  return pairs.length > 0 && h("table", { class: "sides" }, pairs.map(([name, value]) =>
    h("tr", {}, h("th", {}, name), h("td", {}, h("code", {}, value.startsWith("{") ? value : valueView(value, undefined, 1, false))))));
}

/** @param {RunResult} result */
export function runView({ output, lines, calls, globals, problem }) {
  const isSilent = !lines && !globals.length && calls.every((call) => call.value === null && !call.changed.length);
  const cut = say(`全 ${lines} 行のうち、最初の ${output.length} 行です。`, `These are the first ${output.length} of ${lines} lines.`);
  return [
    lines > 0 && [h("h2", {}, say("出力", "Output")), h("pre", { id: "printed", tabindex: 0 }, output.join("\n")), lines > output.length && h("p", {}, cut)],
    ...calls.map(({ call, value, changed }) => [
      h("h2", {}, h("code", {}, call)),
      valuesView([...(value === null ? [] : [[say("戻り値", "Returns"), value]]), ...changed]),
    ]),
    globals.length > 0 && [h("h2", {}, say("実行後の変数", "Variables after the run")), valuesView(globals)],
    isSilent && !problem && h("p", {}, say("出力も戻り値もないまま終了しました。", "The program ended with no output and no return value.")),
  ].flat();
}

/** @param {{text: string}} translated */
export function pythonView({ text }) {
  return [h("pre", { id: "translation", tabindex: 0 }, text), button(say("ファイルに保存", "Save as a file"), () => download("program.py", text))];
}
