// The on-screen keyboard, in the alphabet of the word list.

import { button } from "../dom.js";

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const MAX_KEYS = 60;

/** @param {string} list */
export function alphabetOf(list) {
  const text = list.replace(/#.*/g, "").normalize().toLowerCase();
  const letters = new Set([...(/[a-z]/.test(text) ? LATIN : ""), ...(text.match(/\p{L}/gu) ?? [])]);
  return [...letters].sort(new Intl.Collator().compare).slice(0, MAX_KEYS);
}

/** @param {string[]} alphabet @param {string[]} guesses @param {(letter: string) => void} onGuess */
export function keys(alphabet, guesses, onGuess) {
  const typed = guesses.join("").normalize().toLowerCase();
  return alphabet.map((letter) =>
    button(letter, () => onGuess(letter), {
      "data-key": letter,
      "aria-pressed": String(typed.includes(letter)),
    }),
  );
}
