// Putting the quiz to one's own chatbot: a prompt to copy, the reply read back, and the way to a
// result.
import { steadiness } from "./company.js";
import { byId, fill, fillOrHide, h, inputById } from "./dom.js";
import { GUESTS } from "./guests.js";
import { _, ngettext } from "./language.js";
import { BadLink, partsOf, readLink, writeGuest, writeLink } from "./link.js";
import { askedIn, inQuizOrder, letter, promptFor } from "./prompts.js";
import { LONGEST, readReply } from "./replies.js";

/** @type {Field} */
const field = JSON.parse(`${byId("field").textContent}`);
const ownResult = resultInAddress();

/** A visitor who comes from their result brings it along. */
function resultInAddress() {
  try {
    const parts = partsOf(location.hash.slice(1));
    return parts.get("r") === field.run ? readLink(field, parts) : null;
  } catch (error) {
    if (error instanceof BadLink) return null;
    throw error;
  }
}

/**
 * Sets up one prompt and its reply.
 * @param {number} round
 * @returns {() => Stops} its answers as they stand
 */
function openRound(round) {
  const reversed = round === 2;
  const asked = askedIn(field, reversed);

  const prompt = inputById(`prompt-${round}`);
  prompt.value = promptFor(asked);
  byId(`copy-${round}`).onclick = () => copy(prompt, byId(`copied-${round}`));

  const menus = asked.map((question, i) => answerMenu(question, `answer-${round}-${i}`));
  const items = menus.map((menu, i) =>
    h("li", {}, h("label", { for: menu.id }, asked[i].text), menu),
  );
  const list = fill(byId(`read-${round}`), ...items);
  list.onchange = () => {
    markUnread(menus);
    drawLastStep();
  };

  byId(`reply-${round}`).oninput = () => {
    showReply(round, asked, menus);
    drawLastStep();
  };
  showReply(round, asked, menus);

  return () => {
    const stops = menus.map((menu) => Number(menu.value) || null);
    return inQuizOrder(asked, stops, reversed);
  };
}

/**
 * @param {Question} question
 * @param {string} id
 */
function answerMenu({ options }, id) {
  const unread = h("option", { value: "" }, _("Not read: choose, or leave it out"));
  const choices = options.map((name, i) => h("option", { value: i + 1 }, `${letter(i)}) ${name}`));
  return /** @type {HTMLSelectElement} */ (h("select", { id }, unread, ...choices));
}

/**
 * Reads what was pasted into the menus.
 * @param {number} round
 * @param {Question[]} asked
 * @param {HTMLSelectElement[]} menus
 */
function showReply(round, asked, menus) {
  const text = inputById(`reply-${round}`).value.trim();
  const stops = readReply(text.length > LONGEST ? "" : text, asked);
  for (const [i, menu] of menus.entries()) menu.value = `${stops[i] ?? ""}`;
  markUnread(menus);
  byId(`read-${round}`).hidden = !text;
  fill(byId(`status-${round}`), text && howMuchWasRead(text, stops));
}

/** @param {HTMLSelectElement[]} menus */
function markUnread(menus) {
  for (const menu of menus) menu.parentElement?.classList.toggle("unread", !menu.value);
}

/**
 * @param {string} text
 * @param {Stops} stops
 */
function howMuchWasRead(text, stops) {
  const count = stops.filter(Boolean).length;
  const all = stops.length;
  if (text.length > LONGEST) {
    return _("That is too long for a reply. Paste only the chatbot’s answers.");
  }
  if (!count) {
    return _(
      "No answers could be read in this. Paste the chatbot’s whole reply, or choose its answers below.",
    );
  }
  if (count === all) return _("Every answer was read. Check them below.");
  return ngettext(
    "{count} of {all} answers was read. The others are marked.",
    "{count} of {all} answers were read. The others are marked.",
    count,
    { all },
  );
}

/**
 * @param {HTMLInputElement} prompt
 * @param {HTMLElement} status
 */
async function copy(prompt, status) {
  try {
    await navigator.clipboard.writeText(prompt.value);
    fill(status, _("Copied."));
  } catch {
    prompt.select();
    fill(status, _("The prompt is selected. Copy it from there."));
  }
}

/** @returns {Guest} */
function currentGuest() {
  const replies = rounds.map((answers) => answers()).filter((stops) => stops.some(Boolean));
  return { id: inputById("chatbot").value, replies };
}

function drawLastStep() {
  const { id, replies } = currentGuest();
  fillOrHide("kept", steadiness(field, replies));
  inputById("join").disabled = !id || !replies.length;
  if (!replies.length) fillOrHide("lacking", _("Paste a reply first."));
  else fillOrHide("lacking", !id && _("Say which chatbot it was."));
}

/** To the visitor's result, or to the quiz if they have none yet. */
function addGuest() {
  const guest = currentGuest();
  if (ownResult) {
    location.assign(`${byId("asking").dataset.result}#${writeLink({ ...ownResult, guest })}`);
  } else {
    location.assign(`${field.quiz.url}#r=${field.run}&${writeGuest(guest)}`);
  }
}

const rounds = [openRound(1), openRound(2)];
for (const [id, name] of GUESTS) byId("chatbot").append(h("option", { value: id }, name));
byId("chatbot").onchange = drawLastStep;
byId("join").onclick = addGuest;
byId("asking").hidden = false;
drawLastStep();
