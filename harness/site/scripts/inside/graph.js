// Draws a state machine. Each state's row is its distance from the first state.

import { h, svg } from "../dom.js";

const WIDTH = 330;
const ROW = 62;
const BOX = { height: 28, letter: 9.4, padding: 8 };

/** @typedef {{x: number, y: number, width: number}} Box */

/** @param {GraphPanel} graph */
export function drawGraph(graph) {
  const boxes = layOut(graph);
  const boxOf = (/** @type {string} */ name) => /** @type {Box} */ (boxes.get(name));

  const arrows = graph.edges
    .toSorted((one, other) => Number(one.taken) - Number(other.taken))
    .map(({ source, target, label, taken }) =>
      svg(
        "g",
        { class: taken ? "edge taken" : "edge" },
        svg("title", {}, `${source} → ${target} on ${label}`),
        arrow(boxOf(source), boxOf(target)),
      ),
    );
  const states = graph.nodes.map(({ name, current }) => {
    const { x, y, width } = boxOf(name);
    const corner = { x: x - width / 2, y: y - BOX.height / 2 };
    return svg(
      "g",
      { class: current ? "node current" : "node" },
      svg("rect", { ...corner, width, height: BOX.height, rx: BOX.height / 2 }),
      svg("text", { x, y }, name),
    );
  });
  const now = graph.nodes.find((node) => node.current)?.name;
  const viewBox = `0 0 ${WIDTH} ${Math.max(...[...boxes.values()].map((box) => box.y)) + BOX.height / 2 + 2}`;
  const label = `The machine's diagram. It is in the state ${now}.`;
  return h(
    "figure",
    {},
    svg("svg", { viewBox, role: "img", "aria-label": label }, arrows, states),
    legend(graph),
  );
}

/** @param {GraphPanel} graph */
function legend({ edges }) {
  const items = edges.map(({ source, target, label, taken }) =>
    h("li", {}, h(taken ? "mark" : "span", {}, `${source} → ${target} on ${label}`)),
  );
  return h("details", {}, h("summary", {}, "Each arrow's event"), h("ul", {}, items));
}

/** Lay out breadth first. States go under their parents unless two share one. @param {GraphPanel} graph */
function layOut({ nodes, edges }) {
  /** @type {Map<string, Box>} */
  const boxes = new Map();
  /** @param {string} name */
  const parentOf = (name) => edges.find((edge) => edge.target === name && boxes.has(edge.source));
  for (let y = ROW / 2; boxes.size < nodes.length; y += ROW) {
    const unplaced = nodes.map((node) => node.name).filter((name) => !boxes.has(name));
    const row = unplaced.some(parentOf) ? unplaced.filter(parentOf) : unplaced.slice(0, 1);
    const above = row.map((name) => boxes.get(parentOf(name)?.source ?? "")?.x);
    const fitsUnder = new Set(above).size === row.length;
    for (const [index, name] of row.entries()) {
      const x = (fitsUnder && above[index]) || (WIDTH * (index + 0.5)) / row.length;
      boxes.set(name, { x, y, width: name.length * BOX.letter + 2 * BOX.padding });
    }
  }
  return boxes;
}

/** @param {Box} from @param {Box} to */
function arrow(from, to) {
  const top = from.y - BOX.height / 2;
  const bottom = from.y + BOX.height / 2;
  if (from === to) {
    const x = from.x - from.width / 2 + 20;
    return curve([x - 9, top], [x, top - 30], [x + 9, top]);
  }
  if (from.y === to.y) {
    const direction = Math.sign(to.x - from.x);
    const y = from.y + direction * 5;
    const [start, end] = [from.x + (direction * from.width) / 2, to.x - (direction * to.width) / 2];
    return curve([start, y], [(start + end) / 2, y + direction * 8], [end, y]);
  }
  const lean = Math.sign(to.x - from.x) * 16;
  const start = [from.x + lean, bottom];
  const end = [to.x - lean, to.y - BOX.height / 2];
  return curve(start, [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2], end);
}

/** @param {number[]} start @param {number[]} bend @param {number[]} end */
function curve(start, bend, end) {
  const angle = (Math.atan2(end[1] - bend[1], end[0] - bend[0]) * 180) / Math.PI;
  return [
    svg("path", { d: `M${start} Q${bend} ${end}` }),
    svg("polygon", { points: "0,0 -8,-4 -8,4", transform: `translate(${end}) rotate(${angle})` }),
  ];
}
