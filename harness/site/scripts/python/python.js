// The page's client for the Python worker. It queues requests and times each turn of a game.

/** A program timed out or crashed Python, and the worker has been restarted. */
export class StallError extends Error {
  /** @param {string} message @param {TurnId | null} turnId set only for a time-out */
  constructor(message, turnId = null) {
    super(message);
    this.turnId = turnId;
  }
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] cancels the request, whose promise then never settles
 * @property {AbortSignal} [interrupt] rejects the request, and restarts Python if it is running
 * @property {(news: WorkerMessage) => void} [onMessage]
 * @property {Texts} [files]
 */

const PAUSED = Symbol();

/** Sends a "state" event whenever `state` changes. */
export class Python extends EventTarget {
  /** @type {Extract<WorkerMessage, {kind: "loading" | "ready" | "broken"}>} */
  state = { kind: "loading", bytes: 0 };
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Handles the running request's messages. @type {((news: WorkerMessage) => void) | null} */
  #onMessage = null;
  #files;

  /** @param {() => Texts} files the files to put in Python's folder for each task */
  constructor(files) {
    super();
    this.#files = files;
    this.restart();
  }

  restart() {
    this.#worker?.terminate();
    this.#setState({ kind: "loading", bytes: 0 });
    if (!globalThis.WebAssembly) {
      return this.#setState({ kind: "broken", message: "this browser has WebAssembly turned off" });
    }
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(JSON.parse(data));
    worker.onerror = ({ message }) =>
      this.#receive({ kind: "broken", message: message ?? "worker.js could not be fetched" });
    worker.postMessage(import.meta.resolve("pyodide"));
    this.#worker = worker;
  }

  /**
   * @template {keyof Tasks} Task
   * @param {Task} task @param {Tasks[Task][0]} details @param {Options} options
   * @returns {Promise<Tasks[Task][1]>}
   */
  ask(task, details, { signal, interrupt, onMessage, files } = {}) {
    const request = JSON.stringify({ task, ...details, files: { ...this.#files(), ...files } });
    return new Promise((resolve, reject) => {
      let isRunning = false;
      interrupt?.addEventListener("abort", () => {
        reject(new Error("Interrupted."));
        if (isRunning) this.#onMessage?.({ kind: "broken", message: "interrupted" });
      });
      const run = async () => {
        await this.#ready();
        if (signal?.aborted || interrupt?.aborted) return;
        isRunning = true;
        await this.#send(request, (update) => signal?.aborted || onMessage?.(update)).then(
          (answer) => (answer === PAUSED ? enqueue() : signal?.aborted || resolve(answer)),
          (error) => signal?.aborted || reject(error),
        );
        isRunning = false;
      };
      const enqueue = () => {
        this.#queue = this.#queue.then(run);
      };
      enqueue();
    });
  }

  /** @param {string} request @param {(news: WorkerMessage) => void} onMessage @returns {Promise<any>} */
  #send(request, onMessage) {
    let timer = 0;
    let mustRestart = false;
    const answer = new Promise((resolve, reject) => {
      /** @param {StallError} stall */
      const abandon = (stall) => {
        mustRestart = true;
        reject(stall);
      };
      this.#onMessage = (update) => {
        if (update.kind === "turn" || update.kind === "rest") clearTimeout(timer);
        if (update.kind === "turn") {
          const message = `It did not answer within ${update.seconds.toFixed(1)} seconds, and was stopped.`;
          timer = setTimeout(() => abandon(new StallError(message, update)), update.seconds * 1000);
        } else if (update.kind === "broken")
          abandon(new StallError(`Python stopped: ${update.message}`));
        else if (update.kind === "bloated") mustRestart = true;
        else if (update.kind === "answer") resolve(update.value);
        else if (update.kind === "refusal") reject(new Error(update.message));
        else if (update.kind === "pause") {
          mustRestart = false; // a restart would lose the paused task's progress
          resolve(PAUSED);
        } else onMessage(update);
      };
      this.#worker?.postMessage(request);
    });
    return answer.finally(() => {
      clearTimeout(timer);
      this.#onMessage = null;
      if (mustRestart) this.restart();
    });
  }

  /** @param {WorkerMessage} update */
  #receive(update) {
    if (this.#onMessage) return this.#onMessage(update);
    if (this.state.kind !== "loading") return;
    if (update.kind === "loading" || update.kind === "ready" || update.kind === "broken") {
      this.#setState(update);
    }
  }

  /** @param {Python["state"]} state */
  #setState(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  async #ready() {
    while (this.state.kind !== "ready") {
      await new Promise((resolve) => this.addEventListener("state", resolve, { once: true }));
    }
  }
}

/** Each call of the returned function aborts the previous signal and returns a new one. */
export function abortPrevious() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
