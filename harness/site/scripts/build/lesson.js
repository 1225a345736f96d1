// The lesson pane shows a page of the docs beside the bench.

import { current, go, link, oneOf, step } from "../address.js";
import { button, dropdown, fill, h, region } from "../dom.js";
import { drawPage, headingAt, withPages } from "../read/page.js";
import { scrollPositions } from "../remembered.js";

const EPISODE = /^workshop\/\d/;

/**
 * @param {string} handout the page that replaces the episodes, or ""
 * @param {import("../read/page.js").Actions} actions
 */
export function lessonPane(handout, actions) {
  const chooser = dropdown("Lesson", (page) => go({ page, at: null }));
  const text = region("The lesson's text", "prose");
  const fold = button("", () => toggle("folded"), { class: "quiet fold" });
  const widen = button("", () => toggle("wide"), { class: "quiet widen" });
  const element = h(
    "section",
    { class: "lesson card" },
    h("header", {}, chooser.element, widen, fold),
    text,
  );
  let shown = { name: "", place: "" };
  text.addEventListener("scroll", () => scrollPositions.set(shown.place, text.scrollTop));
  text.addEventListener("click", keepStateInLink);

  /** @param {import("../read/page.js").Pages} pages @param {URLSearchParams} address */
  function draw(pages, address) {
    const episodes = handout ? [handout] : Object.keys(pages).filter((name) => EPISODE.test(name));
    const name = oneOf(address.get("page"), Object.keys(pages), episodes[0]);
    const titles = episodes.map((one, index) => [
      one,
      `${handout ? "" : `${index + 1}. `}${pages[one].title}`,
    ]);
    const others = [...new Set([handout || "contract", name])].filter(
      (one) => !episodes.includes(one),
    );
    chooser.show([...titles, ...others.map((one) => [one, pages[one].title])], name);

    if (name !== shown.name) {
      drawPage(text, pages, name, () => actions);
      const next = episodes.includes(name) && episodes[episodes.indexOf(name) + 1];
      const href = `#build?page=${next}`;
      if (next) text.append(h("a", { class: "button", href }, `Next: ${pages[next].title} →`));
    }
    const place = `${name}#${address.get("at") ?? ""}`;
    if (place === shown.place) return;
    text.scrollTop = scrollPositions.get(place) ?? headingAt(text, address)?.offsetTop ?? 0;
    shown = { name, place };
  }

  return {
    element,
    /** @param {URLSearchParams} address */
    show(address) {
      fill(widen, address.get("lesson") === "wide" ? "Narrow" : "Widen");
      fill(fold, address.get("lesson") === "folded" ? "Show the lesson" : "Hide");
      withPages(text, (pages) => draw(pages, address));
    },
  };
}

/** @param {"folded" | "wide"} lesson */
const toggle = (lesson) =>
  step({ lesson: current().address.get("lesson") === lesson ? null : lesson });

/** Make a link to another page stay in Build, and keep the rest of the URL's state. @param {MouseEvent} event */
function keepStateInLink({ target }) {
  const anchor = target instanceof Element ? target.closest("a[href^='#'][href*='page=']") : null;
  if (!anchor) return;
  const wanted = new URLSearchParams(anchor.getAttribute("href")?.split("?")[1]);
  anchor.setAttribute("href", link({ page: wanted.get("page"), at: wanted.get("at") }));
}
