// Passing a result on: the share sheet, the clipboard and the picture.
import { control, h, part, say } from "./dom.js";
import { headline } from "./words.js";

/** @param {() => View} now */
export function listenForSharing(now) {
  const { own } = now().visit;
  part("share").hidden = !navigator.share;
  if (own) part(navigator.share === undefined ? "copy" : "share").classList.add("primary");
  part("copy").onclick = copyLink;
  part("share").onclick = () => navigator.share({ title: "valuesite", text: headline(now(), own ? "I" : "").join(""), url: location.href })
    .catch((error) => (error.name === "AbortError" ? undefined : copyLink()));
  part("save").onclick = () => import("./picture.js").then((module) => module.savePicture(now()))
    .catch(() => say("shared", "The picture could not be made. Reload the page and try again."));
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    say("shared", "Link copied.");
  } catch {
    say("shared", h("label", {}, "Copy this link: ", h("input", { id: "address", type: "text", readonly: "", value: location.href })));
    control("address").select();
  }
}
