// The page's side of the worker: a queue of questions, and a clock on each turn of a game.

/** A program held Python for too long, or brought it down. Python has been started afresh. */
export class Stall extends Error {
  /** @param {string} message @param {Moment | null} moment given if the time ran out */
  constructor(message, moment = null) {
    super(message);
    this.moment = moment;
  }
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] drops the question, which is then never answered
 * @property {AbortSignal} [interrupt] refuses it, and ends Python if that has begun on it
 * @property {(news: News) => void} [onNews]
 * @property {Texts} [files]
 */

const PAUSED = Symbol();

/** Sends a "state" event whenever `state` changes. */
export class Python extends EventTarget {
  /** @type {Extract<News, {kind: "loading" | "ready" | "broken"}>} */
  state = { kind: "loading", bytes: 0 };
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Who waits for the worker's news, once it is ready. @type {((news: News) => void) | null} */
  #onNews = null;
  #files;

  /** @param {() => Texts} files those that lie in Python's folder during each task */
  constructor(files) {
    super();
    this.#files = files;
    this.restart();
  }

  restart() {
    this.#worker?.terminate();
    this.#become({ kind: "loading", bytes: 0 });
    if (!globalThis.WebAssembly) {
      return this.#become({ kind: "broken", message: "this browser has WebAssembly turned off" });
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
  ask(task, details, { signal, interrupt, onNews, files } = {}) {
    const question = JSON.stringify({ task, ...details, files: { ...this.#files(), ...files } });
    return new Promise((resolve, reject) => {
      let isInHand = false;
      interrupt?.addEventListener("abort", () => {
        reject(new Error("Interrupted."));
        if (isInHand) this.#onNews?.({ kind: "broken", message: "interrupted" });
      });
      const takeTurn = async () => {
        await this.#ready();
        if (signal?.aborted || interrupt?.aborted) return;
        isInHand = true;
        await this.#put(question, (news) => signal?.aborted || onNews?.(news)).then(
          (answer) => (answer === PAUSED ? queue() : signal?.aborted || resolve(answer)),
          (error) => signal?.aborted || reject(error),
        );
        isInHand = false;
      };
      const queue = () => {
        this.#queue = this.#queue.then(takeTurn);
      };
      queue();
    });
  }

  /** @param {string} question @param {(news: News) => void} onNews @returns {Promise<any>} */
  #put(question, onNews) {
    let clock = 0;
    let mustRestart = false;
    const answer = new Promise((resolve, reject) => {
      /** @param {Stall} stall */
      const abandon = (stall) => {
        mustRestart = true;
        reject(stall);
      };
      this.#onNews = (news) => {
        if (news.kind === "turn" || news.kind === "rest") clearTimeout(clock);
        if (news.kind === "turn") {
          const message = `It did not answer within ${news.seconds.toFixed(1)} seconds, and was stopped.`;
          clock = setTimeout(() => abandon(new Stall(message, news)), news.seconds * 1000);
        } else if (news.kind === "broken") abandon(new Stall(`Python stopped: ${news.message}`));
        else if (news.kind === "bloated") mustRestart = true;
        else if (news.kind === "answer") resolve(news.value);
        else if (news.kind === "refusal") reject(new Error(news.message));
        else if (news.kind === "pause") {
          mustRestart = false; // a new Python would have to begin the task again
          resolve(PAUSED);
        } else onNews(news);
      };
      this.#worker?.postMessage(question);
    });
    return answer.finally(() => {
      clearTimeout(clock);
      this.#onNews = null;
      if (mustRestart) this.restart();
    });
  }

  /** @param {News} news */
  #receive(news) {
    if (this.#onNews) return this.#onNews(news);
    if (this.state.kind !== "loading") return;
    if (news.kind === "loading" || news.kind === "ready" || news.kind === "broken") {
      this.#become(news);
    }
  }

  /** @param {Python["state"]} state */
  #become(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  async #ready() {
    while (this.state.kind !== "ready") {
      await new Promise((resolve) => this.addEventListener("state", resolve, { once: true }));
    }
  }
}

/** Gives signals of which only the newest is not aborted. */
export function onlyNewest() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
