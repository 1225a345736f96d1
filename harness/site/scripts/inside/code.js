// A listing, with what ran and a concept marked. Once the reader scrolls it, it stays there.

import { count, fill, region, withCode } from "../dom.js";
import { depthOf, Follower } from "./follower.js";
import { drawLine, paint, textOf } from "./line.js";

/** @typedef {"ran" | "concept"} Kind */
/** @typedef {{spans: Span[], places: Span[], at: number}} Tour `at` counts the places visited */

/** @type {Kind[]} */
const KINDS = ["ran", "concept"];
/** @type {Span[]} */
const NONE = [];
const ROOM_ABOVE = 54; // pixels, over a place that is visited

export class Code {
  /** @type {Listing} */
  #listing = { summary: "", lines: [], concepts: {} };
  /** @type {HTMLElement[]} */
  #lines = [];
  #tours = noTours();
  #onChange;
  #follower;

  /** @param {string} label @param {() => void} onChange */
  constructor(label, onChange) {
    this.element = region(label, "code");
    this.#onChange = onChange;
    this.#follower = new Follower(this.element);
  }

  /** @param {Listing} listing */
  show(listing) {
    if (listing === this.#listing) return;
    const [text, earlier] = [listing, this.#listing].map((one) => one.lines.map(textOf).join("\n"));
    if (text !== earlier) this.#follower.reset();
    else if (!listing.lines.flat().some(([, classes]) => classes)) return; // keep the colours
    this.#listing = listing;
    this.#lines = listing.lines.map((pieces, place) => drawLine(pieces, place + 1));
    this.#tours = noTours();
    this.#follower.update(
      () => fill(this.element, this.#lines),
      () => this.#scrollTo(this.#heart),
    );
  }

  /** The line at which the styles differ most: where a guess is applied. */
  get #heart() {
    return this.#listing.concepts.guess?.[0]?.[0] ?? 1;
  }

  /** @param {Span[]} spans @param {boolean} mayScroll */
  highlight(spans, mayScroll) {
    this.#follower.update(
      () => this.#setSpans("ran", spans),
      () => mayScroll && this.#revealMark(),
    );
    this.#onChange();
  }

  #revealMark() {
    const box = this.element;
    const depths = [...box.querySelectorAll(".ran")].map((span) => depthOf(span, box));
    if (depths.some((depth) => depth >= 0 && depth < box.clientHeight - ROOM_ABOVE)) return;
    const { places } = this.#tours.ran;
    const place = places.find(([line]) => line >= this.#heart) ?? places[0];
    if (place) this.visit(place);
  }

  /** @param {string} concept */
  choose(concept) {
    if (this.#setSpans("concept", this.#listing.concepts[concept] ?? NONE))
      this.visitNext("concept");
  }

  /** Repaint the lines that these spans, or those before them, touch. @param {Kind} kind @param {Span[]} spans */
  #setSpans(kind, spans) {
    const before = this.#tours[kind].spans;
    if (spans === before) return false;
    this.#tours[kind] = { spans, places: kind === "ran" ? joined(spans) : spans, at: 0 };
    for (const number of new Set([...before, ...spans].flatMap(linesOf))) {
      const pieces = this.#listing.lines[number - 1];
      const ranges = KINDS.flatMap((kind) => rangesOn(number, kind, this.#tours[kind].spans));
      if (pieces) paint(this.#lines[number - 1], pieces, ranges);
    }
    return true;
  }

  /** @param {Kind} kind */
  tour = (kind) => ({ at: this.#tours[kind].at, total: this.#tours[kind].places.length });

  /** @param {Kind} kind */
  visitNext(kind) {
    const tour = this.#tours[kind];
    if (tour.places.length) {
      tour.at = (tour.at % tour.places.length) + 1;
      this.visit(tour.places[tour.at - 1]);
    }
    this.#onChange();
  }

  /** @param {Span} span */
  visit([first, column]) {
    this.#scrollTo(first, column);
  }

  /** A golfed line is taller than the pane, so the column matters. @param {number} number */
  #scrollTo(number, column = 0) {
    const pieces = this.#lines[number - 1]?.querySelectorAll("span[data-column]") ?? [];
    const target =
      [...pieces].findLast((piece) => Number(piece.getAttribute("data-column")) <= column) ??
      this.#lines[number - 1];
    if (!target) return;
    this.element.scrollTop += depthOf(target, this.element) - ROOM_ABOVE;
  }
}

/** A summary reads "Relational Hangman: facts are rows". @param {Listing} listing */
export const ideaOf = ({ summary, lines }) =>
  withCode(summary.replace(/^.*?Hangman.*?: /, "") || count(lines.length, "line"));

/** @returns {Record<Kind, Tour>} */
const noTours = () => ({
  ran: { spans: NONE, places: NONE, at: 0 },
  concept: { spans: NONE, places: NONE, at: 0 },
});

/** @param {Span} span */
const linesOf = ([first, , last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {number} number @param {Kind} kind @param {Span[]} spans */
const rangesOn = (number, kind, spans) =>
  spans
    .filter(([first, , last]) => first <= number && number <= last)
    .map(([first, start, last, end]) => ({
      kind,
      from: number === first ? start : 0,
      to: number === last ? end : Number.POSITIVE_INFINITY,
    }));

/** Spans that are close together count as one place. @param {Span[]} spans */
function joined(spans) {
  const sorted = spans.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  return sorted.filter(([line, column], place) => {
    const [, , lastLine, lastColumn] = sorted[place - 1] ?? [0, 0, -9, 0];
    return line > lastLine + 3 || (line === lastLine && column > lastColumn + 150);
  });
}
