// For the article that frames a quiz: keeps the frame as tall as what it shows. It is the only script that runs there.
addEventListener("message", ({ data, source }) => {
  const frame = [...document.querySelectorAll("iframe")].find((one) => one.contentWindow === source && "valuesite" in one.dataset);
  if (!frame || data?.type !== "valuesite:height" || !Number.isFinite(data.height)) return;
  frame.style.height = `${data.height}px`;
  // A reader who has just left a long result for a short question would otherwise be looking below it.
  if (document.activeElement === frame && frame.getBoundingClientRect().bottom < innerHeight / 3) frame.scrollIntoView();
});
