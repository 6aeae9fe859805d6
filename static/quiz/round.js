// One prompt on the page for asking a chatbot: copying it, and reading and correcting its reply.
import { byId, fill, h, inputById } from "./dom.js";
import { questionsOf } from "./draft.js";
import { _, ngettext } from "./language.js";
import { askedIn, inQuizOrder, letter, promptFor } from "./prompts.js";
import { LONGEST, readReply, wordsByQuestion } from "./replies.js";

/** @typedef {import("./draft.js").Round} Round */

// In letters.
const LONGEST_QUOTE = 200;

/**
 * By question, in the prompt's order.
 * @param {Question[]} asked
 * @param {Round} round
 * @returns {Stops}
 */
function answersOf(asked, { read, corrections }) {
  return asked.map(({ fingerprint }) => (corrections[fingerprint] ?? read[fingerprint]) || null);
}

/**
 * @param {Field} field
 * @param {number} number 1, or 2 for the prompt in reverse
 * @param {Round} round is changed as the visitor works
 * @param {() => void} changed
 * @returns {() => Stops} its answers as they stand, in the quiz's order
 */
export function openRound(field, number, round, changed) {
  const reversed = number === 2;
  const asked = askedIn(field, reversed);
  const prompt = inputById(`prompt-${number}`);
  const reply = inputById(`reply-${number}`);
  const menus = asked.map((question, i) => answerMenu(question, `answer-${number}-${i}`));

  function update() {
    round.questions = questionsOf(field);
    draw(number, asked, round, menus);
    changed();
  }

  prompt.value = promptFor(asked);
  prompt.oncopy = () => {
    round.isOutdated = false;
    update();
  };
  byId(`copy-${number}`).onclick = () => {
    copy(prompt, byId(`copied-${number}`));
    round.isOutdated = false;
    update();
  };

  reply.value = round.text;
  reply.oninput = () => {
    readAgain(asked, round, reply.value);
    update();
  };

  const items = menus.map((menu, i) => {
    menu.onchange = () => {
      round.corrections[asked[i].fingerprint] = Number(menu.value);
      update();
    };
    return h("li", {}, h("label", { for: menu.id }, asked[i].text), h("q"), menu);
  });
  fill(byId(`read-${number}`), ...items);

  draw(number, asked, round, menus);
  return () => inQuizOrder(asked, answersOf(asked, round), reversed);
}

/**
 * @param {Question} question
 * @param {string} id
 */
function answerMenu({ options }, id) {
  const unread = h("option", { value: "" }, _("Not read: choose one"));
  const choices = options.map((name, i) => h("option", { value: i + 1 }, `${letter(i)}) ${name}`));
  return /** @type {HTMLSelectElement} */ (h("select", { id }, unread, ...choices));
}

/**
 * A correction stands until its own question reads differently, or the box is emptied.
 * @param {Question[]} asked
 * @param {Round} round
 * @param {string} text
 */
function readAgain(asked, round, text) {
  if (!text.trim() || round.isOutdated) round.corrections = {};
  round.isOutdated = false;
  // Enough to show that it is too long, and never enough to fill the storage.
  round.text = text.slice(0, LONGEST + 1);

  const stops = readReply(text, asked);
  for (const [i, { fingerprint }] of asked.entries()) {
    const stop = stops[i] ?? 0;
    if (stop !== (round.read[fingerprint] ?? 0)) delete round.corrections[fingerprint];
    round.read[fingerprint] = stop;
  }
}

/**
 * @param {number} number
 * @param {Question[]} asked
 * @param {Round} round
 * @param {HTMLSelectElement[]} menus
 */
function draw(number, asked, round, menus) {
  const answers = answersOf(asked, round);
  const said = wordsByQuestion(round.text, asked);
  for (const [i, menu] of menus.entries()) {
    menu.value = `${answers[i] ?? ""}`;
    menu.parentElement?.classList.toggle("unread", !answers[i]);
    const quote = /** @type {HTMLElement} */ (menu.previousElementSibling);
    fill(quote, !round.read[asked[i].fingerprint] && shortened(said[i]));
  }

  const hasReply = Boolean(round.text.trim()) || answers.some(Boolean);
  byId(`outdated-${number}`).hidden = !round.isOutdated;
  byId(`read-${number}`).hidden = !hasReply;

  // A screen reader would say it again at every keystroke.
  const status = hasReply ? howMuchWasRead(asked, round) : "";
  if (byId(`status-${number}`).textContent !== status) fill(byId(`status-${number}`), status);
}

/** @param {string} text */
const shortened = (text) =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;

/**
 * @param {Question[]} asked
 * @param {Round} round
 */
function howMuchWasRead(asked, round) {
  const answers = answersOf(asked, round);
  const count = answers.filter(Boolean).length;
  const all = asked.length;
  if (round.text.length > LONGEST) {
    return _("That is too long for a reply. Paste only the chatbot’s answers.");
  }
  if (!count) {
    return _(
      "No answers could be read in this. Paste the chatbot’s whole reply, or choose its answers below.",
    );
  }

  const isCorrected = asked.some((one, i) => (answers[i] ?? 0) !== round.read[one.fingerprint]);
  if (isCorrected) {
    return _("Questions with an answer, counting your corrections: {count} of {all}.", {
      count,
      all,
    });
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
