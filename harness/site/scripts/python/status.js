// Shows Python's loading progress, or why it failed to load.

import { button, fill, h } from "../dom.js";
import { notify } from "../frame.js";

const DOWNLOAD_MEGABYTES = 13;

/** @param {import("./python.js").Python} python */
export function statusIndicator(python) {
  const bar = h("progress", { max: DOWNLOAD_MEGABYTES, "aria-label": "Loading Python" });
  const indicator = h("span", { id: "python" });

  function draw() {
    const { state } = python;
    indicator.dataset.state = state.kind;
    if (state.kind === "ready") return fill(indicator, h("span", {}, "Python is ready"));
    if (state.kind === "loading") {
      bar.value = state.bytes / 1e6;
      return fill(indicator, h("span", {}, "Loading Python"), bar);
    }
    fill(indicator, h("span", {}, "No Python"));
    const notice = notify(
      `Python did not load: ${state.message}. You can still read and write, but nothing can run.`,
      button("Try again", () => {
        notice.remove();
        python.restart();
      }),
    );
  }

  python.addEventListener("state", draw);
  draw();
  return indicator;
}
