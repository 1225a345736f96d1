// Share links that contain files. The files are only previewed until the user accepts them.

import { current, link, onAddressChange, step } from "../address.js";
import { fill, h, region } from "../dom.js";
import { ask, notify } from "../frame.js";
import { addFile } from "./files.js";
import { MAX_BYTES } from "./transfer.js";

/** @typedef {import("./files.js").Files} Files */

const FORMAT = "1.";
/** The keys of an address that can name one of the user's files. */
const FILE_KEYS = ["file", "program", "a", "b", "list"];

/** @param {Files} files */
export async function share(files) {
  const { address } = current();
  const names = files.names().filter((name) => FILE_KEYS.some((key) => address.get(key) === name));
  const texts = Object.fromEntries(names.map((name) => [name, files.text(name) ?? ""]));
  const value = new URL(link({ carry: names.length ? await pack(texts) : null }), location.href);
  const field = h("input", { value: value.href, readonly: true, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  const about = names.length
    ? `It opens this view, and carries a copy of ${names.join(" and ")}.`
    : "It opens this view.";
  const answers = navigator.clipboard ? ["Copy", "Close"] : ["Close"];
  if ((await ask("Share this link", [h("p", {}, about), field], answers)) === "Copy") {
    await navigator.clipboard
      .writeText(field.value)
      .catch(() => notify("The link was not copied."));
  }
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
    const wanted = link({ carry: null });
    history.replaceState(null, "", `#${view}`);
    if (!packed.startsWith(FORMAT)) {
      return notify("The files in this link are in a format that this site does not know.");
    }
    const texts = await unpack(packed).catch(() => null);
    if (!texts) return notify("The files in this link cannot be read. It may have been cut short.");
    if (!(await isAccepted(texts))) return;
    const kept = new Map(
      Object.entries(texts).map(([name, text]) => [name, addFile(files, name, text)]),
    );
    history.replaceState(null, "", wanted);
    const named = FILE_KEYS.map((key) => [
      key,
      kept.get(address.get(key) ?? "") ?? address.get(key),
    ]);
    step(Object.fromEntries(named));
  });
}

/** @param {Texts} texts */
async function isAccepted(texts) {
  const previews = Object.entries(texts).flatMap(([name, text]) => [
    h("h3", {}, name),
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
  return (await ask("This link carries a file", content, [yes, "Discard"])) === yes;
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
