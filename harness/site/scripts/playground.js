// The playground's entry point. It connects the Python worker, the user's files and the views.

import { redraw } from "./address.js";
import { buildView } from "./build/view.js";
import { assignment, site } from "./course.js";
import { button, byId } from "./dom.js";
import { mount } from "./frame.js";
import { playView } from "./game/play.js";
import { figuresView } from "./inside/figures.js";
import { liveGameSource } from "./inside/live.js";
import { changesView, trialsView } from "./inside/matrices.js";
import { insideView } from "./inside/view.js";
import { Python } from "./python/python.js";
import { statusIndicator } from "./python/status.js";
import { readView } from "./read/view.js";
import { Files } from "./work/files.js";
import { receiveLinks, share } from "./work/sharing.js";

/** @typedef {{site: Site, files: Files, python: Python}} Playground */

const files = new Files(Object.keys(site.coursework.files));
const python = new Python(() => ({ ...files.all(), ...site.coursework.files }));
const playground = { site, files, python };

/** @type {ReturnType<typeof buildView> | undefined} */
let madeBuild;
const build = () => (madeBuild ??= buildView(playground));

byId("extras").append(
  statusIndicator(python),
  button("Share", () => share(files)),
);
receiveLinks(files);
files.addEventListener("list", redraw);
const views = {
  play: { label: "Play", make: () => playView(playground) },
  read: { label: "Read", make: () => readView(site, () => build().actions) },
  inside: { label: "Look inside", make: () => insideView(site, liveGameSource(playground)) },
  build: { label: "Build", make: build },
  trials: { label: "Trials", make: () => trialsView(site), within: "read" },
  changes: { label: "Cost of change", make: () => changesView(site), within: "read" },
  figures: { label: "Figures", make: () => figuresView(site), within: "read" },
};
// Look inside runs the variants, which do not follow an assignment.
const { inside: _, build: first, ...others } = views;
mount(assignment ? { build: first, ...others } : views);
