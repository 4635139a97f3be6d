// Python in the process of `bfs-lab serve`.
import { say } from "../../../trace/player/dom.js";

/** @param {(message: import("./engine.js").Message) => void} hear @returns {import("./engine.js").Line} */
export function serverLine(hear) {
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
        for (const message of lines.map((each) => JSON.parse(each))) {
          hear(message);
          if (!("progress" in message)) return;
        }
      }
    } catch {
      // Reported below, like a reply that ends early.
    }
    if (signal.aborted) return;
    hear({ broken: say(
      "bfs-lab から応答がありません。ターミナルで serve が動いているか確かめてください。",
      "bfs-lab does not answer. Check that serve is still running in the terminal.",
    ) });
  }

  function stop() {
    fetching.abort();
    fetch("stop", { method: "POST", body: JSON.stringify({ ticket }) }).catch(() => {});
  }

  return { send, stop };
}
