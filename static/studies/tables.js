// A table that is wider than its column is first drawn tighter, and then as a list of its rows. Without scripts, it scrolls.

const ROLES = { table: "table", tbody: "rowgroup", thead: "rowgroup", tr: "row", "thead th": "columnheader", "tbody th": "rowheader", td: "cell" };

/** Some browsers forget that it is a table once it is laid out otherwise. @param {Element} box */
function label(box) {
  const heads = [...box.querySelectorAll("thead th")].map((head) => head.textContent ?? "");
  for (const cell of box.querySelectorAll("td")) cell.dataset.label = heads[cell.cellIndex];
  for (const [selector, role] of Object.entries(ROLES)) for (const part of box.querySelectorAll(selector)) part.setAttribute("role", role);
}

/** @param {Element} box */
function fit(box) {
  const overflows = () => box.scrollWidth > box.clientWidth;
  box.classList.remove("tight", "stacked");
  if (overflows()) box.classList.add("tight");
  if (!overflows()) return;
  label(box);
  box.classList.replace("tight", "stacked");
}

const fitAll = (/** @type {ParentNode} */ within) => within.querySelectorAll(".scroll:has(> .figures)").forEach(fit);
let width = innerWidth;

fitAll(document);
document.addEventListener("htmx:afterSwap", () => fitAll(document));
document.addEventListener("toggle", ({ target }) => target instanceof HTMLDetailsElement && target.open && fitAll(target), true);
// A phone also resizes as its address bar comes and goes.
addEventListener("resize", () => {
  if (width !== innerWidth) fitAll(document);
  width = innerWidth;
});
