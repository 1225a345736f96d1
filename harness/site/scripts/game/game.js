// A game as the URL stores it: its name, seed, word list and the guesses so far.

import { oneOf } from "../address.js";

/** @typedef {{name: GameName, seed: string | null, list: string | null, guesses: string[], givenUp: boolean}} Game */

/** @type {GameName[]} */
export const GAMES = ["gallows", "banner"];

/** @param {URLSearchParams} address @returns {Game} */
export const gameIn = (address) => ({
  name: oneOf(address.get("game"), GAMES, "gallows"),
  seed: address.get("seed"),
  list: address.get("list"),
  guesses: address.getAll("guess"),
  givenUp: address.has("quit"),
});

/** @param {Game} game */
export const addressOf = (game) => ({
  game: game.name,
  seed: game.seed,
  list: game.list,
  guess: game.guesses,
  quit: game.givenUp ? "1" : null,
});

export const NO_GUESSES = { guess: null, quit: null, turn: null };
export const newSeed = () => String(Math.floor(Math.random() * 1e6));
export const newGame = () => ({ ...NO_GUESSES, seed: newSeed() });

/** What the program reads in each turn. An empty string ends its input. @param {Game} game */
export const typedIn = (game) => [
  ...game.guesses.map((guess) => (game.name === "gallows" ? `${guess}\n` : guess)),
  ...(game.givenUp ? [""] : []),
];

/** The error message for how a program ended, or "" if nothing went wrong. @param {End} end */
export function endMessage({ state, status }) {
  return {
    reading: "",
    exited: status === 0 || status === 1 ? "" : `The program ended with status ${status}.`,
    busy: "The program was stopped: it is in a loop that does not end or read.",
    asleep: "The program was stopped: it waits for something other than input.",
    flooding: "The program was stopped: it prints without end.",
  }[state];
}
