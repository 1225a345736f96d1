// The programs that the playground can run: the variants, and the user's own files.

import { h } from "../dom.js";

/** @typedef {import("../playground.js").Playground} Playground */

/**
 * A file that a link names is listed even if it is missing, so that the page can say so.
 * @param {Playground} playground @param {string | null} named
 */
export function programsOf({ site, files }, named) {
  const own = new Set([...files.programs(), ...(named?.endsWith(".py") ? [named] : [])]);
  return [...Object.keys(site.variants), ...own];
}

/** The styles by family, and then the other programs. @param {PageData} pageData @param {string[]} programs */
export function byFamily({ families, variants }, programs) {
  const own = programs.filter((name) => !(name in variants));
  return own.length ? { ...families, "Your files": own } : families;
}

/** A style's address in Read, or "" if it has none. @param {string} name @param {string[]} stylePages */
export const stylePage = (name, stylePages) =>
  stylePages.includes(name) ? `#read?page=styles/${name}` : "";

/** @param {PageData} pageData @param {string} name */
export function styleLink({ stylePages }, name) {
  const href = stylePage(name, stylePages);
  return href && h("a", { href, "aria-label": `Read about ${name}` }, "Read");
}

/** @param {Playground} playground @param {string} program @param {string | null} list */
export function requireFiles({ site, files }, program, list) {
  const isSupplied = program in site.variants || program in site.coursework.files;
  for (const name of [isSupplied ? null : program, list]) {
    if (name && files.text(name) === undefined) {
      throw new Error(`${name} is not in this browser. A link from the Share button carries it.`);
    }
  }
}

/**
 * The user's code is shown twice: at once as plain text, then with syntax highlighting.
 * @param {Playground} playground @param {string} program @param {AbortSignal} signal
 * @param {(listing: Listing) => void} show
 */
export function loadListing({ site, files, python }, program, signal, show) {
  if (program in site.variants) return show(site.variants[program].listing);
  const text = files.text(program);
  const lines = text?.replace(/\n$/, "").split(/\r?\n/) ?? [];
  show({ summary: "", lines: lines.map((line) => (line ? [[line, ""]] : [])), concepts: {} });
  if (text) python.ask("listing", { program }, { signal }).then(show, () => {});
}
