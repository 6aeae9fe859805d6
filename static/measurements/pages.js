// What htmx leaves to us: the dialog of replies, folds that outlast a switch, and a way on when a request fails.

/** @param {string} name @param {(detail: any) => void} listener */
const on = (name, listener) => document.addEventListener(`htmx:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** @type {string[]} */
let unfolded = [];

on("beforeSwap", () => {
  unfolded = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});

on("afterSwap", ({ target }) => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  const dialog = target.closest("dialog");
  if (!dialog) return;
  dialog.showModal();
  dialog.scrollTop = 0;
});

// htmx shows nothing for an error, so let the browser load the address and say what is wrong.
for (const failure of ["responseError", "sendError"]) on(failure, ({ pathInfo }) => location.assign(pathInfo.finalRequestPath));
