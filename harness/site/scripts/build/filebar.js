// The file bar: a tab for each file, and buttons to create, upload, rename, download and delete.

import { go, step } from "../address.js";
import { assignment } from "../course.js";
import { button, dropdown, fill, h } from "../dom.js";
import { ask, notify } from "../frame.js";
import { addFile } from "../work/files.js";
import { checkOptions } from "../work/options.js";
import { download, upload } from "../work/transfer.js";

/** @typedef {import("../playground.js").Playground} Playground */

/** @param {string} file */
const open = (file) => go({ file });

/** @param {string} label @param {() => unknown} onclick */
const action = (label, onclick) => button(label, onclick, { class: "quiet" });

/** @param {string} value */
const nameField = (value) =>
  h("input", { value, required: true, autocapitalize: "none", spellcheck: "false" });

/** @param {string} name @param {string} suffix for a name that has none */
const withSuffix = (name, suffix) => (name.includes(".") ? name : name + suffix);

/** @param {Playground} playground @param {string} name */
export function openStarter(
  { site, files },
  name,
  stage = Object.keys(site.coursework.starters)[0],
) {
  open(files.add(files.freeName(name), site.coursework.starters[stage]));
}

/** @param {Playground} playground @param {(command: string) => void} run */
export function fileBar(playground, run) {
  const { files } = playground;
  let file = "";
  const tabs = h("div", { class: "tabs files", role: "group", "aria-label": "Your files" });
  const fileActions = [
    action("Rename", rename),
    action("Download", () => download(file, files.text(file) ?? "")),
    action("Delete", remove),
  ];
  const actions = h(
    "div",
    { class: "actions" },
    action("New…", () => showNewFileDialog(playground, run, file)),
    action("Upload", () => upload((name, text) => open(addFile(files, name, text)))),
    fileActions,
  );
  const element = h("header", {}, actions, tabs);

  /** Remove a file, and return a function that puts it back under any name. @param {string} name */
  function takeOut(name) {
    const [text, options] = [files.text(name) ?? "", checkOptions.get(name)];
    checkOptions.set(name, null);
    files.remove(name);
    return (/** @type {string} */ wanted) => {
      const file = files.add(wanted, text);
      checkOptions.set(file, options);
      step({ file });
    };
  }

  async function rename() {
    const old = file;
    const name = nameField(old);
    const wanted = () => files.plainName(withSuffix(name.value, old.replace(/^.*(?=\.)/, "")));
    name.addEventListener("input", () => {
      const isFree = [old, files.freeName(wanted())].includes(wanted());
      name.setCustomValidity(isFree ? "" : "That name is taken. Choose another.");
    });
    const answer = await ask(`Rename ${old}`, [h("label", {}, "Name", name)], ["Rename", "Cancel"]);
    if (answer === "Rename" && files.text(old) !== undefined) takeOut(old)(wanted());
  }

  function remove() {
    const [name, putBack] = [file, takeOut(file)];
    const undo = button("Undo", () => {
      notice.remove();
      putBack(name);
    });
    const notice = notify(`${name} is deleted.`, undo);
  }

  return {
    element,
    /** @param {string} shown */
    show(shown) {
      file = shown;
      for (const one of fileActions) one.disabled = !file;
      const buttons = files.names().map((name) =>
        button(name, () => open(name), {
          "data-key": name,
          "aria-pressed": String(name === file),
        }),
      );
      fill(tabs, buttons);
      const tab = buttons[files.names().indexOf(file)];
      if (tab) element.scrollTop = tab.offsetTop + tab.offsetHeight - element.clientHeight;
    },
  };
}

/** @param {Playground} playground @param {(command: string) => void} run @param {string} shown */
async function showNewFileDialog(playground, run, shown) {
  const { site, files } = playground;
  const name = nameField(files.freeName("mine.py"));
  const bug = h("input", { type: "number", min: 1, value: 1 });
  const bugRow = h("label", { hidden: true }, "The bug's number", bug);
  const kinds = dropdown("It holds", (kind) => {
    bugRow.hidden = kind !== "bug";
  });
  const starters = Object.keys(site.coursework.starters).map((stage, index) => [
    stage,
    index ? `a starter, solved up to the stage ${stage}` : "the starter",
  ]);
  const copy = shown.endsWith(".py") ? [["copy", `a copy of ${shown}`]] : [];
  const skeletons = site.stylePages.map((style) => [`--style ${style}`, `the ${style} skeleton`]);
  const usualGames = assignment ? [] : [["bug", "a game with a bug to hunt"], ...skeletons];
  kinds.show([...starters, ...copy, ["", "nothing"], ...usualGames], starters[0][0]);
  const content = [h("label", {}, "Name", name), h("label", {}, "It holds", kinds.element), bugRow];
  if ((await ask("A new file", content, ["Create", "Cancel"])) !== "Create") return;

  const kind = kinds.element.value;
  const program = files.freeName(name.value.replace(/(\.py)?$/, ".py"));
  if (kind === "bug") run(`hangman bug ${bug.value} ${program} --short`);
  else if (kind.startsWith("--style")) run(`hangman new ${program} ${kind}`);
  else if (kind === "copy") {
    checkOptions.set(program, checkOptions.get(shown));
    open(files.add(program, files.text(shown) ?? ""));
  } else if (kind) openStarter(playground, program, kind);
  else open(files.add(files.freeName(withSuffix(name.value, ".py")), ""));
}
