// Narrows a gateway's list of models to a search. Without this script, the whole list shows.

// A list as short as this needs no search to be read.
const SHORT_LIST = 20;

const panel = /** @type {HTMLElement} */ (document.querySelector("[data-model-search]"));
const search = /** @type {HTMLInputElement} */ (panel.querySelector("input"));
const shownCount = /** @type {HTMLElement} */ (panel.querySelector("[data-shown]"));
const tickedCount = /** @type {HTMLElement} */ (panel.querySelector("[data-ticked]"));
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-listed]")]);
const everTicked = new Set();

/** @param {HTMLElement} row */
function isTicked(row) {
  return Boolean(row.querySelector("input")?.checked);
}

/**
 * @param {HTMLElement} row
 * @param {string[]} words
 */
function matches(row, words) {
  const text = (row.dataset.words ?? "").toLowerCase();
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

  shownCount.textContent = String(rows.filter((row) => !row.hidden).length);
  tickedCount.textContent = String(rows.filter(isTicked).length);
}

search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault(); // it would send the form
});
search.form?.addEventListener("input", update);
panel.hidden = false;
update();
