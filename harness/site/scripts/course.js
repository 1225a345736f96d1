// What this site sets and offers. An assignment's site runs only what follows the assignment.

import { embeddedData } from "./frame.js";

/** @type {Site} */
export const site = embeddedData();
export const { assignment } = site.coursework;
export const assignmentOptions = assignment ? [`--assignment=${assignment}`] : [];

const TAKE_AN_ASSIGNMENT = ["play", "list", "show", "check", "fuzz", "style", "golf", "new"];
const COMMANDS = [...TAKE_AN_ASSIGNMENT, "words", ...(assignment ? [] : ["compare", "bug"])];
/** Shell syntax, a placeholder such as FILE, or something that needs a clone or pytest. */
const NOT_RUNNABLE = /[|<>&]|\b[A-Z]{2}|docs\/|--html|--tests/;

export const COMMON_STORE = "hangman-styles/";
const folder = encodeURIComponent(new URL(".", location.href).pathname);
/** Sites on one host have one storage, so each assignment's keys start with its folder. */
export const STORE = assignment ? `${COMMON_STORE}at/${folder}/` : COMMON_STORE;

/** Whether a command in a lesson gets a button. @param {string} line */
export function isRunnable(line) {
  const [name, command = "", ...rest] = line.replace(assignment, "").split(" ");
  if (NOT_RUNNABLE.test(rest.join(" "))) return false;
  if (/^python3?$/.test(name)) return /^\w+\.py$/.test(command);
  if (name !== "hangman" || !COMMANDS.includes(command)) return false;
  if (command === "play") return !!assignment || !rest.includes("--assignment");
  return rest.length > 0 || ["list", "show", "bug"].includes(command);
}

/**
 * The options that were typed, less the site's own assignment, and those that the site adds.
 * @param {string[]} argv what follows `hangman`
 */
export function optionsOf([command, ...typed]) {
  if (/^[^-]/.test(command ?? "") && !COMMANDS.includes(command))
    throw new Error(`this page runs ${COMMANDS.join(", ")}`);
  if (!assignment || !TAKE_AN_ASSIGNMENT.includes(command)) return { typed, added: [] };
  const words = typed.flatMap((word) => word.split(/(?<=^--assignment)=/));
  if (words.some((word, place) => word === "--assignment" && words[place + 1] !== assignment))
    throw new Error(`this site's assignment is ${assignment}; leave out --assignment`);
  if (words.some((word) => word.startsWith("--style")))
    throw new Error("the assignment names its own style; leave out --style");
  const others = words.filter((word, place) => ![word, words[place - 1]].includes("--assignment"));
  const namesAStyle = others.some((word) => /^--as(=|$)/.test(word));
  return { typed: others, added: namesAStyle ? [] : assignmentOptions };
}
