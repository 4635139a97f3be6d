// Send calls to Python one at a time, and show their progress and the Stop button.
import { byId, fill, h, say } from "../../../trace/player/dom.js";
import { content, language } from "./content.js";
import { serverConnection } from "./server_connection.js";
import { button, notify } from "./widgets.js";
import { workerConnection } from "./worker_connection.js";

/**
 * @typedef {{text: string, source?: string, line?: number, column?: number, caret?: string}} Fault
 * @typedef {{faults: Fault[], remedies: {setting: string, value: string | number | null, label?: string}[]}} Problem
 * @typedef {{progress?: string, loading?: number, result?: any, problem?: Problem, broken?: string}} Message
 * @typedef {{send: (request: object) => void, stop: () => void}} Connection the link to Python
 * @typedef {{request: object, resolve: (result: any) => void, reject: (problem: Problem) => void}} Job
 */

const MAX_CACHED = 30;
const QUIET_MS = 300; // a call that is shorter than this shows no progress bar

/** @type {Job[]} */
let jobs = [];
/** @type {Connection} */
let connection;
/** @type {Map<string, any>} */
const cache = new Map();
let [loaded, progressText, began] = [1, "", 0];
const [label, meter] = [h("span", { role: "status" }), h("progress")];
const stopButton = button("", stop, { id: "stop" });

/** @param {string} text @returns {Problem} */
export function problemOf(text) {
  return { faults: [{ text }], remedies: [] };
}

export function showEngine() {
  const isLoading = loaded < 1;
  const isWorking = jobs.length > 0 && performance.now() - began >= QUIET_MS;
  document.body.dataset.engine = isLoading ? "loading" : jobs.length ? "working" : "ready";
  byId("engine").hidden = !isLoading && !isWorking;
  stopButton.hidden = !jobs.length;
  if (isLoading) meter.value = loaded;
  else meter.removeAttribute("value");
  meter.setAttribute("aria-label", say("進み具合", "Progress"));
  fill(stopButton, say("中止", "Stop"));
  fill(label, isLoading ? say("Python を準備中です。入力は始められます。", "Python is loading. You can start typing.") : progressText || say("実行中", "Running"));
}

function sendNext() {
  [progressText, began] = ["", performance.now()];
  if (jobs.length) connection.send(jobs[0].request);
  setTimeout(showEngine, QUIET_MS + 10);
}

/** @param {string} why */
function rejectAll(why) {
  for (const job of jobs) job.reject(problemOf(why));
  jobs = [];
}

/** @param {Message} message */
function receive(message) {
  if (message.loading !== undefined) loaded = message.loading;
  else if (message.progress) progressText = message.progress;
  else if (message.broken) {
    loaded = 1;
    if (!jobs.length) notify(message.broken);
    rejectAll(message.broken);
  } else {
    const job = jobs.shift();
    if (message.problem) job?.reject(message.problem);
    else job?.resolve(message.result);
    sendNext();
  }
  showEngine();
}

function stop() {
  rejectAll(say("中止しました。入力はそのまま残っています。", "Stopped. What you typed is still here."));
  connection.stop();
  showEngine();
}

export function startEngine() {
  fill(byId("engine"), meter, label, stopButton);
  connection = content.standalone ? workerConnection(receive) : serverConnection(receive);
  showEngine();
}

/**
 * Call a function of calls.py. It rejects with a Problem. Recent results are cached for Back and Forward.
 * @param {string} name
 * @param {object} parameters
 * @returns {Promise<any>}
 */
export async function call(name, parameters) {
  const key = JSON.stringify({ call: name, lang: language(), arguments: parameters });
  if (new Blob([key]).size > 8 * content.maxCharacters) {
    const most = content.maxCharacters.toLocaleString("en");
    throw problemOf(say(`長すぎます。${most} 文字までにしてください。`, `The text is too long: the limit is ${most} characters.`));
  }
  const result = cache.get(key) ?? (await new Promise((resolve, reject) => {
    if (jobs.push({ request: JSON.parse(key), resolve, reject }) === 1) sendNext();
    showEngine();
  }));
  cache.delete(key);
  cache.set(key, result);
  if (cache.size > MAX_CACHED) cache.delete([...cache.keys()][0]);
  return structuredClone(result);
}

/** @param {Fault} fault @param {import("./widgets.js").Child} place */
export function faultView({ text, caret }, place = "") {
  return [h("p", {}, place, " ", text), caret && h("pre", { tabindex: 0 }, caret)];
}

/** @param {Problem} problem */
export function problemView(problem) {
  return h("div", { class: "problem", role: "alert" }, problem.faults.flatMap((fault) => faultView(fault)));
}

/** @type {WeakMap<HTMLElement, Promise<any>>} */
const awaited = new WeakMap();

/**
 * Show a call's result in `area`, unless a newer call for that area has been made.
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
