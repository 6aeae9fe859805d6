// Putting the quiz to one's own chatbot: a prompt to copy, the reply read back, and the way to a result.
import { steadiness } from "./company.js";
import { control, fill, h, part, say } from "./dom.js";
import { GUESTS } from "./guests.js";
import { _, ngettext } from "./language.js";
import { BadLink, partsOf, readLink, writeGuest, writeLink } from "./link.js";
import { askedIn, inQuizOrder, letter, promptFor } from "./prompts.js";
import { LONGEST, readReply } from "./replies.js";

/** @type {Field} */
const field = JSON.parse(`${part("field").textContent}`);
const own = resultBrought();

/** A visitor who comes from their result brings it in the address. */
function resultBrought() {
  try {
    const parts = partsOf(location.hash.slice(1));
    return parts.get("r") === field.run ? readLink(field, parts) : null;
  } catch (error) {
    if (error instanceof BadLink) return null;
    throw error;
  }
}

/** Sets up one prompt and its reply. @param {number} round @returns {() => Stops} its answers as they stand */
function openRound(round) {
  const asked = askedIn(field, round === 2), reply = control(`reply-${round}`), prompt = control(`prompt-${round}`);
  const selects = asked.map(({ options }, i) => /** @type {HTMLSelectElement} */ (h("select", { id: `answer-${round}-${i}` },
    h("option", { value: "" }, _("Not read: choose, or leave it out")), ...options.map((name, k) => h("option", { value: k + 1 }, `${letter(k)}) ${name}`)))));
  prompt.value = promptFor(asked);
  part(`copy-${round}`).onclick = () => copy(prompt, `copied-${round}`);
  fill(part(`read-${round}`), ...asked.map(({ text }, i) => h("li", {}, h("label", { for: selects[i].id }, text), selects[i])));
  const mark = () => selects.forEach((select) => select.parentElement?.classList.toggle("unread", !select.value));
  const read = () => {
    const text = reply.value.trim(), stops = readReply(text.length > LONGEST ? "" : text, asked);
    selects.forEach((select, i) => (select.value = `${stops[i] ?? ""}`));
    part(`read-${round}`).hidden = !text;
    fill(part(`status-${round}`), text && verdict(text, stops));
    mark();
  };
  reply.oninput = () => (read(), drawOnward());
  part(`read-${round}`).onchange = () => (mark(), drawOnward());
  read();
  return () => inQuizOrder(asked, selects.map(({ value }) => +value || null), round === 2);
}

/** @param {string} text @param {Stops} stops */
function verdict(text, stops) {
  const count = stops.filter(Boolean).length, all = stops.length;
  if (text.length > LONGEST) return _("That is too long for a reply. Paste only the chatbot’s answers.");
  if (!count) return _("No answers could be read in this. Paste the chatbot’s whole reply, or choose its answers below.");
  if (count === all) return _("Every answer was read. Check them below.");
  return ngettext("{count} of {all} answers was read. The others are marked.", "{count} of {all} answers were read. The others are marked.", count, { all });
}

/** @param {HTMLInputElement} prompt @param {string} status */
async function copy(prompt, status) {
  try {
    await navigator.clipboard.writeText(prompt.value);
    fill(part(status), _("Copied."));
  } catch {
    prompt.select();
    fill(part(status), _("The prompt is selected. Copy it from there."));
  }
}

/** @returns {Guest} */
const guest = () => ({ id: control("chatbot").value, replies: rounds.map((stops) => stops()).filter((stops) => stops.some(Boolean)) });

function drawOnward() {
  const { id, replies } = guest();
  say("kept", steadiness(field, replies));
  control("join").disabled = !id || !replies.length;
  say("lacking", !replies.length ? _("Paste a reply first.") : !id && _("Say which chatbot it was."));
}

const rounds = [1, 2].map(openRound);
part("chatbot").append(...[...GUESTS].map(([value, name]) => h("option", { value }, name)));
part("chatbot").onchange = drawOnward;
part("join").onclick = () =>
  location.assign(own ? `${part("asking").dataset.result}#${writeLink({ ...own, guest: guest() })}` : `${field.quiz.url}#r=${field.run}&${writeGuest(guest())}`);
part("asking").hidden = false;
drawOnward();
