// A page of the docs, with buttons to run its commands and save its files. Build shows pages too.

import { assignment, isRunnable, site } from "../course.js";
import { button, errorMessage, fill, h } from "../dom.js";

/** @typedef {{run(command: string): void, save(name: string, text: string): string}} Actions */
/** @typedef {Record<string, {title: string, html: string}>} Pages */

const NOT_THE_ASSIGNMENT =
  "This page is about the usual game. Your assignment has its own rules and commands, in Build.";

/** @type {Promise<Pages> | undefined} */
let loading;

/** @param {HTMLElement} text where an error is shown @param {(pages: Pages) => unknown} draw */
export async function withPages(text, draw) {
  loading ??= fetch(new URL("../../pages.json", import.meta.url)).then((response) => {
    if (!response.ok) throw new Error(`pages.json has the status ${response.status}`);
    return response.json();
  });
  await loading.then(draw, (error) =>
    fill(text, h("p", { class: "trouble" }, `The lessons did not load: ${errorMessage(error)}.`)),
  );
}

/** @param {HTMLElement} text @param {URLSearchParams} address @returns {HTMLElement | null} */
export const headingAt = (text, address) =>
  text.querySelector(`[data-anchor="${CSS.escape(address.get("at") ?? "")}"]`);

/**
 * @param {HTMLElement} text @param {Pages} pages @param {string} page
 * @param {(pressed: Element) => Actions} actionsAt
 */
export function drawPage(text, pages, page, actionsAt) {
  text.innerHTML = pages[page].html; // the project's own docs, rendered by the builder
  for (const wide of text.querySelectorAll("table")) wide.setAttribute("tabindex", "0");
  if (assignment && page !== site.coursework.lesson)
    return text.prepend(h("p", { class: "caveat" }, NOT_THE_ASSIGNMENT));
  for (const line of text.querySelectorAll(".command")) {
    const command = line.textContent ?? "";
    const start = button("Run", () => actionsAt(line).run(command), {
      "aria-label": `Run ${command}`,
    });
    const words = command.split(/( +)/).map((word) => h("span", {}, word));
    fill(line, h("code", {}, words), isRunnable(command) && start);
  }
  for (const block of text.querySelectorAll("pre[data-file]")) {
    const name = block.getAttribute("data-file") ?? "";
    /** @type {HTMLElement} */
    const saver = button(
      `Save as ${name}`,
      () => fill(saver, `✓ Saved as ${actionsAt(block).save(name, block.textContent ?? "")}`),
      { class: "save" },
    );
    block.after(saver);
  }
  for (const code of text.querySelectorAll(":is(p, li) > code")) {
    const command = code.textContent ?? "";
    if (!isRunnable(command)) continue;
    const runner = button("", () => actionsAt(code).run(command), {
      class: "link",
      "aria-label": `Run ${command}`,
    });
    code.replaceWith(runner);
    runner.append(code);
  }
}
