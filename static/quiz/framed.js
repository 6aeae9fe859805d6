// Tells the article around this frame how tall it is, and nothing else.

// In steps, so that the height says next to nothing about the result that it holds.
const STEP = 100;
let told = 0;

new ResizeObserver(() => {
  const height = STEP * Math.ceil(document.body.getBoundingClientRect().height / STEP);
  if (height !== told) parent.postMessage({ type: "valuesite:height", height: (told = height) }, "*");
}).observe(document.body);
