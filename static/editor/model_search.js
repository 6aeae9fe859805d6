// Narrows a gateway's list of models to a search. Without this script, the whole list shows.

// A list as short as this needs no search to be read.
const SHORT_LIST = 20;

const panel = document.querySelector("[data-model-search]");
const search = panel.querySelector("input");
const rows = [...document.querySelectorAll("[data-listed]")];
const everTicked = new Set();

function isTicked(row) {
  return row.querySelector("input").checked;
}

function matches(row, words) {
  const text = row.dataset.words.toLowerCase();
  return words.every((word) => text.includes(word));
}

function update() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);

  for (const row of rows) {
    // A row that is unticked stays, so that it can be ticked again.
    if (isTicked(row)) everTicked.add(row);

    if (words.length) row.hidden = !matches(row, words);
    else row.hidden = rows.length > SHORT_LIST && !everTicked.has(row);
  }

  panel.querySelector("[data-shown]").textContent = rows.filter((row) => !row.hidden).length;
  panel.querySelector("[data-ticked]").textContent = rows.filter(isTicked).length;
}

search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault(); // it would send the form
});
search.form.addEventListener("input", update);
panel.hidden = false;
update();
