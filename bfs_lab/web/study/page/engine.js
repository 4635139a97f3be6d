// Calls to Python, one at a time, with their progress and Stop.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { content, language } from "./content.js";
import { serverLine } from "./server_line.js";
import { button } from "./widgets.js";
import { workerLine } from "./worker_line.js";

/**
 * @typedef {{text: string, source?: string, line?: number, column?: number}} Fault
 * @typedef {{faults: Fault[], remedies: {setting: string, value: string | number | null}[]}} Problem
 * @typedef {{progress?: string, loading?: number, result?: any, problem?: Problem, broken?: string}} Message
 * @typedef {{send: (request: object) => void, stop: () => void}} Line a way to reach Python
 * @typedef {{request: object, resolve: (result: any) => void, reject: (problem: Problem) => void}} Job
 */

const MOST_REMEMBERED = 12;
const QUIET_MS = 300; // a shorter call shows no bar

/** @type {Job[]} */
let jobs = [];
/** @type {Line} */
let line;
/** @type {Map<string, any>} */
const remembered = new Map();
let [loaded, doing, began] = [1, "", 0];
const [label, meter] = [h("span", { role: "status" }), h("progress")];
const stopper = button("", stop, { id: "stop" });

/** @param {string} text @returns {Problem} */
export function problemOf(text) {
  return { faults: [{ text }], remedies: [] };
}

export function showEngine() {
  const isLoading = loaded < 1;
  const isWorking = jobs.length > 0 && performance.now() - began >= QUIET_MS;
  document.body.dataset.engine = isLoading ? "loading" : jobs.length ? "working" : "ready";
  byId("engine").hidden = !isLoading && !isWorking;
  stopper.hidden = !jobs.length;
  if (isLoading) meter.value = loaded;
  else meter.removeAttribute("value");
  meter.setAttribute("aria-label", say("進み具合", "Progress"));
  fill(stopper, say("中止", "Stop"));
  fill(label, isLoading ? say("Python を準備中です。入力は始められます。", "Python is loading. You can start typing.") : doing || say("実行中", "Running"));
}

function sendNext() {
  [doing, began] = ["", performance.now()];
  if (jobs.length) line.send(jobs[0].request);
  setTimeout(showEngine, QUIET_MS + 10);
}

/** @param {string} why */
function abandon(why) {
  for (const job of jobs) job.reject(problemOf(why));
  jobs = [];
}

/** @param {Message} message */
function hear(message) {
  if (message.loading !== undefined) loaded = message.loading;
  else if (message.progress) doing = message.progress;
  else if (message.broken) {
    loaded = 1;
    abandon(message.broken);
  } else {
    const job = jobs.shift();
    if (message.problem) job?.reject(message.problem);
    else job?.resolve(message.result);
    sendNext();
  }
  showEngine();
}

function stop() {
  abandon(say("中止しました。入力はそのまま残っています。", "Stopped. What you typed is still here."));
  line.stop();
  showEngine();
}

export function startEngine() {
  fill(byId("engine"), meter, label, stopper);
  line = content.standalone ? workerLine(hear) : serverLine(hear);
  showEngine();
}

/**
 * One of calls.py's. It rejects with a Problem. Recent results are remembered, for Back and Forward.
 * @param {string} name
 * @param {object} parameters
 * @returns {Promise<any>}
 */
export async function call(name, parameters) {
  const key = JSON.stringify({ call: name, lang: language(), arguments: parameters });
  if (new Blob([key]).size > 8 * content.mostCharacters) {
    const most = content.mostCharacters.toLocaleString("en");
    throw problemOf(say(`長すぎます。${most} 文字までにしてください。`, `That is too long: the limit is ${most} characters.`));
  }
  const result = remembered.get(key) ?? (await new Promise((resolve, reject) => {
    if (jobs.push({ request: JSON.parse(key), resolve, reject }) === 1) sendNext();
    showEngine();
  }));
  remembered.delete(key);
  remembered.set(key, result);
  if (remembered.size > MOST_REMEMBERED) remembered.delete([...remembered.keys()][0]);
  return structuredClone(result);
}

/** @param {Problem} problem */
export function problemView(problem) {
  return h("div", { class: "problem", role: "alert" }, problem.faults.map((fault) => h("p", {}, fault.text)));
}

/** @type {WeakMap<HTMLElement, Promise<any>>} */
const awaited = new WeakMap();

/**
 * Fill `area` with a call's result, unless a later call for it has been made by then.
 * @param {HTMLElement} area
 * @param {Promise<any>} pending
 * @param {(result: any) => import("./widgets.js").Child | import("./widgets.js").Child[]} view
 * @param {(problem: Problem) => import("./widgets.js").Child} failed
 */
export async function showResult(area, pending, view, failed = problemView) {
  awaited.set(area, pending);
  area.setAttribute("aria-busy", "true");
  const shown = await pending.then((result) => () => view(result), (problem) => () => failed(problem));
  if (awaited.get(area) !== pending) return;
  area.removeAttribute("aria-busy");
  fill(area, shown());
}
