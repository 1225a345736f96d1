// The Read view: a page of the docs, beside the contents.

import { go, link, oneOf } from "../address.js";
import { fill, h } from "../dom.js";
import { drawPage, headingAt, withPages } from "./page.js";

const FRONT = "styles/README";
const TOGETHER = ["choosing", "comparison", "trials/README", "changes/README", "golf/README"];

/** @param {Site} site @param {() => import("./page.js").Actions} buildActions @returns {View} */
export function readView({ families }, buildActions) {
  const list = h("nav", { "aria-label": "Contents" });
  const contents = h("details", { class: "contents" }, h("summary", {}, "Contents"), list);
  const text = h("article", { class: "prose card" });
  const element = h("div", { class: "read" }, contents, text);
  const parts = Object.entries(families).map(([family, styles]) => ({
    heading: family,
    names: styles.map((style) => `styles/${style}`),
  }));
  parts.unshift({ heading: "", names: [FRONT] });
  parts.push({ heading: "All together", names: TOGETHER });
  let shown = "";
  let drawn = Promise.resolve();

  /** @param {import("./page.js").Pages} pages @param {URLSearchParams} address */
  function draw(pages, address) {
    const name = oneOf(address.get("page"), Object.keys(pages), FRONT);
    document.title = `${pages[name].title} · Hangman Styles`;
    if (name === shown) return;
    shown = name;
    /** @param {string} page @param {string} label @param {import("../dom.js").Attributes} more */
    const linkTo = (page, label, more) =>
      h("a", { href: link({ page, at: null }, "read"), ...more }, label);
    const entry = (/** @type {string} */ page) =>
      page in pages &&
      linkTo(page, pages[page].title, {
        "data-key": page,
        "aria-current": page === name && "page",
      });
    fill(
      list,
      ...parts.map(({ heading, names }) => [heading && h("b", {}, heading), ...names.map(entry)]),
    );
    contents.open = matchMedia("(width >= 46rem)").matches;

    const order = parts.flatMap(({ names }) => names).filter((page) => page in pages);
    const index = order.indexOf(name);
    const [previous, next] = index < 0 ? [] : [order[index - 1], order[index + 1]];
    drawPage(text, pages, name, openBuildAt);
    text.append(
      h(
        "footer",
        { class: "row" },
        previous &&
          linkTo(previous, `← ${pages[previous].title}`, { class: "button", rel: "prev" }),
        next && linkTo(next, `Next: ${pages[next].title} →`, { class: "button", rel: "next" }),
      ),
    );
  }

  /** Run and Save act in Build, so open this section of the page there. @param {Element} pressed */
  function openBuildAt(pressed) {
    const above = [...text.querySelectorAll("[data-anchor]")].findLast(
      (heading) => heading.compareDocumentPosition(pressed) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    go({ page: shown, at: above?.getAttribute("data-anchor") ?? null }, "build");
    return buildActions();
  }

  return {
    element,
    show(address) {
      drawn = withPages(text, (pages) => element.hidden || draw(pages, address));
    },
    async reveal(address) {
      await drawn;
      headingAt(text, address)?.scrollIntoView();
    },
  };
}
