// Send calls to Pyodide, which runs in a worker from the files embedded in this page.
import { byId, say } from "../../../trace/player/dom.js";

/** @param {(message: import("./engine.js").Message) => void} receive @returns {import("./engine.js").Connection} */
export function workerConnection(receive) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {object | undefined} */
  let waiting;
  let isReady = false;

  /** @param {string} cause */
  function fail(cause) {
    worker?.terminate();
    [worker, waiting] = [undefined, undefined];
    receive({ broken: isReady
      ? say(`Python が途中で止まりました。再帰が深すぎるか、メモリが足りないようです（${cause}）。`, `Python stopped unexpectedly. The recursion may be too deep, or memory may have run out (${cause}).`)
      : say(`Python を起動できません。新しいブラウザーで開き直してください（${cause}）。`, `Python cannot start. Open the page again in a recent browser (${cause}).`) });
    isReady = false;
  }

  function start() {
    isReady = false;
    receive({ loading: 0 });
    if (document.readyState === "loading") return;
    try {
      // A page opened from a disk may not make a module worker from a blob.
      const source = encodeURIComponent(JSON.parse(byId("worker").textContent ?? ""));
      worker = new Worker(`data:text/javascript;charset=utf-8,${source}`, { type: "module" });
    } catch (error) {
      return fail(String(error));
    }
    worker.onerror = (event) => fail(event.message);
    worker.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.broken) return fail(message.broken);
      receive(message);
      if (message.loading !== 1) return;
      isReady = true;
      if (waiting) send(waiting);
    };
    const scripts = [...document.querySelectorAll("script[data-name]")];
    worker.postMessage(Object.fromEntries(scripts.map((script) => [script.getAttribute("data-name"), script.textContent])));
  }

  /** @param {object} request */
  function send(request) {
    waiting = isReady ? undefined : request;
    if (isReady) worker?.postMessage(JSON.stringify(request));
    else if (!worker) start();
  }

  /** Replace the worker with a new one, because a busy worker cannot receive a message. */
  function stop() {
    waiting = undefined;
    if (!isReady || !worker) return;
    worker.onmessage = null;
    worker.terminate();
    start();
  }

  start();
  document.addEventListener("DOMContentLoaded", () => worker || start());
  return { send, stop };
}
