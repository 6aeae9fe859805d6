// A table that is wider than its column is first drawn tighter, and then as a list of its rows,
// so that no figure is out of sight. Without scripts, it scrolls.

// Some browsers forget that it is a table once it is laid out otherwise.
const ROLES = {
  table: "table",
  "thead, tbody": "rowgroup",
  tr: "row",
  "thead th": "columnheader",
  "tbody th": "rowheader",
  td: "cell",
};

/** @param {Element} component */
function labelCells(component) {
  const headings = component.querySelectorAll("thead th");
  for (const cell of component.querySelectorAll("td")) {
    cell.dataset.label = headings[cell.cellIndex]?.textContent?.trim() ?? "";
  }
  for (const [selector, role] of Object.entries(ROLES)) {
    for (const part of component.querySelectorAll(selector)) part.setAttribute("role", role);
  }
}

/** @param {Element} component */
function fit(component) {
  const box = /** @type {Element} */ (component.querySelector(".scroll"));
  const overflows = () => box.scrollWidth > box.clientWidth;

  component.classList.remove("c-table-tight", "c-table-stacked");
  if (!overflows()) return;

  component.classList.add("c-table-tight");
  if (!overflows()) return;

  labelCells(component);
  component.classList.replace("c-table-tight", "c-table-stacked");
}

// A caption is as wide as its table's box, and keeps its height when the table is stacked.
const captions = new ResizeObserver((changes) => {
  for (const { target } of changes) fit(/** @type {Element} */ (target.parentElement));
});

function watch() {
  captions.disconnect();
  for (const caption of document.querySelectorAll(".c-table-caption")) captions.observe(caption);
}

watch();
document.addEventListener("htmx:afterSwap", watch);
