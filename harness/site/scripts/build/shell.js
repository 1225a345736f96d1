// A minimal shell. It runs the real `hangman` command, `python FILE`, `ls` and `clear`.

import { go } from "../address.js";
import { errorMessage } from "../dom.js";
import { endMessage, newSeed } from "../game/game.js";
import { addFile } from "../work/files.js";
import { checkOptions } from "./remembered.js";
import { CTRL_C, CTRL_D, Terminal } from "./terminal.js";

const PROMPT = "\x1b[1;32m$\x1b[0m ";
const RESET_TERMINAL = "\x1b[0m\x1b[?25h"; // an interrupted progress bar may leave the cursor hidden
const WAITING = "\x1b[2mWaiting for Python to load.\x1b[0m\n";
const HELP = "Here you can run python FILE,\nhangman COMMAND, ls and clear.\nTry hangman --help.\n";

export class Shell {
  #terminal = new Terminal();
  element = this.#terminal.element;
  isPlaying = false;
  /** @type {string[]} */
  #history = [];
  /** A button's command that is waiting to run. @type {string | null} */
  #pendingCommand = null;
  #playground;

  /** @param {import("../playground.js").Playground} playground */
  constructor(playground) {
    this.#playground = playground;
    this.#terminal.write(HELP);
    this.#promptLoop();
  }

  /** Run a command as if it were typed, and abandon any running game. @param {string} command */
  run(command) {
    requestAnimationFrame(() => {
      this.#pendingCommand = command;
      this.#terminal.focus();
      this.#terminal.cancelRead();
    });
  }

  async #promptLoop() {
    const terminal = this.#terminal;
    for (;;) {
      terminal.write(PROMPT);
      const line = await this.#nextCommand();
      if (!line.trim()) continue;
      this.#history.unshift(line);
      await this.#execute(splitCommand(line)).catch((error) =>
        this.#printError(errorMessage(error)),
      );
      this.isPlaying = false;
    }
  }

  async #nextCommand() {
    const typed =
      this.#pendingCommand === null ? await this.#terminal.readLine(this.#history) : null;
    if (typed === CTRL_D) this.#terminal.write("\n");
    if (typed !== null) return typed === CTRL_C || typed === CTRL_D ? "" : typed;
    const command = this.#pendingCommand ?? "";
    this.#pendingCommand = null;
    this.#terminal.write(`${command}\n`);
    return command;
  }

  /** @param {string[]} words */
  async #execute([name, ...rest]) {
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
    const hasAssignment = this.#playground.site.coursework.options.length > 0;
    const isKept = (/** @type {string} */ option, /** @type {number} */ index) =>
      option !== "--watch" &&
      !(hasAssignment && [option, options[index - 1]].includes("--assignment"));
    checkOptions.set(file, options.filter(isKept));
    go({ file, panel: null });
  }

  /** @param {string[]} argv */
  async #hangman(argv) {
    const { files, python } = this.#playground;
    const terminal = this.#terminal;
    const onMessage = (/** @type {WorkerMessage} */ update) =>
      update.kind === "output" && terminal.write(update.text);
    const interrupt = terminal.nextInterrupt();
    const { written, options } = await python
      .ask("command", { argv, columns: terminal.columns }, { onMessage, interrupt })
      .finally(() => terminal.write(RESET_TERMINAL));
    for (const [name, text] of Object.entries(written)) {
      const file = addFile(files, name, text);
      if (!file.endsWith(".py")) continue;
      checkOptions.set(file, options);
      go({ file });
    }
  }

  /** Replay the game after each input, and print only the last screen. @param {string[]} argv */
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
        return this.#printError(endMessage(end));
      }
      const takesKey = /--game[ =]banner/.test(argv.join(" ")) && screen.endsWith("\n");
      const typed =
        this.#pendingCommand === null
          ? await (takesKey ? terminal.readKey() : terminal.readLine())
          : null;
      if (typed === null) return terminal.write("\n");
      if (typed === CTRL_C) return;
      details.typed.push(typed === CTRL_D ? "" : takesKey ? typed : `${typed}\n`);
    }
  }

  /** @param {string} problem */
  #printError(problem) {
    if (problem) this.#terminal.write(`\x1b[31m${problem.replace(/[^\P{Cc}\n]/gu, " ")}\x1b[0m\n`);
  }
}

/** @param {string[]} words */
export const joinCommand = (words) =>
  words.map((word) => (/[\s']/.test(word) ? `"${word}"` : word)).join(" ");

/** Split at whitespace, except inside quotes. @param {string} line */
const splitCommand = (line) =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
