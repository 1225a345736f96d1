// Share links that contain files. The files are only previewed until the user accepts them.

import { current, link, onAddressChange, step } from "../address.js";
import { count, fill, h, region } from "../dom.js";
import { ask, notify } from "../frame.js";
import { addFile } from "./files.js";
import { checkOptions } from "./options.js";
import { MAX_BYTES } from "./transfer.js";

/** @typedef {import("./files.js").Files} Files */

const FORMAT = "1.";
/** The keys of an address that can name one of the user's files. */
const FILE_KEYS = ["file", "program", "a", "b", "list"];
/** The options of `hangman check` that a link may set. None can write a file or name a command. */
const LINKED_OPTION =
  /(?<=^| )--(all|exact|no-advice|(exercise|only|scenarios|stage|style|timeout)[ =][\p{L}\p{N}_][\p{L}\p{N}_.-]*)(?= |$)/gu;

/** @param {string} line */
const linkedOptions = (line) =>
  (line.match(LINKED_OPTION) ?? []).flatMap((one) => one.split(/[ =]/));

/** @param {string} name @returns the key of an address that holds this file's options */
const optionsKey = (name) => `check.${name}`;

/** Whether a text imports this file, or has its name in quotes. @param {string} text @param {string} name */
function uses(text, name) {
  if (!name.endsWith(".py")) return text.includes(`"${name}"`) || text.includes(`'${name}'`);
  const imports = [
    ...text.matchAll(/(?:^|[;:])[ \t]*(?:from +(\S+) +import|import +([^#;\n]+))/gm),
  ];
  const modules = imports.flatMap(([, from, listed]) => (from ?? listed).split(","));
  return modules.some((module) => `${module.trim().split(/\s/)[0]}.py` === name);
}

/** @param {Files} files */
export async function share(files) {
  const { address } = current();
  const shown = FILE_KEYS.map((key) => address.get(key));
  const names = new Set(files.names().filter((name) => shown.includes(name)));
  /** @type {[Texts, Record<string, string | null>]} */
  const [texts, options] = [{}, {}];
  for (const name of names) {
    const words = linkedOptions(checkOptions.get(name)?.join(" ") ?? "");
    texts[name] = files.text(name) ?? "";
    options[optionsKey(name)] = words.join(" ") || null;
    for (const other of files.names())
      if (words.includes(other) || uses(texts[name], other)) names.add(other);
  }
  const carry = names.size ? await pack(texts) : null;
  const value = new URL(link({ ...options, carry }), location.href).href;
  const field = h("input", { value, readonly: true, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  const about = names.size
    ? `It opens this view, and carries a copy of ${new Intl.ListFormat("en-GB").format(names)}.`
    : "It opens this view.";
  ask("Share this link", [h("p", {}, about), field], ["Copy", "Close"]);
  // WebKit allows copying only during the click, which is over once the dialog has closed.
  field.form
    ?.querySelector("[value=Copy]")
    ?.addEventListener("click", () => copy(field).catch(() => notify("The link was not copied.")));
}

/** A site without HTTPS has no `navigator.clipboard`. @param {HTMLInputElement} field */
async function copy(field) {
  if (navigator.clipboard) return navigator.clipboard.writeText(field.value);
  field.select();
  if (!document.execCommand("copy")) throw new Error("refused");
}

/**
 * Clear the URL until the files are accepted, or a view might run a local file of the same name.
 * @param {Files} files
 */
export function receiveLinks(files) {
  onAddressChange(async () => {
    const { view, address } = current();
    const packed = address.get("carry");
    if (packed === null) return;
    const optionKeys = [...address.keys()].filter((key) => key.startsWith(optionsKey("")));
    const wanted = link({
      carry: null,
      ...Object.fromEntries(optionKeys.map((key) => [key, null])),
    });
    history.replaceState(null, "", `#${view}`);
    if (!packed.startsWith(FORMAT)) {
      return notify("The files in this link are in a format that this site does not know.");
    }
    const texts = await unpack(packed).catch(() => null);
    if (!texts) return notify("The files in this link cannot be read. It may have been cut short.");
    const optionsOf = (/** @type {string} */ name) =>
      linkedOptions(address.get(optionsKey(name)) ?? "");
    if (!(await isAccepted(texts, optionsOf))) return;
    const kept = new Map(
      Object.entries(texts).map(([name, text]) => [name, addFile(files, name, text)]),
    );
    for (const [name, file] of kept) {
      const options = optionsOf(name).map((word) => kept.get(word) ?? word);
      if (options.length) checkOptions.set(file, options);
      for (const [other, renamed] of kept)
        if (other !== renamed && other !== name && uses(texts[name], other))
          notify(
            `${file} uses ${other}, but the link's copy of that is ${renamed}. Change the name in ${file}, or rename the files.`,
          );
    }
    history.replaceState(null, "", wanted);
    const named = FILE_KEYS.map((key) => [
      key,
      kept.get(address.get(key) ?? "") ?? address.get(key),
    ]);
    step(Object.fromEntries(named));
  });
}

/** @param {Texts} texts @param {(name: string) => string[]} optionsOf */
async function isAccepted(texts, optionsOf) {
  const previews = Object.entries(texts).flatMap(([name, text]) => [
    h("h3", {}, name),
    optionsOf(name).length > 0 &&
      h("p", {}, "It is checked with ", h("code", {}, optionsOf(name).join(" ")), "."),
    fill(region(name, "preview"), h("pre", {}, text)),
  ]);
  const hasProgram = Object.keys(texts).some((name) => !/\.(txt|csv)$/.test(name));
  const about = hasProgram
    ? "Nothing has run yet. Read it first, as you would any program that you are sent."
    : "It is a word list: reading it will give the words away.";
  const yes = hasProgram ? "Keep a copy and run it" : "Keep a copy and play";
  const content = [
    h("p", {}, `${about} Your own files stay as they are.`),
    h("details", { open: hasProgram }, h("summary", {}, "What it carries"), previews),
  ];
  const title = `This link carries ${count(Object.keys(texts).length, "file")}`;
  return (await ask(title, content, [yes, "Discard"])) === yes;
}

/** @param {Texts} texts */
async function pack(texts) {
  const stream = new Blob([JSON.stringify(texts)]).stream();
  const zipped = new Response(stream.pipeThrough(new CompressionStream("gzip")));
  const bytes = new Uint8Array(await zipped.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return FORMAT + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed @returns {Promise<Texts>} */
async function unpack(packed) {
  const base64 = packed.slice(FORMAT.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > 4 * MAX_BYTES) throw new Error("too large");
      controller.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const texts = await new Response(stream.pipeThrough(limit)).json();
  if (!Object.values(texts).every((text) => typeof text === "string")) throw new Error("not text");
  return texts;
}
