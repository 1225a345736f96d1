// Draws a program's state as panels of four shapes: values, table, steps and graph.

import { button, h } from "../dom.js";
import { drawGraph } from "./graph.js";
import { breakable } from "./line.js";
import { drawValue } from "./value.js";

const MAX_OLD_VALUE_LENGTH = 16; // a longer old value would crowd out the current one

/**
 * Panels that stay the same all game go last, so that a change is seen without scrolling.
 * @param {Panel[]} panels @param {Turn[]} turns
 */
export function changingFirst(panels, turns) {
  const changing = turns.flatMap((turn) => turn.panels).filter(showsChange);
  const changingTitles = new Set(changing.map((panel) => panel.title));
  const rank = (/** @type {Panel} */ panel) => Number(!changingTitles.has(panel.title));
  return panels.toSorted((one, other) => rank(one) - rank(other));
}

/** @param {Panel} panel */
const showsChange = (panel) =>
  panel.shape === "graph" || panel.shape === "steps" || panel.rows.some((row) => row.changed);

/** @param {Panel} panel @param {(span: Span) => void} visit shows a place in the code */
export function drawPanel(panel, visit) {
  const title = h("h3", {}, panel.title);
  const isEmpty = panel.shape !== "graph" && !panel.rows.length;
  const body = isEmpty ? h("p", { class: "soft" }, "none") : drawBody(panel, visit);
  return h("div", { class: `panel ${panel.shape}` }, title, body);
}

/** @param {Panel} panel @param {(span: Span) => void} visit */
function drawBody(panel, visit) {
  switch (panel.shape) {
    case "values":
      return h("dl", {}, panel.rows.map(value));
    case "table":
      return table(panel);
    case "steps":
      return steps(panel, visit);
    case "graph":
      return drawGraph(panel);
  }
}

/** @param {ValuesPanel["rows"][number]} row */
function value({ name, value, changed, before }) {
  const now = changed ? h("mark", {}, drawValue(value, before ?? "")) : drawValue(value);
  const former = changed && before !== null ? `was ${before}` : undefined;
  const isShort = former && (before ?? "").length <= MAX_OLD_VALUE_LENGTH;
  return h(
    "div",
    { class: changed && "changed", title: former },
    h("dt", {}, breakable(name)),
    h("dd", {}, now, " ", !!isShort && h("span", { class: "was unbroken" }, former)),
  );
}

/** @param {TablePanel} panel */
function table({ columns, rows }) {
  const headings = columns.map((column) => h("th", {}, column));
  const body = rows.map(({ cells, changed }) => {
    const drawn = cells.map((cell) =>
      h("td", {}, h(changed ? "mark" : "span", {}, drawValue(cell))),
    );
    return h("tr", { class: changed && "changed" }, drawn);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, body));
}

/** @param {StepsPanel} panel @param {(span: Span) => void} visit */
function steps({ title, rows }, visit) {
  const items = rows.map(({ label, text, span, before }, index) => {
    const name = span
      ? button(label, () => visit(span), {
          class: "link",
          title: "Show it in the code",
          "data-key": `${title}-${index}`,
        })
      : h("span", { class: "soft" }, label);
    const rest = text.startsWith(`${label} `) ? text.slice(label.length + 1) : text;
    return h("li", {}, name, " ", drawValue(rest, before));
  });
  return h("ol", {}, items);
}
