// `hangman check --watch`: the open file is checked again after each edit.

import { redraw } from "../address.js";
import { button, fill, h, reason } from "../dom.js";
import { onlyNewest, Stall } from "../python/python.js";
import { checkOptions } from "./remembered.js";
import { verdictView } from "./verdict.js";

const PAUSE = 600; // milliseconds without typing, before a check

/** @param {import("../playground.js").Playground} playground @param {(line: number) => void} goToLine */
export function checksPanel({ site, files, python }, goToLine) {
  const { stages: goals, options: setOptions } = site.coursework;
  /** @type {Progress["stages"]} */
  const NOT_RUN = Object.fromEntries(Object.keys(goals).map((stage) => [stage, "not-run"]));
  const newest = onlyNewest();
  let file = "";
  /** @type {string[]} */
  let options = [];
  let outcomes = NOT_RUN;
  let [pause, ticket, checked] = [0, 0, ""];

  const view = verdictView(goals, goToLine);
  const narrowed = h("p", { class: "narrowed soft" });
  const element = h("div", { class: "checks" }, narrowed, view.elements);

  /** @param {Progress["stages"]} latest */
  function drawStages(latest) {
    outcomes = latest;
    view.drawStages(latest);
  }

  /** @param {AbortSignal} signal @param {Moment[]} stalled */
  async function check(signal, stalled = []) {
    const argv = [file, ...setOptions, ...options];
    /** @type {Progress} */
    let reached = { stages: NOT_RUN, failure: null };
    /** Stages turn green as they pass, but do not blink at each edit. @param {News} news */
    function onNews(news) {
      if (news.kind !== "progress") return;
      if (news.failure && !reached.failure) view.sayFailure(news.failure, news.stages);
      reached = news;
      if (news.failure || passes(news.stages) > passes(outcomes)) drawStages(news.stages);
    }
    try {
      const details = { ticket: ++ticket, argv, stalled };
      const verdict = await python.ask("check", details, { signal, onNews });
      outcomes = verdict.stages;
      view.draw(verdict, `hangman check ${argv.join(" ")}`, lastStage());
    } catch (error) {
      const moment = error instanceof Stall && error.moment;
      const why = h("p", {}, reason(error));
      if (!moment) {
        drawStages(NOT_RUN);
        view.say("failed", "The check did not finish", why, again());
      } else {
        if (!reached.failure) {
          drawStages(failingNext(reached.stages));
          view.say("failed", `Busy loop, in \`${moment.scenario}\``, why);
        }
        return check(signal, [...stalled, moment]); // the judge explains, once Python is back
      }
    }
    if (reached.failure?.cause === "busy-loop") element.querySelector(".verdict")?.append(again());
    element.ariaBusy = null;
  }

  /** The stage at which the options end the check, or "". */
  const lastStage = () => options.join(" ").match(/--stage[ =](\S+)/)?.[1] ?? "";

  function checkEverything() {
    checkOptions.set(file, null);
    redraw();
  }

  /** A machine that was asleep or very busy makes any program look stuck. */
  const again = () => button("Check again", () => start(0), { class: "link" });

  /** @param {number} delay */
  function start(delay) {
    const signal = newest();
    clearTimeout(pause);
    element.ariaBusy = file ? "true" : null;
    if (file) pause = setTimeout(() => check(signal), delay);
  }

  /** @param {number} delay */
  function startIfChanged(delay) {
    const wanted = JSON.stringify([file, options, files.all()]);
    if (wanted !== checked) start(delay);
    checked = wanted;
  }

  return {
    element,
    edited: () => startIfChanged(PAUSE),

    /** The stage that the learner has reached, or "" once all have passed. */
    stage: () => Object.keys(outcomes).find((name) => outcomes[name] === "failed") ?? lastStage(),

    /** @param {string} program "" for none @param {string[]} extra options for `check` */
    show(program, extra) {
      if (program !== file || !checked) {
        drawStages(NOT_RUN);
        const wait = python.state.kind !== "ready" && h("p", {}, "It waits for Python to load.");
        if (program) view.say("", "Checking…", wait);
        else view.say("", "Open a Python file, and its stages turn green here.");
      }
      [file, options] = [program, extra];
      const widen = button("Check everything", checkEverything, { class: "link" });
      fill(narrowed, "With ", h("code", {}, options.join(" ")), ". ", widen);
      narrowed.hidden = !options.length;
      startIfChanged(0);
    },
  };
}

/** @param {Progress["stages"]} stages */
const passes = (stages) => Object.values(stages).filter((outcome) => outcome === "passed").length;

/** @param {Progress["stages"]} stages @returns {Progress["stages"]} */
function failingNext(stages) {
  const next = Object.keys(stages).find((stage) => stages[stage] === "not-run");
  return next ? { ...stages, [next]: "failed" } : stages;
}
