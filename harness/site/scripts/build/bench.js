// The bench is the learner's work area: files, the editor, the checks and the terminal.

import { go, oneOf, step } from "../address.js";
import { assignment } from "../course.js";
import { button, count, dropdown, fill, h } from "../dom.js";
import { stylePage } from "../game/programs.js";
import { checkOptions, isHunted, NO_ADVICE } from "../work/options.js";
import { checksPanel } from "./checks.js";
import { openEditor } from "./editor.js";
import { fileBar, openStarter } from "./filebar.js";
import { joinCommand, openShell } from "./shell.js";

const PANELS = ["checks", "terminal"];
const WORDS = "words.txt";

/** @param {import("../playground.js").Playground} playground @param {HTMLElement} container */
export function openBench(playground, container) {
  const { site, files } = playground;
  const { coursework } = site;
  let file = "";
  /** The style that the file's options name. @type {string | undefined} */
  let styleOfFile;

  const editor = openEditor((text) => {
    files.edit(file, text);
    drawSize();
    checks.edited();
    if (checks.element.hidden && file.endsWith(".py") && !shell.isPlaying()) step({ panel: null });
  });
  const checks = checksPanel(playground, editor.goTo);
  const shell = openShell(playground);
  const bar = fileBar(playground, run);
  const size = h("span", { class: "size soft", title: "As golf counts them" });
  const empty = h(
    "div",
    { class: "empty" },
    h("p", {}, "No file is open. Write your own Hangman, and it is checked as you type."),
    button("Start with mine.py", () => openStarter(playground, "mine.py"), { class: "primary" }),
    h("p", { class: "soft" }, "Your files stay in this browser."),
  );

  const tabs = ["Checks", "Terminal"].map((label, index) =>
    button(label, () => step({ panel: PANELS[index] })),
  );
  const styleLink = h("a", {}, "About");
  const styles = dropdown("Style to check", showStyle);
  showStyle(coursework.style);
  const tools = h(
    "div",
    { class: "row tools" },
    button("▶ Play", play, { class: "primary", title: "Play your game in the terminal" }),
    button("Fuzz", fuzz, { title: "Try random games, and shrink one that fails" }),
    !assignment &&
      button("Golf", () => runWords("hangman", "golf", file), { title: "Score its size" }),
    coursework.style && h("span", { class: "joined" }, button("Style", checkStyle), styles.element),
    styleLink,
  );
  const heading = h("header", { class: "row" }, h("div", { class: "tabs" }, tabs), tools);
  const work = h("section", { class: "work card" }, bar.element, empty, editor.element, size);
  const results = h("section", { class: "results card" }, heading, checks.element, shell.element);
  fill(container, work, results);
  playground.python.ask("prepare", {}).catch(() => {}); // the first check reports any error

  files.addEventListener("text", () => {
    editor.show(file, files.text(file) ?? "");
    drawSize();
    checks.edited();
  });

  /** @param {string} style */
  function showStyle(style) {
    styles.show(assignment ? [style] : site.stylePages, style);
    styleLink.href = stylePage(style, site.stylePages);
    styleLink.setAttribute("aria-label", `About ${style}`);
    styleLink.hidden = !site.stylePages.includes(style);
  }

  /** @param {string} command */
  function run(command) {
    go({ panel: "terminal", side: "bench" });
    shell.run(command);
    // On a phone the results are below the editor. Wait, since a new address scrolls the page too.
    requestAnimationFrame(() => results.scrollIntoView({ block: "nearest" }));
  }

  /** @param {...string} words */
  function runWords(...words) {
    run(joinCommand(words));
  }

  /** Fuzz only up to the stage that the learner has reached. */
  function fuzz() {
    const stage = checks.stage() ? ["--stage", checks.stage()] : [];
    const advice = isHunted(file) ? [NO_ADVICE] : [];
    runWords("hangman", "fuzz", file, ...stage, ...advice);
  }

  function checkStyle() {
    runWords("hangman", "style", file, ...(assignment ? [] : ["--as", styles.element.value]));
  }

  function play() {
    if (!assignment && files.text(WORDS) === undefined) files.add(WORDS, site.sample.words);
    runWords("python", file, "--words", WORDS);
  }

  function drawSize() {
    const text = (files.text(file) ?? "").replace(/\n$/, "");
    const bytes = count(new TextEncoder().encode(text).length, "byte");
    fill(size, file && `${bytes} · ${files.isSaved ? "saved in this browser" : "not saved"}`);
  }

  /** @param {URLSearchParams} address */
  function show(address) {
    const wanted = oneOf(address.get("file"), files.names(), "");
    const fallbacks = [file, ...["mine.py", ...files.programs()].filter((name) => !isHunted(name))];
    file = wanted || (fallbacks.find((name) => files.text(name) !== undefined) ?? "");
    if (file && file !== address.get("file")) return step({ file });
    const panel = oneOf(address.get("panel"), PANELS, "checks");
    const isProgram = file.endsWith(".py");
    const options = checkOptions.get(file) ?? [];
    const style = assignment ? "" : options.find((word) => site.stylePages.includes(word));
    if (style && style !== styleOfFile) showStyle(style);
    styleOfFile = style;

    bar.show(file);
    empty.hidden = !!file;
    editor.element.hidden = size.hidden = !file;
    editor.show(file, files.text(file) ?? "");
    drawSize();
    tools.hidden = !isProgram;
    for (const [index, tab] of tabs.entries())
      tab.setAttribute("aria-pressed", String(PANELS[index] === panel));
    checks.element.hidden = panel !== "checks";
    shell.element.hidden = panel !== "terminal";
    checks.show(isProgram ? file : "", options);
  }

  return { show, run };
}
