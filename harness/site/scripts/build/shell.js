// The terminal's prompt. It knows `hangman`, which is the real command, and `python FILE`.

import { go } from "../address.js";
import { reason } from "../dom.js";
import { newSeed, trouble } from "../game/game.js";
import { keep } from "../work/files.js";
import { checkOptions } from "./remembered.js";
import { CTRL_C, CTRL_D, Terminal } from "./terminal.js";

const PROMPT = "\x1b[1;32m$\x1b[0m ";
const TIDY = "\x1b[0m\x1b[?25h"; // after a progress bar that was cut short
const WAITING = "\x1b[2mWaiting for Python to load.\x1b[0m\n";
const HELP = "Here you can run python FILE,\nhangman COMMAND, ls and clear.\nTry hangman --help.\n";

export class Shell {
  #terminal = new Terminal();
  element = this.#terminal.element;
  isPlaying = false;
  /** @type {string[]} */
  #history = [];
  /** A command from a button, which is next. @type {string | null} */
  #waiting = null;
  #playground;

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    this.#terminal.write(HELP);
    this.#prompt();
  }

  /** Run a command as if it were typed, in place of any game in hand. @param {string} command */
  run(command) {
    requestAnimationFrame(() => {
      this.#waiting = command;
      this.#terminal.focus();
      this.#terminal.cancelRead();
    });
  }

  async #prompt() {
    const terminal = this.#terminal;
    for (;;) {
      terminal.write(PROMPT);
      const line = await this.#nextCommand();
      if (!line.trim()) continue;
      this.#history.unshift(line);
      await this.#carryOut(wordsOf(line)).catch((error) => this.#complain(reason(error)));
      this.isPlaying = false;
    }
  }

  async #nextCommand() {
    const typed = this.#waiting === null ? await this.#terminal.readLine(this.#history) : null;
    if (typed === CTRL_D) this.#terminal.write("\n");
    if (typed !== null) return typed === CTRL_C || typed === CTRL_D ? "" : typed;
    const command = this.#waiting ?? "";
    this.#waiting = null;
    this.#terminal.write(`${command}\n`);
    return command;
  }

  /** @param {string[]} words */
  async #carryOut([name, ...rest]) {
    const { site, files, python } = this.#playground;
    const [command, ...options] = rest;
    const names = [...files.names(), ...Object.keys(site.coursework.files)];
    const mustWait = /^(hangman|python)/.test(name) && python.state.kind !== "ready";
    if (mustWait) this.#terminal.write(WAITING);
    if (name === "ls") this.#terminal.write(`${names.join("  ")}\n`);
    else if (name === "clear") this.#terminal.write("\x1b[H\x1b[2J\x1b[3J");
    else if (/^python3?$/.test(name) && command) await this.#play(rest);
    else if (name !== "hangman") this.#terminal.write(HELP);
    else if (command === "play")
      await this.#play(/^[^-]/.test(options[0] ?? "") ? options : ["procedural", ...options]);
    else if (
      command === "check" &&
      options.includes("--watch") &&
      files.programs().includes(options[0])
    )
      this.#watch(options);
    else await this.#hangman(rest);
  }

  /** @param {string[]} options */
  #watch([file, ...options]) {
    this.#terminal.write(`Checks now follows ${file} as you type.\n`);
    const isSet = this.#playground.site.coursework.options.length > 0;
    const isKept = (/** @type {string} */ option, /** @type {number} */ place) =>
      option !== "--watch" && !(isSet && [option, options[place - 1]].includes("--assignment"));
    checkOptions.set(file, options.filter(isKept));
    go({ file, panel: null });
  }

  /** @param {string[]} argv */
  async #hangman(argv) {
    const { files, python } = this.#playground;
    const terminal = this.#terminal;
    const onNews = (/** @type {News} */ news) => news.kind === "output" && terminal.write(news.text);
    const interrupt = terminal.nextInterrupt();
    const { written, options } = await python
      .ask("command", { argv, columns: terminal.columns }, { onNews, interrupt })
      .finally(() => terminal.write(TIDY));
    for (const [name, text] of Object.entries(written)) {
      const file = keep(files, name, text);
      if (!file.endsWith(".py")) continue;
      checkOptions.set(file, options);
      go({ file });
    }
  }

  /** Each input replays the game, and only what is new is shown. @param {string[]} argv */
  async #play(argv) {
    this.isPlaying = true;
    const terminal = this.#terminal;
    const details = { argv, typed: /** @type {string[]} */ ([]), seed: newSeed() };
    const files = this.#playground.files.all();
    const interrupt = terminal.nextInterrupt();
    for (;;) {
      const { screens, end } = await this.#playground.python.ask("run", details, {
        files,
        interrupt,
      });
      const screen = screens.at(-1) ?? "";
      terminal.write(screen);
      if (end.state !== "reading") {
        if (!screen.endsWith("\n")) terminal.write("\n");
        return this.#complain(trouble(end));
      }
      const takesKey = /--game[ =]banner/.test(argv.join(" ")) && screen.endsWith("\n");
      const typed =
        this.#waiting === null ? await (takesKey ? terminal.readKey() : terminal.readLine()) : null;
      if (typed === null) return terminal.write("\n");
      if (typed === CTRL_C) return;
      details.typed.push(typed === CTRL_D ? "" : takesKey ? typed : `${typed}\n`);
    }
  }

  /** @param {string} problem */
  #complain(problem) {
    if (problem) this.#terminal.write(`\x1b[31m${problem.replace(/[^\P{Cc}\n]/gu, " ")}\x1b[0m\n`);
  }
}

/** @param {string[]} words */
export const lineOf = (words) =>
  words.map((word) => (/[\s']/.test(word) ? `"${word}"` : word)).join(" ");

/** Split at blanks, but not within quotes. @param {string} line */
const wordsOf = (line) =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
