// A wrapper around xterm.js that reads keys and lines.

import { FitAddon } from "@xterm/addon-fit";
import { Terminal as Xterm } from "@xterm/xterm";
import { h } from "../dom.js";

export const CTRL_C = "\x03";
export const CTRL_D = "\x04";
// biome-ignore lint/suspicious/noControlCharactersInRegex: key sequences contain them
const KEY = /\x1b(?:O|\[[0-9;]*)?.?|./gsu;
const BACKSPACE_WRAPS = "\x1b[?45h";
const THEME = { background: "#14201d", foreground: "#e9efe9", cursor: "#ffd479" };

export class Terminal {
  element = h("div", { class: "terminal-panel" });
  #interrupter = new AbortController();
  #xterm = new Xterm({
    convertEol: true,
    fontFamily: getComputedStyle(document.body).getPropertyValue("--mono"),
    fontSize: Number.parseFloat(getComputedStyle(document.body).fontSize),
    minimumContrastRatio: 9,
    // In screen reader mode, xterm.js ignores touch keyboards.
    screenReaderMode: matchMedia("(pointer: fine)").matches,
    theme: THEME,
  });
  #fitAddon = new FitAddon();
  #container = h("div");
  #isVisible = false;
  /** @type {string[]} */
  #typedAhead = [];
  /** @type {((key: string | null) => void) | null} */
  #reader = null;

  constructor() {
    const href = import.meta.resolve("@xterm/xterm/css/xterm.css");
    document.head.append(h("link", { rel: "stylesheet", href }));
    this.element.append(this.#container);
    this.#xterm.loadAddon(this.#fitAddon);
    this.#xterm.attachCustomKeyEventHandler((event) => !this.#isBrowserKey(event));
    this.#xterm.onData((data) => this.#type(data));
    this.write(BACKSPACE_WRAPS);
    new ResizeObserver(() => this.#fit()).observe(this.#container);
    new IntersectionObserver((changes) => {
      this.#isVisible = !!changes.at(-1)?.isIntersecting;
      requestAnimationFrame(() => this.#fit());
    }).observe(this.#container);
  }

  get columns() {
    return this.#fitAddon.proposeDimensions()?.cols || this.#xterm.cols;
  }

  /** @param {string} text */
  write = (text) => this.#xterm.write(text);

  focus() {
    this.#fit();
    this.#xterm.scrollToBottom();
    this.#xterm.focus();
  }

  /** @param {string} keys */
  #type(keys) {
    for (const key of keys.match(KEY) ?? []) {
      const reader = this.#reader;
      this.#reader = null;
      if (reader) reader(key);
      else if (key === CTRL_C) this.#interrupter.abort();
      else this.#typedAhead.push(key);
    }
  }

  /** Return a signal that aborts at the next Ctrl-C typed while no read is pending. */
  nextInterrupt() {
    this.#interrupter = new AbortController();
    return this.#interrupter.signal;
  }

  /** Resolve the pending read, if any, with null. */
  cancelRead() {
    this.#typedAhead = [];
    this.#reader?.(null);
    this.#reader = null;
  }

  /** @returns {Promise<string | null>} */
  async readKey() {
    return (
      this.#typedAhead.shift() ??
      new Promise((resolve) => {
        this.#reader = resolve;
      })
    );
  }

  /** Read a line without its newline, or CTRL_C or CTRL_D. @param {string[]} history newest first */
  async readLine(history = []) {
    let [before, after, historyIndex] = ["", "", -1];
    const length = (/** @type {string} */ text) => [...text].length;
    for (;;) {
      const key = await this.readKey();
      const erase = `${"\b".repeat(length(before))}\x1b[J`;
      if (key === null) {
        this.write(erase);
        return null;
      }
      if (key === "\r" || key === CTRL_C || (key === CTRL_D && !before && !after)) {
        this.write(after + (key === CTRL_C ? "^C\n" : key === "\r" ? "\n" : ""));
        return key === "\r" ? before + after : key;
      }
      const direction = { "\x1b[A": 1, "\x1b[B": -1 }[key];
      if (direction) {
        historyIndex = Math.max(-1, Math.min(history.length - 1, historyIndex + direction));
        [before, after] = [history[historyIndex] ?? "", ""];
      } else [before, after] = applyKey(before, after, key);
      this.write(erase + before + after + "\b".repeat(length(after)));
    }
  }

  /** Tab, copy and paste are left to the browser. @param {KeyboardEvent} event */
  #isBrowserKey({ key, ctrlKey }) {
    return (
      key === "Tab" || (ctrlKey && (key === "v" || (key === "c" && this.#xterm.hasSelection())))
    );
  }

  #fit() {
    if (!this.#container.clientWidth) return;
    if (!this.#xterm.element) this.#xterm.open(this.#container);
    else if (!this.#isVisible) return; // xterm pauses off screen, and a resize would lose lines
    this.#fitAddon.fit();
    this.#xterm.scrollToBottom();
  }
}

/** The text on each side of the cursor, after a key. @param {string} before @param {string} after @param {string} key */
function applyKey(before, after, key) {
  const [last = ""] = [...before].slice(-1);
  const [next = ""] = after;
  const [head, tail] = [before.slice(0, before.length - last.length), after.slice(next.length)];
  /** @type {Record<string, string[]>} */
  const moves = {
    "\x7f": [head, after],
    "\x1b[3~": [before, tail],
    "\x1b[D": [head, last + after],
    "\x1b[C": [before + next, tail],
    "\x1b[H": ["", before + after],
    "\x1b[F": [before + after, ""],
  };
  return moves[key] ?? [key < " " ? before : before + key, after];
}
