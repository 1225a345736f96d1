// The Checks panel. Like `hangman check --watch`, it checks the open file after each edit.

import { redraw } from "../address.js";
import { assignment, assignmentOptions } from "../course.js";
import { button, errorMessage, fill, h } from "../dom.js";
import { abortPrevious, StallError } from "../python/python.js";
import { checkOptions, NO_ADVICE } from "../work/options.js";
import { verdictView } from "./verdict.js";

const DEBOUNCE_MS = 600;

/** @param {import("../playground.js").Playground} playground @param {(line: number) => void} goToLine */
export function checksPanel({ site, files, python }, goToLine) {
  const goals = site.coursework.stages;
  /** @type {Progress["stages"]} */
  const NOT_RUN = Object.fromEntries(Object.keys(goals).map((stage) => [stage, "not-run"]));
  const nextSignal = abortPrevious();
  let file = "";
  /** @type {string[]} */
  let options = [];
  let outcomes = NOT_RUN;
  let [timer, ticket, lastChecked] = [0, 0, ""];

  const view = verdictView(goals, goToLine);
  const optionsNote = h("p", { class: "narrowed soft" });
  const element = h("div", { class: "checks" }, optionsNote, view.elements);

  /** @param {Progress["stages"]} latest */
  function drawStages(latest) {
    outcomes = latest;
    view.drawStages(latest);
  }

  /** @param {AbortSignal} signal @param {TurnId[]} stalled */
  async function check(signal, stalled = []) {
    const argv = [file, ...assignmentOptions, ...options];
    /** @type {Progress} */
    let reached = { stages: NOT_RUN, failure: null };
    /** Redraw only on a failure or a new pass, to avoid flicker. @param {WorkerMessage} update */
    function onMessage(update) {
      if (update.kind === "finding") view.sayFinding(update.text, update.lines);
      if (update.kind !== "progress") return;
      if (update.failure && !reached.failure) view.sayFailure(update.failure, update.stages);
      reached = update;
      if (update.failure || countPassed(update.stages) > countPassed(outcomes))
        drawStages(update.stages);
    }
    try {
      const details = { ticket: ++ticket, argv, stalled };
      const verdict = await python.ask("check", details, { signal, onMessage });
      outcomes = verdict.stages;
      view.draw(verdict, `hangman check ${argv.join(" ")}`);
      // If an edited copy hangs Python, keep the verdict and the last finding on the page.
      if (verdict.failure)
        python.ask("trial", { ticket, argv }, { signal, onMessage }).catch(() => {});
    } catch (error) {
      const turnId = error instanceof StallError && error.turnId;
      const why = h("p", {}, errorMessage(error));
      if (!turnId) {
        drawStages(NOT_RUN);
        view.say("failed", "The check did not finish", why, retryButton());
      } else {
        if (!reached.failure) {
          drawStages(withNextStageFailed(reached.stages));
          view.say("failed", `Busy loop, in \`${turnId.scenario}\``, why);
        }
        return check(signal, [...stalled, turnId]); // the retry explains the stall
      }
    }
    if (reached.failure?.cause === "busy-loop")
      element.querySelector(".verdict")?.append(retryButton());
    element.removeAttribute("aria-busy");
  }

  /** The value of the --stage option, or "". */
  const lastStage = () => options.join(" ").match(/--stage[ =](\S+)/)?.[1] ?? "";

  /**
   * A button that keeps only some of the file's options, or false if it would keep them all.
   * @param {string} label @param {(option: string, place: number) => boolean} keeps
   */
  function dropButton(label, keeps) {
    const drop = () => {
      checkOptions.set(file, options.filter(keeps));
      redraw();
    };
    return !options.every(keeps) && button(label, drop, { class: "link" });
  }

  /** A suspended or overloaded machine can make a correct program time out. */
  const retryButton = () => button("Check again", () => start(0), { class: "link" });

  /** @param {number} delay */
  function start(delay) {
    const signal = nextSignal();
    clearTimeout(timer);
    if (!file) return element.removeAttribute("aria-busy");
    element.setAttribute("aria-busy", "true");
    timer = setTimeout(() => check(signal), delay);
  }

  /** @param {number} delay */
  function startIfChanged(delay) {
    const wanted = JSON.stringify([file, options, files.all()]);
    if (wanted !== lastChecked) start(delay);
    lastChecked = wanted;
  }

  return {
    element,
    edited: () => startIfChanged(DEBOUNCE_MS),

    /** The stage that the learner has reached, or "" once all have passed. */
    stage: () => Object.keys(outcomes).find((name) => outcomes[name] === "failed") ?? lastStage(),

    /** @param {string} program "" for none @param {string[]} extra options for `check` */
    show(program, extra) {
      if (program !== file || !lastChecked) {
        drawStages(NOT_RUN);
        const wait = python.state.kind !== "ready" && h("p", {}, "It waits for Python to load.");
        if (program) view.say("", "Checking…", wait);
        else view.say("", "Open a Python file, and its stages turn green here.");
      }
      [file, options] = [program, extra];
      const isStyle = (/** @type {number} */ place) =>
        !assignment && (options[place].startsWith("--style") || options[place - 1] === "--style");
      const widen = dropButton("Check everything", (one, at) => one === NO_ADVICE || isStyle(at));
      const advise = dropButton("Give advice", (option) => option !== NO_ADVICE);
      fill(optionsNote, "With ", h("code", {}, options.join(" ")), ". ", widen, " ", advise);
      optionsNote.hidden = !options.length;
      startIfChanged(0);
    },
  };
}

/** @param {Progress["stages"]} stages */
const countPassed = (stages) =>
  Object.values(stages).filter((outcome) => outcome === "passed").length;

/** @param {Progress["stages"]} stages @returns {Progress["stages"]} */
function withNextStageFailed(stages) {
  const next = Object.keys(stages).find((stage) => stages[stage] === "not-run");
  return next ? { ...stages, [next]: "failed" } : stages;
}
