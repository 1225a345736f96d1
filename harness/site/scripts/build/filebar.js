// The file bar: a tab for each file, and buttons to create, upload, download and delete files.

import { go } from "../address.js";
import { button, dropdown, fill, h } from "../dom.js";
import { ask, notify } from "../frame.js";
import { addFile } from "../work/files.js";
import { download, upload } from "../work/transfer.js";
import { checkOptions } from "./remembered.js";

/** @typedef {import("../playground.js").Playground} Playground */

/** @param {string} file */
const open = (file) => go({ file });

/** @param {string} label @param {() => unknown} onclick */
const action = (label, onclick) => button(label, onclick, { class: "quiet" });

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
  const downloadButton = action("Download", () => download(file, files.text(file) ?? ""));
  const deleteButton = action("Delete", remove);
  const actions = h(
    "div",
    { class: "actions" },
    action("New…", () => showNewFileDialog(playground, run, file)),
    action("Upload", () => upload((name, text) => open(addFile(files, name, text)))),
    [downloadButton, deleteButton],
  );

  function remove() {
    const [name, text] = [file, files.text(file) ?? ""];
    const options = checkOptions.get(name);
    checkOptions.set(name, null);
    files.remove(name);
    const undo = button("Undo", () => {
      notice.remove();
      const restored = files.add(name, text);
      checkOptions.set(restored, options);
      open(restored);
    });
    const notice = notify(`${name} is deleted.`, undo);
  }

  return {
    element: h("header", { class: "row" }, tabs, actions),
    /** @param {string} shown */
    show(shown) {
      file = shown;
      downloadButton.disabled = deleteButton.disabled = !file;
      const buttons = files.names().map((name) =>
        button(name, () => open(name), {
          "data-key": name,
          "aria-pressed": String(name === file),
        }),
      );
      fill(tabs, buttons);
      tabs.scrollTop = buttons.find((tab) => tab.ariaPressed === "true")?.offsetTop ?? 0;
    },
  };
}

/** @param {Playground} playground @param {(command: string) => void} run @param {string} shown */
async function showNewFileDialog(playground, run, shown) {
  const { site, files } = playground;
  const name = h("input", {
    value: files.freeName("mine.py"),
    required: true,
    spellcheck: "false",
  });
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
  kinds.show(
    [...starters, ...copy, ["bug", "a game with a bug to hunt"], ["", "nothing"]],
    starters[0][0],
  );
  const content = [h("label", {}, "Name", name), h("label", {}, "It holds", kinds.element), bugRow];
  if ((await ask("A new file", content, ["Create", "Cancel"])) !== "Create") return;

  const kind = kinds.element.value;
  const program = files.freeName(name.value.replace(/(\.py)?$/, ".py"));
  if (kind === "bug") run(`hangman bug ${bug.value} ${program} --short`);
  else if (kind === "copy") {
    checkOptions.set(program, checkOptions.get(shown));
    open(files.add(program, files.text(shown) ?? ""));
  } else if (kind) openStarter(playground, program, kind);
  else open(files.add(name.value.includes(".") ? files.freeName(name.value) : program, ""));
}
