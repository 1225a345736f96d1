// The controls that Play and Look inside share.

import { go } from "../address.js";
import { button, dropdown, h } from "../dom.js";
import { ask } from "../frame.js";
import { upload } from "../work/transfer.js";
import { newGame } from "./game.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../work/files.js").Files} Files */

/** Gallows sends a line on Enter; banner sends each key at once. @param {(guess: string) => void} onGuess */
export function guessBox(onGuess) {
  let takesKeys = false;
  const input = h("input", {
    "aria-label": "Your guess",
    autocapitalize: "none",
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: 200,
    spellcheck: "false",
  });
  const element = h("form", { class: "guess" }, input, h("button", { class: "primary" }, "Guess"));

  function send() {
    const guesses = takesKeys ? [...input.value] : [input.value];
    input.value = "";
    for (const guess of guesses) onGuess(guess);
  }
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value) send();
  });
  input.addEventListener("input", (event) => takesKeys && !event.isComposing && send());
  input.addEventListener("compositionend", () => takesKeys && send());

  return {
    element,
    input,
    /** @param {Game} game */
    show(game) {
      takesKeys = game.name === "banner";
      input.placeholder = takesKeys ? "A letter" : "Letters";
    },
  };
}

/** @param {Files} files */
export function listChooser(files) {
  const chooser = dropdown("Word list", (list) => go({ ...newGame(), list: list || null }));
  return {
    element: chooser.element,
    /** @param {Game} game */
    show(game) {
      const own = files.names().filter((name) => !/\.(py|toml)$/.test(name));
      const lists = new Set([...own, ...(game.list ? [game.list] : [])]);
      chooser.show([["", "the usual words"], ...lists], game.list ?? "");
    },
  };
}

/** @param {Files} files */
export async function addList(files) {
  let name = "my-words.txt";
  const words = h("textarea", {
    rows: 8,
    required: true,
    "aria-label": "Words",
    spellcheck: "false",
  });
  const open = button("Open a file…", () =>
    upload((file, text) => {
      name = file;
      words.value = text;
    }),
  );
  const about = "One word a line, in any alphabet. Banner needs words of six letters or more.";
  const content = [h("p", {}, about), words, open];
  if ((await ask("Your own words", content, ["Play", "Cancel"])) === "Play") {
    go({ ...newGame(), list: files.add(name, words.value) });
  }
}
