// Stands in for the server on an exported site: for htmx's requests, and for a page that hold.js has held back.

import { StoredRequest } from "./requests.js";
import { stored } from "./store.js";
import { viewAt } from "./views.js";

const FAILED = "This page did not load. Check the connection, then reload it.";

/** Written, and not inserted, so that its styles and scripts load just as they would have. @param {Document} view */
function show(view) {
  for (const script of view.querySelectorAll('script[src*="/static/export/"]')) script.remove();
  document.open();
  document.write(`<!doctype html>${view.documentElement.outerHTML}`);
  document.close();
}

Object.assign(window, { XMLHttpRequest: StoredRequest });

if (document.getElementById("the_held")) {
  viewAt(new URL(location.href))
    .then(async (view) => show(/** @type {Document} */ (view ?? (await stored("/404.html", [])))))
    .catch((error) => {
      console.warn(error);
      document.body.textContent = FAILED;
    });
}
