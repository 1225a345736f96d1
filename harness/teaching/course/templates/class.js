const learners = [...document.querySelectorAll(".learner")];
const filter = document.querySelector("#filter");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function applyFilter() {
  const words = plain(filter.value).split(/\s+/);
  for (const learner of learners) {
    const text = plain(learner.querySelector("summary").textContent);
    learner.hidden = !words.every((word) => text.includes(word));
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
