// Leads a visitor through the questions to the result. Both live in one page, so finishing needs no network.
import { EMBEDDED, focusHeading, part, say, showScreen } from "./dom.js";
import { recall } from "./kept.js";
import { _ } from "./language.js";
import { BadLink, partsOf, readGuest, readLink, writeLink } from "./link.js";
import { adopt, compareWith, eraseAnswers, invite, isLatest, isOwn, markOwn, memory, ownLink, refresh, remember, saveAnswer } from "./memory.js";
import { cancelPause, showQuestion } from "./question.js";
import { showFault, showResult } from "./result.js";

const urls = /** @type {Record<string, string>} */ (part("screen").dataset);
const firstPath = location.pathname;
/** The run that came with the page. @type {Field | null} */
const given = JSON.parse(`${part("field").textContent}`);
/** With those that links have named since. */
const fields = new Map(given ? [[given.run, given]] : []);
let turn = 0;

/** A frame keeps its address, and adds nothing to its article's history. @param {string} path @param {object} place */
function go(path, place, fragment = "") {
  if (EMBEDDED) history.replaceState(place, "", firstPath + fragment);
  else history.pushState(place, "", path + fragment);
  route();
}

/** Shows another step in this history entry. @param {number} step */
function jump(step) {
  remember({ step });
  route();
}

function route() {
  cancelPause();
  turn++;
  const path = location.pathname;
  if (EMBEDDED ? location.hash : path.startsWith(urls.result)) return openResult();
  const field = path === firstPath ? given : [...fields.values()].find(({ run, quiz }) => run === quiz.run && quiz.url === path);
  if (field === undefined) return location.reload();
  if (!field) return showScreen("empty", _("No models yet"));
  refresh(field);
  const done = recall(field, memory.answers).every(Boolean);
  if (takeGuest(field) && done) finish(field);
  else if (done && history.state?.step === undefined) offerAnswers(field);
  else openQuestion(field);
}

/** The page for asking a chatbot hands it over in the address. @param {Field} field */
function takeGuest(field) {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (parts.get("r") !== field.run) return false;
  history.replaceState(history.state, "", location.pathname);
  try {
    invite(field, readGuest(field, parts));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    return false;
  }
  return true;
}

/** A visitor who has finished chooses what becomes of their answers. @param {Field} field */
function offerAnswers(field) {
  showScreen("answered", _("You have already answered"));
  if (ownLink(field).friend) part("use").textContent = _("Compare with my answers");
  part("use").onclick = () => finish(field);
  part("revise").onclick = () => jump(0);
  part("erase").onclick = () => (eraseAnswers(), jump(0));
  focusHeading();
}

/** @param {Field} field */
function openQuestion(field) {
  const stops = recall(field, memory.answers), { friend, guest } = ownLink(field);
  const open = stops.includes(null) ? stops.indexOf(null) : stops.length - 1;
  const step = Math.min(history.state?.step ?? open, open);
  const chained = history.state?.chained && history.state.step === step;
  remember({ step, chained });
  history.scrollRestoration = "manual";
  showQuestion(field, step, stops, {
    save: (stop) => saveAnswer(field.questions[step], stop),
    advance: () => (step + 1 < stops.length ? go(location.pathname, { step: step + 1, chained: !EMBEDDED }) : finish(field)),
  });
  part("changed").hidden = stops.every(Boolean) || Object.keys(memory.answers).length === stops.filter(Boolean).length;
  const company = memory.compareWith && (friend
    ? _("At the end, you’ll be compared with your friend too.")
    : _("The questions have changed since your friend answered, so the two of you cannot be compared."));
  say("comparing", step === 0 && [company, guest && _("Now it’s your turn. Your chatbot will join your result.")].filter(Boolean).join(" "));
  part("back").onclick = () => (chained ? history.back() : jump(step - 1));
  part("restart").onclick = () => confirm(_("Erase your answers and start again?")) && (eraseAnswers(), jump(0));
}

/** @param {Field} field */
function finish(field) {
  const link = ownLink(field);
  markOwn(link);
  remember();
  go(urls.result, { memory }, `#${writeLink(link)}`);
}

async function openResult() {
  const query = new URLSearchParams(location.search);
  const fromQuery = query.has("a");
  if (fromQuery) history.replaceState(null, "", location.pathname + (/[#&]a=/.test(location.hash) ? location.hash : `#${query}`));
  const mine = turn;
  try {
    const parts = partsOf(location.hash.slice(1)), run = parts.get("r");
    const field = run ? fields.get(run) ?? await fetchField(run) : given;
    const now = field?.quiz.run, current = now ? fields.get(now) ?? await fetchField(now).catch(() => null) : null;
    if (mine !== turn) return;
    if (!field) return showScreen("empty", _("No models yet"));
    const link = readLink(field, parts);
    refresh(field);
    // The entry keeps the link as it first was, so that a change still shows as one after a reload.
    const place = { original: history.state?.original ?? link };
    history.replaceState(place, "", `#${writeLink(link)}`);
    const visit = visitOf(field, link, { current, original: place.original, fromQuery });
    if (!visit.own) compareWith(field, place.original);
    else if (isLatest(field, link)) adopt(field, link);
    remember();
    showResult(field, link, visit);
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    if (mine === turn) showFault(error.message, fromQuery);
  }
}

/** @param {string} run @returns {Promise<Field>} */
async function fetchField(run) {
  showScreen("waiting", _("Result"));
  const response = await fetch(urls.field.replace(/RUN(?=.json$)/, run)).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.status === 404) throw new BadLink(body?.fault ?? _("It names a run that was never published here."));
  if (!response?.ok || !body) throw new BadLink(_("Its run did not load. Check the connection, then reload this page."));
  fields.set(run, body);
  return body;
}

/** @param {Field} field @param {Link} link @param {Pick<Visit, "current" | "original" | "fromQuery">} known @returns {Visit} */
function visitOf(field, link, known) {
  const own = isOwn(known.original), latest = own && isLatest(field, link);
  return {
    ...known, own,
    given: latest ? recall(field, memory.answers) : known.original.stops,
    address: () => new URL(urls.result + location.hash, location.href).href,
    save(changed) {
      history.replaceState(history.state, "", `#${writeLink(changed)}`);
      if (own) markOwn(changed);
      if (latest) adopt(field, changed);
      remember();
    },
    open(other) {
      if (own) markOwn(other);
      remember();
      go(urls.result, {}, `#${writeLink(other)}`);
    },
    takeQuiz() {
      if (own) {
        compareWith(field, null);
        invite(field, null);
        eraseAnswers();
      }
      go(field.quiz.url, {});
    },
  };
}

// The skip link must not replace a fragment that holds answers.
document.querySelector(".skip")?.addEventListener("click", (event) => {
  event.preventDefault();
  part("main").focus();
});
// The address has changed since the server wrote the links to other languages.
for (const link of document.querySelectorAll("a")) {
  const { root } = link.dataset;
  if (root) link.onclick = link.onpointerdown = () => void (link.href = location.pathname.replace(urls.root, root) + location.hash);
}
addEventListener("popstate", route);
// A page that comes back from the browser's cache would show answers that have since changed.
addEventListener("pageshow", (event) => event.persisted && route());
route();
