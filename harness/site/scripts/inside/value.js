// Draws a Python value with syntax colours, and marks the parts that changed.

import { h } from "../dom.js";
import { paint } from "./line.js";

const LITERAL = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b(?:\d+|None|True|False)\b)/;
const TOKEN = /'[\p{L}\p{N}]*'|[\p{L}\p{N}_]+|./gsu;
const MAX_UNBROKEN_LENGTH = 22;

/** @param {string} text @param {string | null} before */
export function drawValue(text, before = null) {
  const pieces = text.split(LITERAL).map(pieceOf);
  return paint(h("code"), pieces, before === null ? [] : changedRanges(text, before));
}

/** @param {string} text @param {number} index odd for a literal @returns {Piece} */
function pieceOf(text, index) {
  if (index % 2 === 0) return [text, ""];
  if (!/^['"]/.test(text)) return [text, "tok-number"];
  return [text, text.length > MAX_UNBROKEN_LENGTH ? "tok-string" : "tok-string unbroken"];
}

/** @param {string} text @param {string} before @returns {import("./line.js").Range[]} */
function changedRanges(text, before) {
  const [now, old] = [text, before].map((one) => [...(one.match(TOKEN) ?? [])]);
  const isChanged =
    now.length === old.length ? now.map((token, n) => token !== old[n]) : unmatched(now, old);
  let to = 0;
  return now.flatMap((token, index) => {
    const from = to;
    to += [...token].length;
    return isChanged[index] && !/^[, ]$/.test(token) ? [{ kind: "fresh", from, to }] : [];
  });
}

/**
 * Flag each token that is outside a longest common subsequence, or that follows a deletion.
 * @param {string[]} now @param {string[]} old
 */
function unmatched(now, old) {
  const common = Array.from({ length: now.length + 1 }, () => new Uint16Array(old.length + 1));
  for (let n = now.length - 1; n >= 0; n--) {
    for (let o = old.length - 1; o >= 0; o--) {
      const without = Math.max(common[n + 1][o], common[n][o + 1]);
      common[n][o] = now[n] === old[o] ? common[n + 1][o + 1] + 1 : without;
    }
  }
  let o = 0;
  return now.map((token, n) => {
    const start = o;
    while (o < old.length && token !== old[o] && common[n][o + 1] >= common[n + 1][o]) o++;
    return token !== old[o] || o++ > start;
  });
}
