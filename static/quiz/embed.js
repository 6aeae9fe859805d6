// For the article that frames a quiz: keeps the frame as tall as what it shows. It is the only
// script that runs there.
addEventListener("message", ({ data, source }) => {
  if (data?.type !== "valuesite:height" || !Number.isFinite(data.height)) return;

  const frames = [...document.querySelectorAll("iframe")];
  const frame = frames.find((one) => one.contentWindow === source && "valuesite" in one.dataset);
  if (!frame) return;
  frame.style.height = `${data.height}px`;

  // After a long result gives way to a short question, the reader would be looking below it.
  const isAboveTheReader = frame.getBoundingClientRect().bottom < innerHeight / 3;
  if (document.activeElement === frame && isAboveTheReader) frame.scrollIntoView();
});
