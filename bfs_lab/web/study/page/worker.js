// The worker of the one-file page. Its first message holds the files, and each later one is a request.
import { startPyodide, unpacked } from "./unpacking.js";

const HOME = "/app";
// Judge one answer before reporting that Python is ready, so that the user's first check is quick.
const START = `
from bfs_lab import api
from bfs_lab.web.study.bridge import reply
api.check({"b": "peek()"})
reply`;

/** @param {object} message */
const send = (message) => postMessage(JSON.stringify(message));
const broken = (/** @type {any} */ error) => send({ broken: String(error?.message ?? error).slice(-200) });

/** @param {Record<string, string>} files */
async function start(files) {
  // If WebAssembly does not compile, Pyodide only logs a warning, and then waits for ever.
  const { warn } = console;
  console.warn = (...parts) => (/wasm instantiation failed/.test(parts[0]) ? broken("WebAssembly") : warn(...parts));
  const sources = unpacked(files["sources.json"]).then((response) => response.json());
  send({ loading: 0.15 });
  const fsInit = async (/** @type {any} */ FS) => {
    for (const [name, text] of Object.entries(await sources)) {
      FS.mkdirTree(`${HOME}/${name}`.replace(/[^/]*$/, ""));
      FS.writeFile(`${HOME}/${name}`, text);
    }
    send({ loading: 0.35 });
  };
  const pyodide = await startPyodide(files, { env: { PYTHONPATH: HOME }, fsInit });
  send({ loading: 0.8 });
  const reply = pyodide.runPython(START);
  onmessage = ({ data }) => {
    try {
      postMessage(reply(data, (/** @type {string} */ progress) => postMessage(progress)));
    } catch (error) {
      broken(error);
    }
  };
  send({ loading: 1 });
}

onmessage = ({ data }) => start(data).catch(broken);
