// A table too wide for its column becomes a list of labelled figures, so that none is out of sight.

/** @param {Element} box */
function fit(box) {
  const table = box.querySelector("table");
  if (!table?.tHead) return;
  table.classList.remove("stacked");
  if (box.scrollWidth <= box.clientWidth + 1) return;
  const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent ?? "");
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = names[cell.cellIndex];
  table.classList.add("stacked");
}

// A caption is as wide as its table's box, and keeps its height when the table is stacked.
const captions = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.nextElementSibling) fit(target.nextElementSibling);
});

function watch() {
  captions.disconnect();
  for (const caption of document.querySelectorAll(".caption:has(+ .scroll)")) captions.observe(caption);
}

watch();
document.addEventListener("htmx:afterSwap", watch);
