// Leads a visitor through the questions to the result. Both live in one page, so finishing needs no
// network.
import { EMBEDDED, byId, fillOrHide, focusHeading, showScreen } from "./dom.js";
import { recall } from "./kept.js";
import { _, sentences } from "./language.js";
import {
  BadLink,
  holdsOurParts,
  isOurFragment,
  partsOf,
  readGuest,
  readLink,
  splitParts,
  writeLink,
} from "./link.js";
import { countPresent } from "./match.js";
import {
  adopt,
  compareWith,
  eraseAnswers,
  invite,
  isLatest,
  isOwn,
  isReturned,
  markOwn,
  memory,
  ownLink,
  ownStops,
  refresh,
  remember,
  saveAnswer,
} from "./memory.js";
import { cancelPause, showQuestion } from "./question.js";
import { showFault, showResult } from "./result.js";

const urls = /** @type {Record<string, string>} */ (byId("screen").dataset);
const firstPath = location.pathname;
/**
 * The run that came with the page.
 * @type {Field | null}
 */
const pageField = JSON.parse(`${byId("field").textContent}`);
/** With those that links have named since. */
const fields = new Map(pageField ? [[pageField.run, pageField]] : []);
/** Rises with each change of screen, so that a slow fetch cannot draw over a later one. */
let navigation = 0;

/**
 * A frame keeps its address, and adds nothing to its article's history.
 * @param {string} path
 * @param {object} place
 */
function go(path, place, fragment = "") {
  if (EMBEDDED) history.replaceState(place, "", firstPath + fragment);
  else history.pushState(place, "", path + fragment);
  route();
}

/**
 * Shows another step in this history entry.
 * @param {number} step
 */
function jump(step) {
  remember({ step });
  route();
}

function startAgain() {
  eraseAnswers();
  jump(0);
}

/** Shows the screen that the address and the history entry call for. */
function route() {
  cancelPause();
  navigation++;
  const isResult = EMBEDDED
    ? isOurFragment(location.hash)
    : location.pathname.startsWith(urls.result);
  if (isResult) return openResult();

  const field = fieldAt(location.pathname);
  if (field === undefined) return location.reload();
  if (field === null) return showScreen("empty", _("No models yet"));

  refresh(field);
  pointMenusAt(field);
  const hasNewGuest = takeGuest(field);
  const done = !ownStops(field).includes(null);
  if (done && hasNewGuest) finish(field);
  else if (done && history.state?.step === undefined) offerAnswers(field);
  else openQuestion(field);
}

/**
 * The run on display at a quiz's address. Undefined if this page has not fetched it.
 * @param {string} path
 */
function fieldAt(path) {
  if (path === firstPath) return pageField;
  return [...fields.values()].find(({ run, quiz }) => run === quiz.run && quiz.url === path);
}

/**
 * The server cannot know which quiz a result belongs to, as that is in the fragment.
 * @param {Field} field
 */
function pointMenusAt({ quiz }) {
  for (const link of document.querySelectorAll("a")) {
    const address = quiz.menu[link.dataset.section ?? ""];
    if (address) link.href = address;
    if (link.dataset.root) link.hidden = !quiz.languages.includes(link.hreflang);
  }
}

/**
 * The page for asking a chatbot hands it over in the address.
 * @param {Field} field
 */
