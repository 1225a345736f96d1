// The user's files. Each change is saved at once, and only an edit can overwrite a file.
// They are in localStorage, which a program in the worker cannot reach.

import { COMMON_STORE, STORE } from "../course.js";
import { notify, notifyBriefly } from "../frame.js";

const [PREFIX, COMMON_PREFIX] = [`${STORE}1/`, `${COMMON_STORE}1/`]; // 1 is the format version
/** Its value is "workshop" if the common store holds no assignment's work. */
const OWNER_KEY = "hangman-styles";

/** Add a file, and report it if it was renamed. @param {Files} files @param {string} wanted @param {string} text */
export function addFile(files, wanted, text) {
  const isTaken = files.text(wanted) !== undefined;
  const name = files.add(wanted, text);
  if (isTaken && name !== wanted)
    notifyBriefly(`Your ${wanted} is left as it is. The new one is ${name}.`);
  return name;
}

/** Sends "list" when a file is added or removed, and "text" when another tab has edited one. */
export class Files extends EventTarget {
  /** @type {Map<string, string>} */
  #texts = new Map();
  /** What this tab last saw in the store. @type {Map<string, string>} */
  #stored = new Map();
  /** @type {HTMLElement | null} */
  #warning = null;
  #reserved;

  /** @param {string[]} reserved the names of the teacher's files, which share the folder */
  constructor(reserved) {
    super();
    this.#reserved = reserved;
    this.#usingStore(() => {
      for (const key of Object.keys(localStorage)) this.#read(key);
      this.#copyEarlierWork();
      if (this.isSaved) localStorage.setItem(STORE, ""); // this also shows if storage is writable
    });
    addEventListener("storage", ({ key }) => this.#onOtherTab(key));
    addEventListener("beforeunload", (event) => this.isSaved || event.preventDefault());
  }

  get isSaved() {
    return this.names().every((name) => this.#isStored(name));
  }

  names = () => [...this.#texts.keys()].sort();
  programs = () => this.names().filter((name) => name.endsWith(".py"));
  all = () => Object.fromEntries(this.#texts);
  /** @param {string} name */
  text = (name) => this.#texts.get(name);

  /**
   * Save a text under this name, or a similar free one. A file with the same text is reused.
   * @param {string} wanted @param {string} text
   */
  add(wanted, text) {
    this.#usingStore(() => {
      for (const key of Object.keys(localStorage)) this.#read(key);
    });
    const name = this.freeName(wanted, text);
    this.edit(name, text);
    this.dispatchEvent(new Event("list"));
    return name;
  }

  /** @param {string} wanted */
  plainName = (wanted) =>
    wanted
      .replace(/\.py$/i, ".py")
      .replace(/(\.(?:py|toml))\.txt$/i, (_, suffix) => suffix.toLowerCase()) // as Download and some editors save it
      .replace(/[^\p{L}\p{N}]+(?=\.\w+$)/u, "")
      .replace(/[^\p{L}\p{N}_.-]+/gu, "_")
      .replace(/^[.-]+/, "")
      .slice(-60);

  /** @param {string} wanted @param {string} [text] */
  freeName(wanted, text) {
    const [, stem, suffix] = this.plainName(wanted).match(/^(.*?)(\.[^.]*)?$/) ?? [];
    for (let number = 1; ; number++) {
      const name = `${stem || "file"}${number > 1 ? `_${number}` : ""}${suffix || ".txt"}`;
      if (this.#reserved.includes(name)) continue;
      if (!this.#texts.has(name) || this.text(name) === text) return name;
    }
  }

  /** @param {string} name @param {string} text */
  edit(name, text) {
    this.#texts.set(name, text);
    this.#usingStore(() => {
      const theirs = localStorage.getItem(PREFIX + name);
      if (theirs !== null && theirs !== this.#stored.get(name) && theirs !== text) {
        const copy = this.add(name, theirs);
        notify(`Another tab changed ${name} at the same time. Its version is kept as ${copy}.`);
        if (!this.#isStored(copy)) return;
      }
      localStorage.setItem(PREFIX + name, text);
      this.#stored.set(name, text);
      if (this.isSaved) this.#warning?.remove();
    });
  }

  /** @param {string} name */
  remove(name) {
    this.#texts.delete(name);
    this.#stored.delete(name);
    this.#usingStore(() => localStorage.removeItem(PREFIX + name));
    this.dispatchEvent(new Event("list"));
  }

  /** Earlier releases kept an assignment's files in the common store. Copy them at the first visit. */
  #copyEarlierWork() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(COMMON_PREFIX));
    if (!keys.length) localStorage.setItem(OWNER_KEY, "workshop");
    if (STORE === COMMON_STORE || STORE in localStorage) return;
    if (localStorage.getItem(OWNER_KEY) === "workshop") return;
    for (const key of keys) this.add(key.slice(COMMON_PREFIX.length), localStorage[key]);
  }

  /** @param {string} name */
  #isStored = (name) => this.#texts.get(name) === this.#stored.get(name);

  /** Load the stored version, unless this tab has an unsaved edit. @param {string} key */
  #read(key) {
    const name = key.slice(PREFIX.length);
    if (!key.startsWith(PREFIX) || !this.#isStored(name)) return;
    const text = localStorage.getItem(key);
    for (const texts of [this.#texts, this.#stored]) {
      if (text === null) texts.delete(name);
      else texts.set(name, text);
    }
  }

  /** @param {string | null} key null if the store was emptied */
  #onOtherTab(key) {
    const before = this.#texts.size;
    if (key === null) {
      this.#stored.clear();
      for (const [name, text] of this.#texts) this.edit(name, text);
    } else this.#read(key);
    this.dispatchEvent(new Event(this.#texts.size === before ? "text" : "list"));
  }

  /** @param {() => void} action */
  #usingStore(action) {
    try {
      action();
    } catch {
      if (this.#warning?.isConnected) return;
      this.#warning = notify(
        "This browser cannot store your work: its storage is full or turned off. " +
          "Download your files before you close the page.",
      );
    }
  }
}
