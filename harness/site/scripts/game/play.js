// The Play view, in which the user plays a game against one program.

import { current, go, link, oneOf, step } from "../address.js";
import { assignment } from "../course.js";
import { button, dropdown, errorMessage, fill, h, isShortcut, region } from "../dom.js";
import { abortPrevious } from "../python/python.js";
import { guessBox } from "./controls.js";
import { addressOf, endMessage, gameIn, newGame, newSeed, typedIn } from "./game.js";
import { keyboard } from "./keyboard.js";
import { programsOf, requireFiles } from "./programs.js";
import { showcase } from "./showcase.js";
import { listChooser, listDialog } from "./words.js";

const WELCOME = "Each is a real Python program, running in this tab. Change the style in mid-game.";
const CREDIT =
  "Gallows follows Danver Braganza's three-line Hangman, and banner Anardil's Hangman in Haskell.";

/** @param {import("../playground.js").Playground} playground @returns {View} */
export function playView(playground) {
  const { site, files, python } = playground;
  const {
    games: offered,
    game: [usual],
  } = site.coursework;
  const nextSignal = abortPrevious();
  let isOver = false;

  const screen = h("pre", { "aria-live": "polite" });
  const note = h("p", { class: "trouble", role: "status" });
  const keys = keyboard(playground, guess);
  const box = guessBox(guess);
  const newGameButton = button("New game", () => {
    go(newGame());
    if (matchMedia("(pointer: fine)").matches) box.input.focus();
  });
  const giveUp = button("Give up", () => step({ quit: "1" }));
  const games = dropdown("Game", (game) => go({ game, ...newGame() }));
  const lists = listChooser(files);
  const ownWords = button("Your own words…", listDialog(playground), { class: "link" });
  const styles = showcase(playground);

  const gameArea = h(
    "section",
    { class: "game", "aria-label": "The game" },
    h("div", { class: "row settings" }, games.element, lists.element, ownWords),
    fill(region("Screen", "screen"), screen),
    [note, h("div", { class: "row moves" }, box.element, giveUp, newGameButton), keys.element],
  );
  const title = h("h2", {}, `One small game, written ${Object.keys(site.variants).length} ways.`);
  const element = h(
    "div",
    { class: "play" },
    h("header", {}, title, !assignment && h("p", { class: "soft" }, WELCOME)),
    [gameArea, !assignment && styles.element, h("footer", { class: "soft" }, CREDIT)],
  );

  addEventListener("keydown", (event) => {
    if (!element.hidden && isShortcut(event) && /^\p{L}$/u.test(event.key)) box.input.focus();
  });
  python.addEventListener("state", drawPlaceholder);
  drawPlaceholder();

  /** Show Python's status until the first screen is drawn. */
  function drawPlaceholder() {
    if (gameArea.dataset.end) return;
    const isBroken = python.state.kind === "broken";
    fill(screen, isBroken ? "The game needs Python." : "Python is loading…");
  }

  /** @param {string} letters */
  function guess(letters) {
    if (!isOver) step({ guess: [...gameIn(current().address).guesses, letters] });
  }

  /** @param {string} text @param {string} problem @param {End | null} end */
  function draw(text, problem, end) {
    isOver = end?.state !== "reading";
    fill(screen, text);
    fill(note, problem);
    gameArea.ariaBusy = null;
    gameArea.dataset.end = !isOver ? "none" : end?.status === 0 ? "well" : "badly";
    if (isOver && document.activeElement === giveUp) newGameButton.focus();
    giveUp.disabled = isOver;
    newGameButton.classList.toggle("primary", isOver);
  }

  /** @param {URLSearchParams} address */
  async function show(address) {
    const game = gameIn(address);
    if (game.seed === null) return step({ seed: newSeed() });
    if (!offered.includes(game.name)) return step({ game: offered[0] });
    const named = address.get("program");
    const programs = assignment ? files.programs() : programsOf(playground, named);
    const program = oneOf(named, programs, usual);
    const typed = typedIn(game);
    const other = program === "functional" ? "procedural" : "functional";

    games.show(offered, game.name);
    lists.show(game);
    box.show(game);
    const inside = { a: program, b: other, ...addressOf(game), turn: typed.length };
    if (assignment) fill(title, program === usual ? "The finished game" : program);
    else styles.show(program, link(inside, "inside"));

    isOver = false;
    gameArea.ariaBusy = "true";
    const signal = nextSignal();
    keys.show(game, signal);
    try {
      requireFiles(playground, program, game.list);
      const setting = { program, game: game.name, seed: game.seed, words: game.list, typed };
      const { screens, end } = await python.ask("play", setting, { signal });
      draw(screens.at(-1) ?? "", endMessage(end), end);
      // Drop guesses typed after the game ended. A learner's program may stop early, so keep those.
      const inputsRead = screens.length - 1;
      if (program in site.variants && inputsRead < typed.length && !element.hidden) {
        step({ guess: game.guesses.slice(0, inputsRead), quit: null });
      }
    } catch (error) {
      draw("", errorMessage(error), null);
    }
  }

  return { element, show };
}
