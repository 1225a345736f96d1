// A minimal shell. It runs the real `hangman` command, `python FILE`, `ls` and `clear`.

import { go } from "../address.js";
import { assignment, optionsOf } from "../course.js";
import { errorMessage } from "../dom.js";
import { endMessage, newSeed } from "../game/game.js";
import { addFile } from "../work/files.js";
import { checkOptions, isHunted } from "../work/options.js";
import { CTRL_C, CTRL_D, Terminal } from "./terminal.js";

const PROMPT = "\x1b[1;32m$\x1b[0m ";
const RESET_TERMINAL = "\x1b[0m\x1b[?25h"; // an interrupted progress bar may leave the cursor hidden
const WAITING = "\x1b[2mWaiting for Python to load.\x1b[0m\n";
const HELP = "Here you can run python FILE,\nhangman COMMAND, ls and clear.\nTry hangman --help.\n";

/** @param {import("../playground.js").Playground} playground */
export function openShell({ site, files, python }) {
  const terminal = new Terminal();
  /** @type {string[]} */
  const history = [];
  /** A button's command that is waiting to run. @type {string | null} */
  let pendingCommand = null;
  let isPlaying = false;

  /** Run a command as if it were typed, and abandon any running game. @param {string} command */
  function run(command) {
    requestAnimationFrame(() => {
      pendingCommand = command;
      terminal.focus();
      terminal.cancelRead();
    });
  }

  async function promptLoop() {
    terminal.write(HELP);
    for (;;) {
      terminal.write(PROMPT);
      const line = await nextCommand();
      if (!line.trim()) continue;
      history.unshift(line);
      await execute(splitCommand(line)).catch((error) => printError(errorMessage(error)));
      isPlaying = false;
    }
  }

  async function nextCommand() {
    const typed = pendingCommand === null ? await terminal.readLine(history) : null;
    if (typed === CTRL_D) terminal.write("\n");
    if (typed !== null) return typed === CTRL_C || typed === CTRL_D ? "" : typed;
    const command = pendingCommand ?? "";
    pendingCommand = null;
    terminal.write(`${command}\n`);
    return command;
  }

  /** @param {string[]} words */
  async function execute([name, ...rest]) {
    const names = [...files.names(), ...Object.keys(site.coursework.files)];
    const mustWait = /^(hangman|python)/.test(name) && python.state.kind !== "ready";
    if (mustWait) terminal.write(WAITING);
    if (name === "ls") terminal.write(`${names.filter((one) => one[0] !== ".").join("  ")}\n`);
    else if (name === "clear") terminal.write("\x1b[H\x1b[2J\x1b[3J");
    else if (/^python3?$/.test(name) && rest.length) await play(rest);
    else if (name === "hangman") await hangman(rest);
    else terminal.write(HELP);
  }

  /** @param {string[]} options */
  function watch([file, ...options]) {
    terminal.write(`Checks now follows ${file} as you type.\n`);
    checkOptions.set(file, options);
    go({ file, panel: null });
  }

  /** @param {string[]} argv */
  async function hangman(argv) {
    const [[command], { typed, added }] = [argv, optionsOf(argv)];
    if (command === "play")
      return play(/^[^-]/.test(typed[0] ?? "") ? typed : [...site.coursework.game, ...typed]);
    if (command === "check" && typed.includes("--watch") && files.programs().includes(typed[0]))
      return watch(typed.filter((word) => word !== "--watch"));
    const details = { argv: [...argv.slice(0, 1), ...added, ...typed], columns: terminal.columns };
    const onMessage = (/** @type {WorkerMessage} */ update) =>
      update.kind === "output" && terminal.write(update.text);
    const interrupt = terminal.nextInterrupt();
    const { written, options } = await python
      .ask("command", details, { onMessage, interrupt })
      .finally(() => terminal.write(RESET_TERMINAL));
    for (const [name, text] of Object.entries(written)) {
      const file = addFile(files, name, text);
      if (!file.endsWith(".py")) continue;
      checkOptions.set(file, options);
      if (!isHunted(file)) go({ file });
    }
  }

  /** Replay the game after each input, and print only the last screen. @param {string[]} argv */
  async function play(argv) {
    if (assignment && argv[0] in site.variants)
      throw new Error(`${argv[0]} does not follow this assignment; try hangman play`);
    isPlaying = true;
    const details = { argv, typed: /** @type {string[]} */ ([]), seed: newSeed() };
    const options = {
      files: { ...files.all(), ...site.coursework.files },
      interrupt: terminal.nextInterrupt(),
    };
    for (;;) {
      const { screens, end } = await python.ask("run", details, options);
      const screen = screens.at(-1) ?? "";
      terminal.write(screen);
      if (end.state !== "reading") {
        if (!screen.endsWith("\n")) terminal.write("\n");
        return printError(endMessage(end));
      }
      const takesKey = /--game[ =]banner/.test(argv.join(" ")) && screen.endsWith("\n");
      const typed =
        pendingCommand === null
          ? await (takesKey ? terminal.readKey() : terminal.readLine())
          : null;
      if (typed === null) return terminal.write("\n");
      if (typed === CTRL_C) return;
      details.typed.push(typed === CTRL_D ? "" : takesKey ? typed : `${typed}\n`);
    }
  }

  /** @param {string} problem */
  function printError(problem) {
    if (problem) terminal.write(`\x1b[31m${problem.replace(/[^\P{Cc}\n]/gu, " ")}\x1b[0m\n`);
  }

  promptLoop();
  return { element: terminal.element, run, isPlaying: () => isPlaying };
}

/** @param {string[]} words */
export const joinCommand = (words) =>
  words.map((word) => (/[\s']/.test(word) ? `"${word}"` : word)).join(" ");

/** Split at whitespace, except inside quotes. @param {string} line */
const splitCommand = (line) =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
