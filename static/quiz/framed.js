// The quiz's dealings with the article around its frame, which learns a height and nothing else.

// In steps, so that the height says next to nothing about the result that it holds.
const STEP = 100;
// Long enough for a new tab to have taken the focus.
const OPENING_MS = 600;

// AMP and WordPress each mark the frame's first address, and listen for a message of their own.
const isAmp = /[#&]amp=1\b/.test(location.hash);
let secret = location.hash.match(/secret=(\w+)/)?.[1];
let lastHeight = 0;

const offer = /** @type {HTMLElement} */ (document.getElementById("unopened"));
const address = /** @type {HTMLInputElement} */ (offer.querySelector("input"));

function measure() {
  const steps = Math.ceil(document.body.getBoundingClientRect().height / STEP);
  return STEP * Math.max(steps, 1);
}

function sendHeight() {
  const height = measure();
  lastHeight = height;
  parent.postMessage({ type: "valuesite:height", height }, "*");
  if (isAmp) parent.postMessage({ sentinel: "amp", type: "embed-size", height }, "*");
  if (secret) parent.postMessage({ message: "height", value: height, secret }, "*");
}

// WordPress hides the frame until it hears a height, and no observer runs in a hidden frame.
sendHeight();
new ResizeObserver(() => measure() !== lastHeight && sendHeight()).observe(document.body);

// WordPress's script asks again, as it may have loaded after the first message.
addEventListener("message", ({ data, source }) => {
  if (source !== parent || data?.message !== "ready" || typeof data.secret !== "string") return;
  secret = data.secret;
  sendHeight();
});

// A sandbox may stop a link without a word. WordPress offers to open it for us, but the address
// would tell the article whom the visitor matched.
addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const isPlainClick = !(event.ctrlKey || event.metaKey || event.defaultPrevented);
  if (!link?.href || !isPlainClick) return;
  setTimeout(() => document.hasFocus() && offerAddress(link), OPENING_MS);
});

/** @param {HTMLAnchorElement} link */
function offerAddress(link) {
  (link.closest("p, ul, table, header") ?? link).after(offer);
  offer.hidden = false;
  address.value = link.href;
  address.select();
}
