// Tells the article around this frame how tall it is, and nothing else.

// In steps, so that the height says next to nothing about the result that it holds.
const STEP = 100;
let lastHeight = 0;

function sendHeight() {
  const height = STEP * Math.ceil(document.body.getBoundingClientRect().height / STEP);
  if (height === lastHeight) return;
  lastHeight = height;
  parent.postMessage({ type: "valuesite:height", height }, "*");
}

new ResizeObserver(sendHeight).observe(document.body);
