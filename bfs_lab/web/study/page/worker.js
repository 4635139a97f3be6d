// The worker of the one-file page. Its first message is the files, and each later one a request.
import { startPyodide, unpacked } from "./unpacking.js";

const HOME = "/app";
// One answer is judged before the page is told that it is ready, so that her first is quick.
const START = `
from bfs_lab import api
from bfs_lab.web.study.bridge import reply
api.check({"b": "peek()"})
reply`;

/** @param {object} message */
const tell = (message) => postMessage(JSON.stringify(message));
const broken = (/** @type {any} */ error) => tell({ broken: String(error?.message ?? error).slice(-200) });

/** @param {Record<string, string>} files */
async function start(files) {
  const sources = unpacked(files["sources.json"]).then((response) => response.json());
  tell({ loading: 0.15 });
  const fsInit = async (/** @type {any} */ FS) => {
    for (const [name, text] of Object.entries(await sources)) {
      FS.mkdirTree(`${HOME}/${name}`.replace(/[^/]*$/, ""));
      FS.writeFile(`${HOME}/${name}`, text);
    }
    tell({ loading: 0.35 });
  };
  const pyodide = await startPyodide(files, { env: { PYTHONPATH: HOME }, fsInit });
  tell({ loading: 0.8 });
  const reply = pyodide.runPython(START);
  onmessage = ({ data }) => {
    try {
      postMessage(reply(data, (/** @type {string} */ progress) => postMessage(progress)));
    } catch (error) {
      broken(error);
    }
  };
  tell({ loading: 1 });
}

onmessage = ({ data }) => start(data).catch(broken);
