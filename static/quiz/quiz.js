// Leads a visitor through the questions to the result. Both live in one page, so finishing needs no network.
import { focusHeading, part, say, showScreen } from "./dom.js";
import { BadLink, readLink, recall, writeLink } from "./link.js";
import { adopt, compareWith, eraseAnswers, isLatest, isOwn, markOwn, memory, ownLink, refresh, remember, saveAnswer } from "./memory.js";
import { cancelPause, showQuestion } from "./question.js";
import { showFault, showResult } from "./result.js";

const urls = /** @type {Record<string, string>} */ (part("screen").dataset);
/** @type {Field | null} */
const current = JSON.parse(`${part("field").textContent}`);
let turn = 0;

/** @param {string} url @param {object} place */
function go(url, place) {
  history.pushState(place, "", url);
  route();
}

/** Shows another step in this history entry. @param {number} step */
function jump(step) {
  remember({ step });
  route();
}

function route() {
  cancelPause();
  refresh();
  turn++;
  if (location.pathname === urls.result) openResult();
  else if (!current) showScreen("empty", "No models yet");
  else if (history.state?.step === undefined && recall(current, memory.answers).every(Boolean)) offerAnswers(current);
  else openQuestion(current);
}

/** A visitor who has finished chooses what becomes of their answers. @param {Field} field */
function offerAnswers(field) {
  showScreen("answered", "You have already answered");
  if (ownLink(field).friend) part("use").textContent = "Compare with my answers";
  part("use").onclick = () => finish(field);
  part("revise").onclick = () => jump(0);
  part("erase").onclick = () => (eraseAnswers(), jump(0));
  focusHeading();
}

/** @param {Field} field */
function openQuestion(field) {
  const stops = recall(field, memory.answers);
  const open = stops.includes(null) ? stops.indexOf(null) : stops.length - 1;
  const step = Math.min(history.state?.step ?? open, open);
  const chained = history.state?.chained && history.state.step === step;
  remember({ step, chained });
  history.scrollRestoration = "manual";
  showQuestion(field, step, stops, {
    save: (stop) => saveAnswer(field.dimensions[step], stop),
    advance: () => (step + 1 < stops.length ? go(urls.quiz, { step: step + 1, chained: true }) : finish(field)),
  });
  part("changed").hidden = stops.every(Boolean) || Object.keys(memory.answers).length === stops.filter(Boolean).length;
  say("comparing", step === 0 && memory.compareWith && (ownLink(field).friend
    ? "At the end, you’ll be compared with your friend too."
    : "The questions have changed since your friend answered, so the two of you cannot be compared."));
  part("back").onclick = () => (chained ? history.back() : jump(step - 1));
  part("restart").onclick = () => confirm("Erase your answers and start again?") && (eraseAnswers(), jump(0));
}

/** @param {Field} field */
function finish(field) {
  const link = ownLink(field);
  markOwn(link);
  remember();
  go(`${urls.result}#${writeLink(link)}`, {});
}

async function openResult() {
  const query = new URLSearchParams(location.search);
  const fromQuery = query.has("a");
  if (fromQuery) history.replaceState(null, "", location.pathname + (/[#&]a=/.test(location.hash) ? location.hash : `#${query}`));
  const mine = turn;
  try {
    const asked = readLink(location.hash.slice(1));
    const field = !asked.run || asked.run === current?.run ? current : await fetchField(asked.run);
    if (mine !== turn) return;
    if (!field) return showScreen("empty", "No models yet");
    const link = { ...asked, run: field.run };
    // The entry keeps the link as it first was, so that a change still shows as one after a reload.
    const place = { original: history.state?.original ?? link };
    history.replaceState(place, "", `#${writeLink(link)}`);
    const visit = visitOf(field, link, place.original, fromQuery);
    if (!visit.own) compareWith(field, place.original);
    else if (isLatest(field, link)) compareWith(field, link.friend);
    remember();
    showResult(field, link, visit);
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    if (mine === turn) showFault(error.message, fromQuery);
  }
}

/** @param {string} run @returns {Promise<Field>} */
async function fetchField(run) {
  showScreen("waiting", "Result");
  const response = await fetch(urls.field.replace(/RUN(?=.json$)/, run)).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.status === 404) throw new BadLink(body?.fault ?? "It names a run that was never published here.");
  if (!response?.ok || !body) throw new BadLink("Its run did not load. Check the connection, then reload this page.");
  return body;
}

/** @param {Field} field @param {Link} link @param {Link} original @param {boolean} fromQuery @returns {Visit} */
function visitOf(field, link, original, fromQuery) {
  const own = isOwn(original), latest = own && isLatest(field, link);
  return {
    current, own, original, fromQuery,
    given: latest ? recall(field, memory.answers) : original.stops,
    save(changed) {
      history.replaceState(history.state, "", `#${writeLink(changed)}`);
      if (own) markOwn(changed);
      if (latest) adopt(field, changed);
      remember();
    },
    open(other) {
      if (own) markOwn(other);
      remember();
      go(`#${writeLink(other)}`, {});
    },
    takeQuiz() {
      if (own) {
        compareWith(field, null);
        eraseAnswers();
      }
      go(urls.quiz, {});
    },
  };
}

// The skip link must not replace a fragment that holds answers.
/** @type {HTMLElement} */ (document.querySelector(".skip")).onclick = (event) => {
  event.preventDefault();
  part("main").focus();
};
addEventListener("popstate", route);
// A page that comes back from the browser's cache would show answers that have since changed.
addEventListener("pageshow", (event) => event.persisted && route());
route();
