// What htmx leaves to us: choices and folds that outlast a switch, the dialog of replies, and a way
// on when a request fails.

/** @param {string} name @param {(detail: any) => void} listener */
function onHtmx(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => {
    listener(/** @type {CustomEvent} */ (event).detail);
  });
}

/** Choices that the view does not show yet. Its links and forms would undo them. */
const pendingChoices = new Map();
/** @type {string[]} */
let openFolds = [];

onHtmx("configRequest", (request) => {
  if (request.target.id !== "the_view") return;

  const source = request.elt;
  const menu = request.triggeringEvent?.target;
  if (source.dataset.switch) {
    const name = source.dataset.switch;
    pendingChoices.set(name, new URL(source.href).searchParams.get(name));
  } else if (menu?.name) {
    pendingChoices.set(menu.name, menu.value);
  }

  const url = new URL(request.path, location.href);
  const query = source.href ? url.searchParams : request.formData;
  for (const [name, value] of pendingChoices) query.set(name, value);
  request.path = url.pathname + url.search;
});

onHtmx("beforeSwap", ({ target }) => {
  if (target.id === "the_view") pendingChoices.clear();
  openFolds = [...document.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});

onHtmx("afterSwap", ({ target }) => {
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");

  const dialog = target.closest("dialog");
  if (dialog) {
    dialog.showModal();
    dialog.scrollTop = 0;
  }
});

// Not by hx-boost, which puts every link into the history whatever hx-push-url says.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("[hx-target='#the_cell'] a");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || wantsNewTab || !document.getElementById("the_cell")) return;

  event.preventDefault();
  const options = {
    source: link,
    target: "#the_cell",
    select: ".cell",
    swap: "innerHTML ignoreTitle:true",
  };
  // A failure is handled below.
  /** @type {any} */ (window).htmx.ajax("GET", link.getAttribute("href"), options).catch(() => {});
});

// htmx shows nothing for an error, so let the browser load the address and say what is wrong.
for (const failure of ["responseError", "sendError"]) {
  onHtmx(failure, ({ pathInfo }) => location.assign(pathInfo.finalRequestPath));
}
