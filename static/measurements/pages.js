// What htmx leaves to us: the dialog of replies, choices and folds that outlast a switch, and a way on when a request fails.

/** @param {string} name @param {(detail: any) => void} listener */
const on = (name, listener) => document.addEventListener(`htmx:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** @type {string[]} */
let unfolded = [];
/** Choices that the view does not show yet. Its links and forms would undo them. */
const awaited = new Map();

on("configRequest", (request) => {
  if (request.target.id !== "the_view") return;
  const { elt: source, triggeringEvent: event } = request;
  if (source.dataset.switch) awaited.set(source.dataset.switch, new URL(source.href).searchParams.get(source.dataset.switch));
  else if (event?.target.name) awaited.set(event.target.name, event.target.value);
  const url = new URL(request.path, location.href), query = source.href ? url.searchParams : request.formData;
  for (const [name, value] of awaited) query.set(name, value);
  request.path = url.pathname + url.search;
});

on("beforeSwap", ({ target }) => {
  if (target.id === "the_view") awaited.clear();
  unfolded = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});

on("afterSwap", ({ target }) => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  const dialog = target.closest("dialog");
  if (!dialog) return;
  dialog.showModal();
  dialog.scrollTop = 0;
});

// Not by hx-boost, which puts every link into the history whatever hx-push-url says.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("[hx-target='#the_cell'] a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !document.getElementById("the_cell")) return;
  event.preventDefault();
  const options = { source: link, target: "#the_cell", select: ".cell", swap: "innerHTML ignoreTitle:true" };
  /** @type {any} */ (window).htmx.ajax("GET", link.getAttribute("href"), options).catch(() => {});
});

// htmx shows nothing for an error, so let the browser load the address and say what is wrong.
for (const failure of ["responseError", "sendError"]) on(failure, ({ pathInfo }) => location.assign(pathInfo.finalRequestPath));
