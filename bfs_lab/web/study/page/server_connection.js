// Send calls to the Python that `bfs-lab serve` runs.
import { say } from "../../../trace/player/dom.js";

/** @param {(message: import("./engine.js").Message) => void} receive @returns {import("./engine.js").Connection} */
export function serverConnection(receive) {
  let [ticket, fetching] = ["", new AbortController()];

  /** @param {object} request */
  async function send(request) {
    [ticket, fetching] = [crypto.randomUUID(), new AbortController()];
    const { signal } = fetching;
    try {
      const response = await fetch("call", { method: "POST", body: JSON.stringify({ ...request, ticket }), signal });
      const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
      let text = "";
      for (let piece = await reader.read(); !piece.done && !signal.aborted; piece = await reader.read()) {
        const lines = (text + piece.value).split("\n");
        text = lines.pop() ?? "";
        for (const message of lines.map((line) => JSON.parse(line))) {
          receive(message);
          if (!("progress" in message)) return;
        }
      }
    } catch {
      // Reported below, like a reply that ends early.
    }
    if (signal.aborted) return;
    receive({ broken: say(
      "bfs-lab から応答がありません。ターミナルで serve が動いているか確かめてください。",
      "bfs-lab is not responding. Check that bfs-lab serve is still running in the terminal.",
    ) });
  }

  function stop() {
    fetching.abort();
    fetch("stop", { method: "POST", body: JSON.stringify({ ticket }) }).catch(() => {});
  }

  return { send, stop };
}
