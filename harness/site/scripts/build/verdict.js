// Draws a check's result: the stages, the first failure with its evidence, and the mark.

import { button, coloured, count, fill, h, region, withCode } from "../dom.js";

const SIGNS = { passed: "✓ ", failed: "✗ ", skipped: "– ", "not-run": "" };

/** @param {Record<string, string>} goals @param {(line: number) => void} goToLine */
export function verdictView(goals, goToLine) {
  const stages = h("ol", { class: "stages", "aria-label": "Stages" });
  const headline = h("div", { "aria-live": "polite" });
  const finding = h("div", { class: "finding" });
  const evidence = h("div", { class: "evidence" });
  const printed = h("pre", { class: "printed", tabindex: 0 });
  const summary = h("summary");
  const fullReport = h("details", {}, summary, printed);
  const report = fill(region("The check's report", "report"), headline, evidence, fullReport);

  /** @param {string} tone @param {string} title @param {import("../dom.js").Child[]} body */
  function say(tone, title, ...body) {
    const card = h("div", { class: `verdict ${tone}` }, h("h3", {}, withCode(title)), body);
    if (card.textContent !== headline.lastChild?.textContent) report.scrollTop = 0;
    fill(headline, card);
    fill(evidence);
    stages.classList.remove("doubted");
    fullReport.hidden = true;
  }

  /** @param {number} line */
  const lineButton = (line) =>
    button(`Go to line ${line}`, () => goToLine(line), { class: "link" });

  /** Replace the previous finding, if any. @param {string} text @param {number[]} lines */
  function sayFinding(text, lines) {
    finding.remove();
    const card = headline.querySelector(".verdict");
    const crashLabel = card?.querySelector("button")?.textContent;
    const buttons = lines.map(lineButton).filter((link) => link.textContent !== crashLabel);
    card?.append(fill(finding, h("p", {}, text), buttons));
  }

  /** @param {Failure} failure @param {Progress["stages"]} outcomes */
  function sayFailure({ rule, heading, explanation, advice, hint, remark, line }, outcomes) {
    /** @param {string} label @param {string} text */
    const field = (label, text) => text && h("p", {}, h("b", {}, `${label} `), withCode(text));
    say(
      "failed",
      rule,
      field(`${heading}.`, explanation),
      field("Advice:", advice),
      field("Hint:", hint),
      remark && h("p", {}, withCode(remark)),
      line !== null && lineButton(line),
    );
    const names = Object.keys(outcomes);
    const next = names.findIndex((stage) => outcomes[stage] !== "passed");
    if (next < 1) return;
    const praise = `✓ It passes every stage through \`${names[next - 1]}\`. Next is \`${names[next]}\`.`;
    headline.prepend(h("p", { class: "so-far" }, withCode(praise)));
  }

  /** @param {Progress["stages"]} outcomes */
  function drawStages(outcomes) {
    const items = Object.entries(outcomes).map(([stage, outcome]) => {
      const label = `${stage}: ${outcome}`;
      const attributes = { class: outcome, title: goals[stage], "aria-label": label };
      return h("li", attributes, SIGNS[outcome] + stage);
    });
    fill(stages, items);
  }

  /** @param {Verdict} verdict @param {string} command */
  function draw(verdict, command) {
    const { failure, mark, success, caveat } = verdict;
    const skipped = Object.entries(verdict.skipped);
    drawStages(verdict.stages);
    if (failure) sayFailure(failure, verdict.stages);
    else if (caveat) say("", `In this browser: ${success}`);
    else say("passed", success);
    stages.classList.toggle("doubted", !!caveat);
    headline.prepend(caveat && h("p", { class: "caveat" }, withCode(caveat)));
    if (mark) headline.prepend(h("p", { class: "mark" }, "Mark: ", h("b", {}, mark.stated)));
    fill(
      evidence,
      Object.entries(verdict.evidence).map(evidenceFigure),
      mark && working(mark),
      !failure && skipped.length > 0 && skippedList(skipped),
    );
    fill(summary, "The whole report: ", h("code", {}, command));
    fill(printed, verdict.printed.map(coloured));
    fullReport.hidden = false;
  }

  return { elements: [stages, report], say, sayFailure, sayFinding, drawStages, draw };
}

/** @param {[string, Piece[]]} part */
function evidenceFigure([name, pieces]) {
  if (!pieces.some(([text]) => text.trim())) return null;
  const caption = { expected: "Expected", actual: "Your program", stderr: "On stderr" }[name];
  const printed = h("pre", { class: "printed", tabindex: 0 }, pieces.map(coloured));
  return h("figure", { class: name }, caption && h("figcaption", {}, caption), printed);
}

/** @param {Mark} mark */
function working({ parts, notes }) {
  const items = parts.map(([name, points, why]) =>
    h("li", {}, h("b", {}, `${name}: ${points}. `), withCode(why)),
  );
  const remarks = notes.map((note) => h("p", { class: "caveat" }, withCode(note)));
  return h(
    "section",
    { class: "working", "aria-label": "Why this mark" },
    h("ul", {}, items),
    remarks,
  );
}

/** @param {[string, string][]} skipped each scenario, and the reason */
function skippedList(skipped) {
  const items = skipped.map(([name, why]) => h("li", {}, h("code", {}, name), ` ${why}`));
  const title = `${count(skipped.length, "scenario")} skipped; the installed command can try more`;
  return h("details", { class: "skipped" }, h("summary", {}, title), h("ul", {}, items));
}
