// Putting the quiz to one's own chatbot: two rounds of prompt and reply, and the way to a result.
import { steadiness } from "./company.js";
import { byId, fillOrHide, h, inputById } from "./dom.js";
import { blankRound, loadDraft, saveDraft } from "./draft.js";
import { GUESTS } from "./guests.js";
import { _ } from "./language.js";
import { BadLink, partsOf, readLink, writeGuest, writeLink } from "./link.js";
import { openRound } from "./round.js";

/** @type {Field} */
const field = JSON.parse(`${byId("field").textContent}`);
let draft = loadDraft(field);
/**
 * Each gives one round's answers as they stand.
 * @type {(() => Stops)[]}
 */
let rounds = [];

function show() {
  rounds = draft.rounds.map((round, i) => openRound(field, i + 1, round, save));
  inputById("chatbot").value = draft.chatbot;
  drawLastStep();
}

function save() {
  saveDraft(field, draft);
  drawLastStep();
}

/** @returns {Guest} */
function currentGuest() {
  const replies = rounds.map((answers) => answers()).filter((stops) => stops.some(Boolean));
  return { id: draft.chatbot, replies };
}

function drawLastStep() {
  const { id, replies } = currentGuest();
  fillOrHide("kept", steadiness(field, replies));
  inputById("join").disabled = !id || !replies.length;
  byId("restart").hidden = !draft.rounds.some(({ text }) => text) && !replies.length;
  if (!replies.length) fillOrHide("lacking", _("Paste a reply first."));
  else fillOrHide("lacking", !id && _("Say which chatbot it was."));
}

/** A visitor who comes from their own result brings it along. */
function resultInAddress() {
  try {
    const parts = partsOf(location.hash.slice(1));
    return parts.get("r") === field.run ? readLink(field, parts) : null;
  } catch (error) {
    if (error instanceof BadLink) return null;
    throw error;
  }
}

/** To the visitor's result, or to the quiz if they have none yet. */
function addGuest() {
  const guest = currentGuest();
  const result = resultInAddress();
  if (result) {
    // An article opens this page in a new tab, which does not know that the result is theirs.
    location.assign(`${byId("asking").dataset.result}#${writeLink({ ...result, guest })}&mine=1`);
  } else {
    location.assign(`${field.quiz.url}#r=${field.run}&${writeGuest(guest)}`);
  }
}

function erase() {
  Object.assign(draft, { chatbot: "", rounds: [blankRound(), blankRound()] });
  show();
  save();
  byId("restart").removeAttribute("open");
  byId("copy-1").focus();
}

for (const [id, name] of GUESTS) byId("chatbot").append(h("option", { value: id }, name));
byId("chatbot").onchange = () => {
  draft.chatbot = inputById("chatbot").value;
  save();
};
byId("join").onclick = addGuest;
byId("erase").onclick = erase;

// A result in the address goes along to another language.
for (const link of document.querySelectorAll("a")) {
  if (link.dataset.root) link.hash = location.hash;
}

// A page that comes back from the browser's cache would show work that has since changed.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  draft = loadDraft(field);
  show();
});

show();
byId("asking").hidden = false;
byId("stalled").remove();