function takeGuest(field) {
  const parts = splitParts(location.hash);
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

/**
 * A visitor who has finished chooses what becomes of their answers.
 * @param {Field} field
 */
function offerAnswers(field) {
  const { stops, friend } = ownLink(field);
  if (stops.some(Boolean)) {
    showScreen("answered", _("You have already answered"));
    if (friend) byId("use").textContent = _("Compare with my answers");
    byId("use").onclick = () => finish(field);
    byId("erase").onclick = startAgain;
  } else {
    showScreen("skipped", _("No answers"));
  }
  byId("revise").onclick = () => jump(0);
  focusHeading();
}

/** @param {Field} field */
function openQuestion(field) {
  const stops = ownStops(field);
  const furthest = stops.includes(null) ? stops.indexOf(null) : stops.length - 1;
  const step = Math.min(history.state?.step ?? furthest, furthest);
  // Whether the history entry before this one is the question before.
  const chained = history.state?.chained && history.state.step === step;
  remember({ step, chained });
  history.scrollRestoration = "manual";

  showQuestion(field, step, stops, {
    save: (stop) => saveAnswer(field.questions[step], stop),
    advance() {
      if (step + 1 < stops.length) go(location.pathname, { step: step + 1, chained: !EMBEDDED });
      else finish(field);
    },
  });

  const hasStaleAnswers = Object.keys(memory.answers).length > countPresent(stops);
  byId("changed").hidden = !stops.includes(null) || !hasStaleAnswers;
  fillOrHide("comparing", step === 0 && companyNote(field));

  byId("back").onclick = () => (chained ? history.back() : jump(step - 1));
  byId("erase").onclick = startAgain;
}

/**
 * Who will stand beside the visitor in the result.
 * @param {Field} field
 */
function companyNote(field) {
  const { friend, guest } = ownLink(field);
  const lostFriend = memory.compareWith && !friend;
  return sentences(
    friend && _("At the end, you’ll be compared with your friend too."),
    lostFriend &&
      _(
        "The questions have changed since your friend answered, so the two of you cannot be compared.",
      ),
    guest && _("Now it’s your turn. Your chatbot will join your result."),
  );
}

/** @param {Field} field */
function finish(field) {
  const link = ownLink(field);
  if (!link.stops.some(Boolean)) return go(location.pathname, { memory });
  markOwn(link);
  remember();
  go(urls.result, { memory }, `#${writeLink(link)}`);
}

async function openResult() {
  // A frame's query is its article's.
  const fromQuery = !EMBEDDED && moveAnswersOutOfQuery();
  const started = navigation;
  try {
    const parts = partsOf(location.hash.slice(1));
    const run = parts.get("r") ?? urls.unnamedRun;
    const field = run ? await fieldOf(run) : pageField;
    const onDisplay = field?.quiz.run;
    const current = onDisplay ? await fieldOf(onDisplay).catch(() => null) : null;
    if (started !== navigation) return;

    if (!field) return showScreen("empty", _("No models yet"));
    pointMenusAt(field);
    const link = readLink(field, parts);
    refresh(field);
    if (parts.has("mine")) markOwn(link);
    openLink(field, link, current, fromQuery);
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    if (started === navigation) showFault(error.message, fromQuery);
  }
}

/** A query goes to the server, and a fragment does not. Says whether there were answers in it. */
function moveAnswersOutOfQuery() {
  const { search, hash, pathname } = location;
  if (!holdsOurParts(search)) return false;
  const rest = holdsOurParts(hash) ? `&${hash.slice(1)}` : "";
  history.replaceState(null, "", `${pathname}#${search.slice(1)}${rest}`);
  return splitParts(search).has("a");
}

/**
 * @param {Field} field
 * @param {Link} link
 * @param {Field | null} current
 * @param {boolean} fromQuery
 */
function openLink(field, link, current, fromQuery) {
  // The entry keeps the link as it first was, so that a change still shows as one after a reload.
  const original = history.state?.original ?? link;
  history.replaceState({ original }, "", `#${writeLink(link)}`);

  const visit = visitOf(field, link, { current, original, fromQuery });
  if (visit.own && isLatest(field, link)) adopt(field, link);
  remember();
  showResult(field, link, visit);
}

/**
 * Fetches the run, unless this page has it.
 * @param {string} run
 * @returns {Promise<Field>}
 */
async function fieldOf(run) {
  const known = fields.get(run);
  if (known) return known;

  showScreen("waiting", _("Result"));
  const response = await fetch(urls.field.replace(/RUN(?=.json$)/, run)).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (body?.fault === "no_quiz") {
    throw new BadLink(_("It names “{run}”, a published run that has no quiz.", { run }));
  }
  if (response?.status === 404) {
    throw new BadLink(_("It names a run that was never published here."));
  }
  if (!response?.ok || !body) {
    throw new BadLink(_("Its run did not load. Check the connection, then reload this page."));
  }
  fields.set(run, body);
  return body;
}

/**
 * @param {Field} field
 * @param {Link} link
 * @param {Pick<Visit, "current" | "original" | "fromQuery">} known
 * @returns {Visit}
 */
function visitOf(field, link, known) {
  const own = isOwn(known.original);
  const latest = own && isLatest(field, link);
  return {
    ...known,
    own,
    returned: isReturned(known.original),
    given: latest
      ? recall(field, memory.answers).map((stop) => stop || null)
      : known.original.stops,
    address: () => new URL(urls.result + location.hash, location.href).href,
    save(changed) {
      history.replaceState(history.state, "", `#${writeLink(changed)}`);
      if (own) markOwn(changed);
      if (latest) adopt(field, changed);
      remember();
    },
    open(other, asOwn = own) {
      if (asOwn) markOwn(other);
      remember();
      go(urls.result, {}, `#${writeLink(other)}`);
    },
    takeQuiz() {
      if (own) {
        compareWith(field, null);
        invite(field, null);
        eraseAnswers();
      } else {
        compareWith(field, known.original);
        remember();
      }
      go(field.quiz.url, { memory });
    },
  };
}

// The address has changed since the server wrote the links to other languages.
for (const link of document.querySelectorAll("a")) {
  const { root } = link.dataset;
  if (!root) continue;
  const update = () => {
    link.href = location.pathname.replace(urls.root, root) + location.hash;
  };
  link.onclick = update;
  link.onpointerdown = update;
}

addEventListener("popstate", route);
// A page that comes back from the browser's cache would show answers that have since changed.
addEventListener("pageshow", (event) => event.persisted && route());
route();
