// Passing a result on: the share sheet, the clipboard and the picture.
import { SITE, byId, fillOrHide, h, inputById } from "./dom.js";
import { _ } from "./language.js";
import { late } from "./late.js";
import { headline } from "./verdict.js";

/** @param {() => View} currentView */
export function listenForSharing(currentView) {
  const { visit } = currentView();
  const hasShareSheet = Boolean(navigator.share);
  byId("share").hidden = !hasShareSheet;
  if (visit.own) byId(hasShareSheet ? "share" : "copy").classList.add("primary");

  byId("copy").onclick = () => copyLink(visit.address());
  byId("share").onclick = () => share(currentView());
  byId("save").onclick = () => savePicture(currentView());
}

/** @param {View} view */
async function share(view) {
  const url = view.visit.address();
  const text = headline(view, view.visit.own ? "me" : "shared").join("");
  try {
    await navigator.share({ title: SITE, text, url });
  } catch (error) {
    const wasCancelled = /** @type {Error} */ (error).name === "AbortError";
    if (!wasCancelled) copyLink(url);
  }
}

/** @param {View} view */
async function savePicture(view) {
  try {
    const picture = await late(() => import("./picture.js"));
    await picture.savePicture(view);
  } catch {
    fillOrHide("shared", _("The picture could not be made. Reload the page and try again."));
  }
}

/** @param {string} address */
async function copyLink(address) {
  try {
    await navigator.clipboard.writeText(address);
    fillOrHide("shared", _("Link copied."));
  } catch {
    const input = h("input", { id: "address", type: "text", readonly: "", value: address });
    fillOrHide("shared", h("label", {}, _("Copy this link:"), " ", input));
    inputById("address").select();
  }
}
