// The Cost of change view: a table of each change in each style. A cell links to its diff.

import { link, oneOf } from "../address.js";
import { fill, h, region } from "../dom.js";
import { glossary } from "./figures.js";
import { breakable } from "./line.js";

/** @type {Record<string, string>} */
const DIFF_CLASSES = { "+": "tok-inserted", "-": "tok-deleted", "@": "tok-comment" };

/** @param {PageData} pageData @returns {View} */
export function changesView({ changes: { asked, meanings, limits, cells } }) {
  const costs = Object.values(cells).flatMap((row) => Object.values(row).map(({ cost }) => cost));
  const most = Math.max(...costs.map(({ added, changed }) => added + changed));
  const matrix = h("tbody");
  const title = h("h3");
  const diff = region("The diff", "code diff");
  const chosen = h("section", { class: "card chosen-diff" }, title, diff);

  const headings = ["style", ...Object.keys(asked)].map((name) => h("th", {}, name));
  const key = h(
    "p",
    { class: "soft" },
    ["Each cell: lines ", h("b", { class: "added" }, "+added"), ", lines "],
    [h("b", { class: "changed" }, "~changed"), ", and definitions touched."],
  );
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), matrix);
  const element = h(
    "div",
    { class: "sheet changes" },
    h("header", {}, h("h2", {}, "The cost of change"), glossary(asked)),
    h("section", {}, key, table),
    chosen,
    h("footer", { class: "soft" }, glossary(meanings), h("p", {}, limits)),
  );

  /** @param {string} style @param {string} change @param {boolean} isChosen */
  function cell(style, change, isChosen) {
    const { added, changed, touched } = cells[style][change].cost;
    const attributes = {
      href: link({ style, change }),
      "data-key": `${style}-${change}`,
      "aria-current": isChosen && "true",
      title: `${change} in ${style}: ${added} added, ${changed} changed, ${touched} touched`,
      style: `--added: ${added / most}; --changed: ${changed / most}`,
    };
    const figures = [
      h("b", { class: "added" }, `+${added}`),
      h("b", { class: "changed" }, `~${changed}`),
    ];
    return h("td", {}, h("a", attributes, figures, h("span", {}, String(touched))));
  }

  /** @param {URLSearchParams} address */
  function show(address) {
    const styles = Object.keys(cells);
    const style = oneOf(address.get("style"), styles, styles[0]);
    const change = oneOf(address.get("change"), Object.keys(asked), Object.keys(asked)[0]);
    const rows = styles.map((name) => {
      const row = Object.keys(asked).map((one) =>
        cell(name, one, name === style && one === change),
      );
      return h("tr", {}, h("th", { scope: "row" }, name), row);
    });
    fill(matrix, rows);
    if (title.textContent === `${change} in ${style}`) return;
    fill(title, `${change} in ${style}`);
    const lines = cells[style]?.[change].diff.trimEnd().split("\n") ?? [];
    fill(diff, lines.slice(lines.findIndex((line) => line.startsWith("@@"))).map(diffLine));
    diff.scrollTop = 0;
    if (address.has("style")) title.scrollIntoView({ block: "nearest" });
  }

  return { element, show };
}

/** @param {string} text */
function diffLine(text) {
  const style = `--indent: ${text.slice(1).search(/\S|$/) + 1}`;
  return h("div", { class: `line ${DIFF_CLASSES[text[0]] ?? ""}`, style }, breakable(text));
}
