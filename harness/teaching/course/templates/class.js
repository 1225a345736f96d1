const learners = [...document.querySelectorAll(".learner")];
const filter = document.querySelector("#filter");
// These letters have no accent that could be taken off.
const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}ʻʼ]/gu, "").replace(/./g, (c) => LETTERS[c] ?? c);

function applyFilter() {
  const words = plain(filter.value).split(/\s+/);
  for (const learner of learners) {
    const text = plain(`${learner.querySelector("summary").textContent} ${learner.dataset.also}`);
    const fits = (word) => (word === "late" ? learner.querySelector(".late") : text.includes(word));
    learner.hidden = !words.every(fits);
  }
  const shown = learners.filter((learner) => !learner.hidden).length;
  document.querySelector("#shown").textContent = `${shown} of ${learners.length} shown`;
}

filter.addEventListener("input", applyFilter);
document.querySelector("#open").addEventListener("click", () => {
  const open = learners.some((learner) => !learner.hidden && !learner.open);
  for (const learner of learners) learner.open = open;
});
for (const link of document.querySelectorAll("a[href^='#']")) {
  link.addEventListener("click", () => {
    filter.value = "";
    applyFilter();
    document.querySelector(link.hash).open = true;
  });
}
applyFilter();
