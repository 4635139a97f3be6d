// Start Pyodide, inside a worker, from the files that are embedded in the page.

/** @param {string} base64 @param {string} type */
export async function unpacked(base64, type = "") {
  const packed = /** @type {ReadableStream} */ ((await fetch(`data:;base64,${base64}`)).body);
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

/** @param {Record<string, string>} files @param {object} options for loadPyodide */
export async function startPyodide(files, options) {
  const HOME = "memory:/"; // not a real host: we answer Pyodide's fetches from memory
  const wanted = new Map([
    [`${HOME}pyodide.asm.wasm`, unpacked(files["pyodide.asm.wasm"], "application/wasm")],
    [`${HOME}python_stdlib.zip`, unpacked(files["python_stdlib.zip"])],
  ]);
  const text = async (/** @type {string} */ name) => (await unpacked(files[name])).text();
  const load = async (/** @type {string} */ name) =>
    import(`data:text/javascript;charset=utf-8,${encodeURIComponent(`${await text(name)}\n//# sourceURL=${name}`)}`);
  const [loader, runtime, lockFileContents] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs"), text("pyodide-lock.json")]);
  const ownFetch = fetch;
  self.fetch = (url) => wanted.get(String(url)) ?? ownFetch(url);
  return loader.loadPyodide({ indexURL: HOME, packageBaseUrl: HOME, lockFileContents, createPyodideModule: runtime.default, ...options });
}
