// The Web Worker that runs Python. It receives Pyodide's URL, and then one request at a time.

const MAX_MEMORY = 2 ** 30; // as on the command line
const RESTART_THRESHOLD = 2 ** 29; // WebAssembly memory never shrinks
const WASM_PAGE = 2 ** 16;
/** @type {Record<string, string>} */
const FILE_SIGNATURES = { wasm: "\0asm", zip: "PK", json: "{" };

/** @param {WorkerMessage} update */
const post = (update) => postMessage(JSON.stringify(update));

/** @param {unknown} error */
function reportFailure(error) {
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  post({ kind: "broken", message: lines.at(-1) ?? "" });
}

let memory = 0;

/** Cap the memory, so that Python raises MemoryError before the tab crashes. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wanted = this.buffer.byteLength + pages * WASM_PAGE;
    if (wanted > MAX_MEMORY) throw new RangeError("out of memory");
    memory = wanted;
    return grow.call(this, pages);
  };
}

/** Wrap `fetch`, because Pyodide reports no progress and hangs if a download fails. */
function watchDownloads() {
  const realFetch = fetch;
  let bytes = 0;
  globalThis.fetch = async (resource, options) => {
    const name = String(resource).split("/").at(-1) ?? "";
    try {
      const response = await realFetch(resource, options);
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      const chunks = [];
      const reader = response.body.getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        chunks.push(read.value);
        bytes += read.value.length;
        post({ kind: "loading", bytes });
      }
      const body = new Blob(chunks);
      const start = FILE_SIGNATURES[name.split(".").at(-1) ?? ""] ?? "";
      if ((await body.slice(0, start.length).text()) !== start) {
        throw new Error("something else came, perhaps a network's sign-in page");
      }
      const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : undefined;
      return new Response(body, { headers });
    } catch (error) {
      reportFailure(
        `${name} could not be fetched (${error instanceof Error ? error.message : error})`,
      );
      return new Promise(() => {}); // the page terminates this worker on a retry
    }
  };
}

/** @param {string} address @returns {Promise<(question: string) => string>} */
async function load(address) {
  limitMemory();
  watchDownloads();
  /** @type {{loadPyodide: (options: object) => Promise<any>}} */
  const { loadPyodide } = await import(address);
  const [pyodide, bundle] = await Promise.all([
    loadPyodide({ jsglobals: {}, env: { PYTHONHASHSEED: "0", TERM: "xterm" } }),
    fetch(new URL("../../harness.zip", import.meta.url)).then((zip) => zip.arrayBuffer()),
  ]);
  pyodide.unpackArchive(bundle, "zip", { extractDir: "/site" });
  pyodide.runPython("import sys; sys.path[0] = '/site'");
  const send = (/** @type {string} */ update) => postMessage(update);
  return pyodide.pyimport("harness.browser.tasks").connect(send);
}

/** @param {(question: string) => string} answer @param {string} request */
function reply(answer, request) {
  try {
    const response = answer(request);
    if (memory > RESTART_THRESHOLD) post({ kind: "bloated" });
    postMessage(response);
  } catch (error) {
    console.error(error);
    reportFailure(error);
  }
}

self.onmessage = ({ data: address }) =>
  load(address).then((answer) => {
    self.onmessage = ({ data: request }) => reply(answer, request);
    post({ kind: "ready" });
  }, reportFailure);
