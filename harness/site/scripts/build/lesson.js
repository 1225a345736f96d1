// The lesson pane shows a page of the docs, with buttons to run its commands and save its files.

import { go, link, oneOf, step } from "../address.js";
import { button, dropdown, errorMessage, fill, h, region } from "../dom.js";
import { scrollPositions } from "./remembered.js";

/** @typedef {{run(command: string): void, save(name: string, text: string): string}} Actions */
/** @typedef {Record<string, {title: string, html: string}>} Pages */

const EPISODE = /^workshop\/\d/;
// A command can be run if it has no shell syntax and no placeholder such as FILE.
const RUNNABLE = /^(hangman \S+|python3?) (?!.*\b[A-Z]{2})[^|<>&]+$|^hangman (list|play|bug)$/;

/** @param {string} handout the page that replaces the episodes, or "" @param {Actions} actions */
export function lessonPane(handout, actions) {
  /** @type {Promise<Pages>} */
  const loading = fetch(new URL("../../pages.json", import.meta.url)).then((response) => {
    if (!response.ok) throw new Error(`pages.json has the status ${response.status}`);
    return response.json();
  });
  const chooser = dropdown("Lesson", (page) => go({ page, at: null }));
  const text = region("The lesson's text", "prose");
  const fold = button("", () => step({ lesson: element.matches(".folded") ? null : "folded" }), {
    class: "quiet fold",
  });
  const widen = button("", () => step({ lesson: element.matches(".wide") ? null : "wide" }), {
    class: "quiet widen",
  });
  const element = h(
    "section",
    { class: "lesson card" },
    h("header", {}, chooser.element, widen, fold),
    text,
  );
  let shown = { name: "", place: "" };
  text.addEventListener("scroll", () => scrollPositions.set(shown.place, text.scrollTop));
  text.addEventListener("click", keepStateInLink);

  /** @param {Pages} pages @param {URLSearchParams} address */
  function draw(pages, address) {
    const episodes = handout ? [handout] : Object.keys(pages).filter((name) => EPISODE.test(name));
    const name = oneOf(address.get("page"), Object.keys(pages), episodes[0]);
    const at = address.get("at") ?? "";
    const titles = episodes.map((one, index) => [
      one,
      `${handout ? "" : `${index + 1}. `}${pages[one].title}`,
    ]);
    const others = [...new Set([handout || "contract", name])].filter(
      (one) => !episodes.includes(one),
    );
    chooser.show([...titles, ...others.map((one) => [one, pages[one].title])], name);

    if (name !== shown.name) {
      text.innerHTML = pages[name].html; // the project's own docs, rendered by the builder
      addButtons(text, actions);
      const next = episodes.includes(name) && episodes[episodes.indexOf(name) + 1];
      const href = `#build?page=${next}`;
      if (next) text.append(h("a", { class: "button", href }, `Next: ${pages[next].title} →`));
    }
    const place = `${name}#${at}`;
    if (place === shown.place) return;
    const heading = text.querySelector(`[data-anchor="${CSS.escape(at)}"]`);
    text.scrollTop =
      scrollPositions.get(place) ?? (heading instanceof HTMLElement ? heading.offsetTop : 0);
    shown = { name, place };
  }

  /** @param {unknown} error */
  function drawError(error) {
    fill(text, h("p", { class: "trouble" }, `The lessons did not load: ${errorMessage(error)}.`));
  }

  return {
    element,
    /** @param {URLSearchParams} address */
    show(address) {
      const isFolded = address.get("lesson") === "folded";
      const isWide = address.get("lesson") === "wide";
      element.classList.toggle("wide", isWide);
      fill(widen, isWide ? "Narrow" : "Widen");
      element.classList.toggle("folded", isFolded);
      fill(fold, isFolded ? "Show the lesson" : "Hide");
      loading.then((pages) => draw(pages, address), drawError);
    },
  };
}

/** Make a link to another lesson keep the rest of the URL's state. @param {MouseEvent} event */
function keepStateInLink({ target }) {
  const anchor = target instanceof Element ? target.closest("a[href^='#build?']") : null;
  if (!anchor) return;
  const wanted = new URLSearchParams(anchor.getAttribute("href")?.slice("#build?".length));
  anchor.setAttribute("href", link({ page: wanted.get("page"), at: wanted.get("at") }));
}

/** @param {HTMLElement} text @param {Actions} actions */
function addButtons(text, { run, save }) {
  for (const line of text.querySelectorAll(".command")) {
    const command = (line.textContent ?? "").replace(/\s+#.*/, "");
    const start = button("Run", () => run(command), { "aria-label": `Run ${command}` });
    const words = (line.textContent ?? "").split(/( +)/).map((word) => h("span", {}, word));
    fill(line, h("code", {}, words), RUNNABLE.test(command) && start);
  }
  for (const block of text.querySelectorAll("pre[data-file]")) {
    const name = block.getAttribute("data-file") ?? "";
    /** @type {HTMLElement} */
    const saver = button(
      `Save as ${name}`,
      () => fill(saver, `✓ Saved as ${save(name, block.textContent ?? "")}`),
      { class: "save" },
    );
    block.after(saver);
  }
  for (const code of text.querySelectorAll(":is(p, li) > code")) {
    const command = code.textContent ?? "";
    if (!RUNNABLE.test(command)) continue;
    const runner = button("", () => run(command), {
      class: "link",
      "aria-label": `Run ${command}`,
    });
    code.replaceWith(runner);
    runner.append(code);
  }
  for (const wide of text.querySelectorAll("table")) wide.setAttribute("tabindex", "0");
}
