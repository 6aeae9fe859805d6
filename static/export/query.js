// A static host sends a page's default view whatever its address asks for. This says so.

// What newsletters and social networks add to a link. Any other name may be a filter.
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|mc_cid|mc_eid|igshid|ref)$/;

const notice = /** @type {HTMLElement} */ (document.getElementById("needs_server"));
const shown = new URLSearchParams(notice.dataset.defaultQuery);

for (const [name, value] of new URLSearchParams(location.search)) {
  if (value && !TRACKING.test(name) && !shown.getAll(name).includes(value)) {
    notice.classList.add("shown");
  }
}

// A script that asks for a part of the page anew would get the default view too.
document.addEventListener("htmx:beforeRequest", (event) => {
  event.preventDefault();
  notice.classList.add("shown");
});
