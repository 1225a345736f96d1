// The CodeMirror editor, with a separate undo history for each file.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { h } from "../dom.js";

export class Editor {
  element = h(
    "div",
    { class: "editor" },
    h("span", { class: "hint soft" }, "Esc, then Tab, leaves the editor"),
  );
  #view = new EditorView({ parent: this.element });
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #file = "";
  #onEdit;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** @param {string} file @param {string} text */
  show(file, text) {
    const view = this.#view;
    if (file !== this.#file) {
      this.#states.set(this.#file, view.state);
      const earlier = this.#states.get(file);
      view.setState(earlier?.doc.toString() === text ? earlier : this.#createState(file, text));
      view.dispatch({
        effects: EditorView.scrollIntoView(view.state.selection.main, { y: "center" }),
      });
      this.#file = file;
    } else if (view.state.doc.toString() !== text) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: Transaction.remote.of(true),
      });
    }
  }

  /** @param {number} number */
  goTo(number) {
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(Math.max(number, 1), doc.lines)).to;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  /** @param {string} file @param {string} doc */
  #createState(file, doc) {
    const extensions = [
      [history(), lineNumbers(), highlightActiveLineGutter(), highlightSpecialChars()],
      file.endsWith(".py") ? [python(), indentOnInput(), bracketMatching()] : [],
      [EditorView.lineWrapping, indentUnit.of("    "), syntaxHighlighting(classHighlighter)],
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": `Editor: ${file}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isUserEdit = !transactions.some((change) => change.annotation(Transaction.remote));
        if (docChanged && isUserEdit) this.#onEdit(state.doc.toString());
      }),
    ];
    const anchor = Math.max(0, doc.indexOf("def play_gallows")); // where a learner's work begins
    return EditorState.create({ doc, extensions, selection: { anchor } });
  }
}
