// Passing a result on: the share sheet, the clipboard and the picture.
import { SITE, control, h, part, say } from "./dom.js";
import { _ } from "./language.js";
import { headline } from "./words.js";

/** @param {() => View} now */
export function listenForSharing(now) {
  const { own, address } = now().visit;
  part("share").hidden = !navigator.share;
  if (own) part(navigator.share === undefined ? "copy" : "share").classList.add("primary");
  part("copy").onclick = () => copyLink(address());
  part("share").onclick = () => navigator.share({ title: SITE, text: headline(now(), own ? "me" : "shared").join(""), url: address() })
    .catch((error) => (error.name === "AbortError" ? undefined : copyLink(address())));
  part("save").onclick = () => import("./picture.js").then((module) => module.savePicture(now()))
    .catch(() => say("shared", _("The picture could not be made. Reload the page and try again.")));
}

/** @param {string} value */
async function copyLink(value) {
  try {
    await navigator.clipboard.writeText(value);
    say("shared", _("Link copied."));
  } catch {
    say("shared", h("label", {}, `${_("Copy this link:")} `, h("input", { id: "address", type: "text", readonly: "", value })));
    control("address").select();
  }
}
