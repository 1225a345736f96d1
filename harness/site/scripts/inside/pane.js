// One side of Look inside: a program's code, and its state.

import { go } from "../address.js";
import { button, count, dropdown, fill, h, reason, region } from "../dom.js";
import { trouble } from "../game/game.js";
import { Code, ideaOf } from "./code.js";
import { depthOf, Follower } from "./follower.js";
import { drawPanel, livelyFirst } from "./panels.js";

export class Pane {
  program = "";
  /** What the program printed in the turn shown; null until that is known. @type {string | null} */
  screen = null;

  #turn = 0;
  #concept = "";
  /** @type {Inside | Error | null} */
  #inside = null;
  /** What is loaded or on its way, and the means to drop it. */
  #loading = { key: "", controller: new AbortController() };
  #side;
  #theatre;
  #onScreen;
  #code;
  #programs;
  #panels;
  #follower;
  #idea = h("p", { class: "idea soft" });
  #ran = button("", () => this.#code.visitNext("ran"), { class: "places ran" });
  #parts = button("", () => this.#code.visitNext("concept"), { class: "places concept" });

  /**
   * @param {"a" | "b"} side @param {import("./view.js").Theatre} theatre @param {() => void} onScreen
   * @param {(part: "code" | "state") => HTMLElement} enlarger
   */
  constructor(side, theatre, onScreen, enlarger) {
    const label = side === "a" ? "first program" : "second program";
    this.#side = side;
    this.#theatre = theatre;
    this.#onScreen = onScreen;
    this.#code = new Code(`Code of the ${label}`, () => this.#drawPlaces());
    this.#programs = dropdown(`The ${label}`, (program) => go({ [side]: program }));
    this.#panels = region(`State of the ${label}`, "panels");
    this.#follower = new Follower(this.#panels);
    const tools = [this.#parts, this.#ran, enlarger("code")];
    const heading = h("header", { class: "row" }, this.#programs.element, this.#idea, tools);
    this.source = h("section", { class: `source card ${side}` }, heading, this.#code.element);
    this.state = h("section", { class: `state card ${side}` }, this.#panels, enlarger("state"));
    this.#drawPlaces();
  }

  takeNextProgram() {
    const programs = this.#theatre.programs(null);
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
    this.#programs.show(
      this.#theatre.programs(program).map((name) => [name]),
      program,
    );
    this.#turn = turn;
    this.#concept = concept;
    const edition = this.#theatre.edition?.(program, game);
    const key = JSON.stringify([program, game, edition]);
    if (key === this.#loading.key) return this.#draw();
    this.#loading.controller.abort();
    this.#loading = { key, controller: new AbortController() };
    this.#load(program, game, this.#loading.controller.signal);
  }

  /** @param {string} program @param {import("./view.js").Game} game @param {AbortSignal} signal */
  async #load(program, game, signal) {
    if (program !== this.program) {
      this.screen = null;
      this.#follower.reset();
      fill(this.#panels, h("p", { class: "soft" }, "Waiting for Python…"));
    }
    this.program = program;
    this.#inside = null;
    this.state.ariaBusy = "true";
    this.#theatre.list(program, signal, (listing) => {
      this.#code.show(listing);
      fill(this.#idea, ideaOf(listing));
      this.#idea.title = this.#idea.textContent ?? "";
      this.#draw();
    });
    const inside = await this.#theatre
      .look(program, game, signal)
      .catch((error) => new Error(reason(error)));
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
    const panels = inside instanceof Error ? [] : livelyFirst(turn?.panels ?? [], inside.turns);
    const drawn = panels.map((panel) => drawPanel(panel, (span) => this.#code.visit(span)));
    const notes = inside instanceof Error ? [inside.message] : notesOn(inside, this.#turn);
    const said = notes.filter(Boolean).map((note) => h("pre", { class: "trouble" }, note));
    const isBlank = !said.length && !drawn.length;
    const blank = isBlank && h("p", { class: "soft" }, "It holds no variables at this point.");
    this.#follower.update(
      () => fill(this.#panels, said, drawn, blank),
      () => revealChange(this.#panels),
    );
    this.#code.highlight(turn?.spans ?? [], this.#turn > 0);
    this.screen = turn?.screen ?? null;
    this.#onScreen();
  }

  #drawPlaces() {
    for (const [button, kind, label] of /** @type {const} */ ([
      [this.#ran, "ran", "mark"],
      [this.#parts, "concept", "part"],
    ])) {
      const { at, total } = this.#code.tour(kind);
      button.hidden = !total;
      button.title = "Go to the next place";
      fill(button, `${at ? `${label} ${at}/${total}` : count(total, label)} ↓`);
    }
  }
}

/** Scroll just so far that the first change is seen whole. @param {HTMLElement} box */
function revealChange(box) {
  box.scrollTop = 0;
  const change = box.querySelector(".trouble, svg, ol, .changed");
  if (!change?.matches(".changed")) return;
  const depth = depthOf(change, box);
  box.scrollTop = Math.min(depth, depth + change.clientHeight + 12 - box.clientHeight);
}

/** @param {Inside} inside @param {number} turn */
function notesOn({ turns, end }, turn) {
  if (turn >= turns.length) return ["The program has already ended.", trouble(end), end.stderr];
  const cut = turns[turn].cut ? "This turn was too long to follow to its end." : "";
  return turn === turns.length - 1 ? [trouble(end), end.stderr, cut] : [cut];
}
