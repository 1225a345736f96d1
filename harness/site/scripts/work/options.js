// The options with which each of the user's files is checked.

import { STORE } from "../course.js";
import { remembered } from "../remembered.js";

/** @type {ReturnType<typeof remembered<string[]>>} */
export const checkOptions = remembered(`${STORE}checks`, () => localStorage);

export const NO_ADVICE = "--no-advice";

/** Whether the learner is to find this file's bug without help. @param {string} file */
export const isHunted = (file) => !!checkOptions.get(file)?.includes(NO_ADVICE);
