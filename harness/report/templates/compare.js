const { games, variants } = JSON.parse(document.getElementById("data").textContent);
const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const SIDES = ["a", "b"];
const view = { a: "procedural", b: "functional", game: "gallows", turn: 0, concept: null };

function update(change) {
  Object.assign(view, change);
  view.turn = Math.max(0, Math.min(view.turn, games[view.game].length - 1));
  drawPlayer();
  SIDES.forEach(drawPane);
  for (const button of all("nav button")) {
    button.ariaPressed = button.dataset.concept === view.concept;
  }
  for (const row of all("[data-variant]")) {
    const side = SIDES.find((side) => view[side] === row.dataset.variant);
    row.className = side ? `is-${side}` : "";
  }
}

function drawPlayer() {
  const turns = games[view.game];
  const label = (turn) => turn.typed.replace("<Enter>", "") || "start";
  const strip = one("#turns");
  // The buttons are kept while the game is, so that one of them can keep the focus.
  if (strip.dataset.game !== view.game) {
    strip.dataset.game = view.game;
    strip.replaceChildren(...turns.map((turn, number) =>
      Object.assign(document.createElement("button"), {
        textContent: label(turn),
        onclick: () => update({ turn: number }),
      })));
  }
  [...strip.children].forEach((button, number) => (button.ariaPressed = number === view.turn));
  one("#game").value = view.game;
  one("#screen").textContent = turns[view.turn].shown;
  one("#moment").textContent = view.turn
    ? `Turn ${view.turn} of ${turns.length - 1}: typed “${label(turns[view.turn])}”`
    : "The program starts";
  one("#back").ariaDisabled = view.turn === 0;
  one("#next").ariaDisabled = view.turn === turns.length - 1;
}

function drawPane(side) {
  const variant = variants[view[side]];
  const ran = variant.ran[view.game][view.turn];
  const code = one(`#${side} .code`);
  one(`#${side} select`).value = view[side];
  one(`#${side} .summary`).textContent = variant.summary || `${view[side]}.py`;
  one(`#${side} .tally`).textContent = `${ran.length} ${ran.length === 1 ? "line" : "lines"} ran ↓`;
  code.innerHTML = variant.lines.map((html) => `<div class="line">${html}</div>`).join("");
  all(".line", code).forEach((line, index) => {
    line.classList.toggle("ran", ran.includes(index + 1));
    line.style.textIndent = `${line.textContent.search(/\S|$/) + 2}ch hanging`;
  });
  const chosen = view.concept ? all(`.in-${view.concept}`, code) : [];
  chosen.forEach((token) => token.classList.add("chosen"));
  code.classList.toggle("focused", chosen.length > 0);
  if (chosen.length) bringToTop(code, chosen[0]);
  else if (view.turn === 0) code.scrollTop = 0;
  else bringToTop(code, code.querySelector(".ran .in-guess") ?? code.querySelector(".ran"));
}

function bringToTop(code, element) {
  if (element) code.scrollTop = element.offsetTop - 40;
}

function nextOption(select) {
  return select.options[(select.selectedIndex + 1) % select.length].value;
}

const conceptButtons = all("nav button");
for (const button of conceptButtons) {
  const { concept } = button.dataset;
  button.onclick = () => update({ concept: concept === view.concept ? null : concept });
}
for (const side of SIDES) {
  const code = one(`#${side} .code`);
  one(`#${side} select`).onchange = (event) => update({ [side]: event.target.value });
  one(`#${side} .tally`).onclick = () => {
    const lines = all(".ran", code);
    bringToTop(code, lines.find((line) => line.offsetTop >= code.scrollTop + code.clientHeight) ?? lines[0]);
  };
}
one("#game").onchange = (event) => update({ game: event.target.value, turn: 0 });
one("#back").onclick = () => update({ turn: view.turn - 1 });
one("#next").onclick = () => update({ turn: view.turn + 1 });

const KEYS = {
  ArrowLeft: one("#back").onclick,
  ArrowRight: one("#next").onclick,
  Escape: () => update({ concept: null }),
  a: () => update({ a: nextOption(one("#a select")) }),
  b: () => update({ b: nextOption(one("#b select")) }),
  g: () => update({ game: nextOption(one("#game")), turn: 0 }),
  ...Object.fromEntries(conceptButtons.map((button, index) => [index + 1, button.onclick])),
};
document.onkeydown = (event) => {
  const isForBrowser = event.ctrlKey || event.altKey || event.metaKey || event.target.closest(".chart");
  if (isForBrowser || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
};

update({});
