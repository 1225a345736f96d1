// One side of Look inside: a program's code, and its state.

import { go } from "../address.js";
import { button, count, dropdown, errorMessage, fill, h, region } from "../dom.js";
import { endMessage } from "../game/game.js";
import { Code, shortSummary } from "./code.js";
import { changingFirst, drawPanel } from "./panels.js";
import { AutoScroller, offsetWithin } from "./scroller.js";

export class Pane {
  program = "";
  /** What the program printed in the turn shown; null until that is known. @type {string | null} */
  screen = null;

  #turn = 0;
  #concept = "";
  /** @type {Inside | Error | null} */
  #inside = null;
  /** Identifies the latest request, and allows it to be cancelled. */
  #loading = { key: "", controller: new AbortController() };
  #side;
  #gameSource;
  #onScreen;
  #code;
  #programs;
  #panels;
  #scroller;
  #summary = h("p", { class: "idea soft" });
  #ranButton = button("", () => this.#code.visitNext("ran"), { class: "places ran" });
  #conceptButton = button("", () => this.#code.visitNext("concept"), { class: "places concept" });

  /**
   * @param {"a" | "b"} side @param {import("./view.js").GameSource} gameSource @param {() => void} onScreen
   * @param {(part: "code" | "state") => HTMLElement} enlargeButton
   */
  constructor(side, gameSource, onScreen, enlargeButton) {
    const label = side === "a" ? "first program" : "second program";
    this.#side = side;
    this.#gameSource = gameSource;
    this.#onScreen = onScreen;
    this.#code = new Code(`Code of the ${label}`, () => this.#drawPlaces());
    this.#programs = dropdown(`The ${label}`, (program) => go({ [side]: program }));
    this.#panels = region(`State of the ${label}`, "panels");
    this.#scroller = new AutoScroller(this.#panels);
    const tools = [this.#conceptButton, this.#ranButton, enlargeButton("code")];
    const heading = h("header", { class: "row" }, this.#programs.element, this.#summary, tools);
    this.source = h("section", { class: `source card ${side}` }, heading, this.#code.element);
    this.state = h(
      "section",
      { class: `state card ${side}` },
      this.#panels,
      enlargeButton("state"),
    );
    this.#drawPlaces();
  }

  showNextProgram() {
    const programs = this.#gameSource.programs(null);
    go({ [this.#side]: programs[(programs.indexOf(this.program) + 1) % programs.length] });
  }

  /** Whether the program is known to have ended by the turn shown. */
  get hasEnded() {
    const inside = this.#inside;
    if (!inside || inside instanceof Error) return false;
    return inside.end.state !== "reading" && this.#turn >= inside.turns.length - 1;
  }

  /** @param {string} program @param {import("./view.js").Game} game @param {number} turn @param {string} concept */
  show(program, game, turn, concept) {
    this.#programs.show(this.#gameSource.programs(program), program);
    this.#turn = turn;
    this.#concept = concept;
    const version = this.#gameSource.version?.(program, game);
    const key = JSON.stringify([program, game, version]);
    if (key === this.#loading.key) return this.#draw();
    this.#loading.controller.abort();
    this.#loading = { key, controller: new AbortController() };
    this.#load(program, game, this.#loading.controller.signal);
  }

  /** @param {string} program @param {import("./view.js").Game} game @param {AbortSignal} signal */
  async #load(program, game, signal) {
    if (program !== this.program) {
      this.screen = null;
      this.#scroller.reset();
      fill(this.#panels, h("p", { class: "soft" }, "Waiting for Python…"));
    }
    this.program = program;
    this.#inside = null;
    this.state.ariaBusy = "true";
    this.#gameSource.list(program, signal, (listing) => {
      this.#code.show(listing);
      fill(this.#summary, shortSummary(listing));
      this.#summary.title = this.#summary.textContent ?? "";
      this.#draw();
    });
    const inside = await this.#gameSource
      .look(program, game, signal)
      .catch((error) => new Error(errorMessage(error)));
    if (signal.aborted) return;
    this.#inside = inside;
    this.state.ariaBusy = null;
    this.#draw();
  }

  #draw() {
    const inside = this.#inside;
    this.#code.choose(this.#concept);
    if (!inside) return;
    const turn = inside instanceof Error ? undefined : inside.turns[this.#turn];
    const panels = inside instanceof Error ? [] : changingFirst(turn?.panels ?? [], inside.turns);
    const drawn = panels.map((panel) => drawPanel(panel, (span) => this.#code.visit(span)));
    const notes = inside instanceof Error ? [inside.message] : notesOn(inside, this.#turn);
    const messages = notes.filter(Boolean).map((note) => h("pre", { class: "trouble" }, note));
    const isBlank = !messages.length && !drawn.length;
    const blank = isBlank && h("p", { class: "soft" }, "It holds no variables at this point.");
    this.#scroller.update(
      () => fill(this.#panels, messages, drawn, blank),
      () => revealChange(this.#panels),
    );
    this.#code.highlight(turn?.spans ?? [], this.#turn > 0);
    this.screen = turn?.screen ?? null;
    this.#onScreen();
  }

  #drawPlaces() {
    for (const [button, kind, label] of /** @type {const} */ ([
      [this.#ranButton, "ran", "mark"],
      [this.#conceptButton, "concept", "part"],
    ])) {
      const { at, total } = this.#code.position(kind);
      button.hidden = !total;
      button.title = "Go to the next place";
      fill(button, `${at ? `${label} ${at}/${total}` : count(total, label)} ↓`);
    }
  }
}

/** Scroll just far enough to show all of the first change. @param {HTMLElement} box */
function revealChange(box) {
  box.scrollTop = 0;
  const change = box.querySelector(".trouble, svg, ol, .changed");
  if (!change?.matches(".changed")) return;
  const depth = offsetWithin(change, box);
  box.scrollTop = Math.min(depth, depth + change.clientHeight + 12 - box.clientHeight);
}

/** @param {Inside} inside @param {number} turn */
function notesOn({ turns, end }, turn) {
  if (turn >= turns.length) return ["The program has already ended.", endMessage(end), end.stderr];
  const cut = turns[turn].cut ? "This turn was too long to follow to its end." : "";
  return turn === turns.length - 1 ? [endMessage(end), end.stderr, cut] : [cut];
}
