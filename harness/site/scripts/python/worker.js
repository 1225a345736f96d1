// Python's own thread. It is sent the address of Pyodide, and then one question at a time.

const MAX_MEMORY = 2 ** 30; // as on the command line
const USUAL_MEMORY = 2 ** 29;
const WASM_PAGE = 2 ** 16;
/** @type {Record<string, string>} */
const BEGINNINGS = { wasm: "\0asm", zip: "PK", json: "{" };

/** @param {News} news */
const tell = (news) => postMessage(JSON.stringify(news));

/** @param {unknown} error */
function giveUp(error) {
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  tell({ kind: "broken", message: lines.at(-1) ?? "" });
}

let memory = 0;

/** A refusal here is a MemoryError in Python, long before the tab would die. */
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wanted = this.buffer.byteLength + pages * WASM_PAGE;
    if (wanted > MAX_MEMORY) throw new RangeError("out of memory");
    memory = wanted;
    return grow.call(this, pages);
  };
}

/** Pyodide reports no progress, and waits for ever if a download fails. */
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
        tell({ kind: "loading", bytes });
      }
      const body = new Blob(chunks);
      const start = BEGINNINGS[name.split(".").at(-1) ?? ""] ?? "";
      if ((await body.slice(0, start.length).text()) !== start) {
        throw new Error("something else came, perhaps a network's sign-in page");
      }
      const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : undefined;
      return new Response(body, { headers });
    } catch (error) {
      giveUp(`${name} could not be fetched (${error instanceof Error ? error.message : error})`);
      return new Promise(() => {}); // the page ends this worker when it tries again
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
  const send = (/** @type {string} */ news) => postMessage(news);
  return pyodide.pyimport("harness.browser.tasks").connect(send);
}

/** @param {(question: string) => string} answer @param {string} question */
function reply(answer, question) {
  try {
    const answered = answer(question);
    if (memory > USUAL_MEMORY) tell({ kind: "bloated" });
    postMessage(answered);
  } catch (error) {
    console.error(error);
    giveUp(error);
  }
}

self.onmessage = ({ data: address }) =>
  load(address).then((answer) => {
    self.onmessage = ({ data: question }) => reply(answer, question);
    tell({ kind: "ready" });
  }, giveUp);
