// Leads a visitor through the questions to the result. Both live in one page, so finishing needs no network.
import { fill, focusHeading, h, part, showScreen } from "./dom.js";
import { BadLink, readLink, recall, writeLink } from "./link.js";
import { showFault, showResult } from "./result.js";
import { stopName } from "./words.js";

const PAUSE = 300;
const urls = /** @type {Record<string, string>} */ (part("screen").dataset);
/** @type {Field | null} */
const current = JSON.parse(`${part("field").textContent}`);
/** @type {Memory} */
const memory = stored() ?? history.state?.memory ?? { answers: {}, friend: null, finished: false, made: {} };
// An older page of this tab, come back from the cache, may have stored its own shorter list.
Object.assign(memory.made, history.state?.memory?.made);
let pause = 0;
let turn = 0;

function stored() {
  try {
    return JSON.parse(`${sessionStorage.getItem("valuesite")}`);
  } catch {
    return null;
  }
}

/** History entries hold a copy, so a reload resumes even where storage is blocked. @param {object} [place] */
function remember(place = history.state) {
  history.replaceState({ ...place, memory }, "");
  try {
    sessionStorage.setItem("valuesite", JSON.stringify(memory));
  } catch {}
}

/** @param {string} url @param {object} place */
function go(url, place) {
  history.pushState(place, "", url);
  route();
}

function route() {
  clearTimeout(pause);
  pause = 0;
  turn++;
  if (location.pathname === urls.result) openResult();
  else if (current) openQuestion(current);
  else showScreen("empty", "No models yet");
}

/** @param {Kept | null} friend */
function restart(friend) {
  Object.assign(memory, { answers: {}, friend, finished: false });
}

/** @param {Field} field */
function openQuestion(field) {
  if (history.state?.step === undefined && memory.finished) restart(null);
  const stops = recall(field, memory.answers);
  const open = stops.includes(null) ? stops.indexOf(null) : stops.length - 1;
  const step = Math.min(history.state?.step ?? open, open);
  const chained = history.state?.chained && history.state.step === step;
  remember({ step, chained });
  history.scrollRestoration = "manual";
  showQuestion(field, step, stops);
  part("back").onclick = () => (chained ? history.back() : (remember({ step: step - 1 }), route()));
  part("next").onclick = () => pause || advance(field, step);
  part("restart").onclick = () => confirm("Erase your answers and start again?") && (restart(memory.friend), route());
  listen(field, step);
}

/** @param {Field} field @param {number} step @param {Stops} stops */
function showQuestion(field, step, stops) {
  const dimension = field.dimensions[step];
  const count = `Question ${step + 1} of ${stops.length}`;
  const sides = /** @type {<T>(list: T[]) => T[]} */ ((list) => (step % 2 ? [...list].reverse() : list));
  showScreen("question", count);
  fill(part("count"), count);
  fill(part("progress"), ...stops.map((stop, i) => h(i === step ? "i.here" : stop ? "i.done" : "i")));
  fill(part("heading"), dimension.question.text);
  fill(part("ends"), ...sides(dimension.question.options).map(response));
  fill(part("stops"), ...sides([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]).map((value) =>
    h("input", { type: "radio", name: "stop", value, "aria-label": stopName(field, dimension, value), ...(value === stops[step] && { checked: "" }) })));
  fill(part("degrees"), ...[0, 4, 0].map((i) => h("span", {}, field.degrees[i])));
  part("back").hidden = part("restart").hidden = !step;
  part("next").hidden = !stops[step];
  part("changed").hidden = Object.keys(memory.answers).length === stops.filter(Boolean).length;
  focusHeading();
}

/** @param {{label: string, text: string}} option */
function response({ label, text }) {
  if (!text.startsWith(`${label}:`)) return h("p", {}, text);
  return h("p", {}, h("strong", {}, label, h("b.visually-hidden", {}, ":")), h("span", {}, text.slice(label.length + 1)));
}

/** @param {Field} field @param {number} step */
function listen(field, step) {
  const radios = [...part("stops").querySelectorAll("input")];
  const point = (radio = radios.find((r) => r.checked)) => {
    part("ends").dataset.side = radio ? (radios.indexOf(radio) < 5 ? "left" : "right") : "";
    fill(part("reading"), radio?.getAttribute("aria-label") ?? "Pick the circle that fits you best.");
  };
  const commit = (/** @type {HTMLInputElement} */ radio) => {
    radio.checked = true;
    point();
    memory.answers[field.dimensions[step].question.fingerprint] = +radio.value;
    remember();
    pause = setTimeout(() => advance(field, step), PAUSE);
  };
  for (const radio of radios) {
    radio.onclick = (event) => {
      // A slow double click can outlast the pause.
      const again = event.detail > 1 && /** @type {PointerEvent} */ (event).pointerType === "mouse";
      if (pause || again) event.preventDefault();
      else commit(radio);
    };
    radio.onpointermove = (event) => pause || event.pointerType !== "mouse" || point(radio);
    radio.onpointerleave = () => point();
  }
  // The responses look as if they could be tapped, so a tap points to what can.
  part("ends").onclick = () => pause || fill(part("reading"), "Pick a circle: bigger is stronger.");
  // Browsers send a click when an arrow moves between radios, and none for Enter, so the keys are handled here.
  part("question").onkeydown = (event) => {
    const at = radios.findIndex((radio) => radio === event.target);
    const move = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Enter: 0, " ": 0 }[event.key];
    if (at < 0 || move === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    if (pause) return;
    if (!move) return event.repeat || commit(radios[at]);
    const next = radios[at + move] ?? radios[at];
    next.checked = true;
    next.focus();
    point();
  };
  point();
}

/** @param {Field} field @param {number} step */
function advance(field, step) {
  const stops = recall(field, memory.answers);
  if (step + 1 < stops.length) return go(urls.quiz, { step: step + 1, chained: true });
  const text = writeLink({ run: field.run, stops, weights: stops.map(() => 1) });
  memory.made[text] = memory.friend;
  memory.finished = true;
  go(`${urls.result}#${text}`, {});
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
    history.replaceState(null, "", `#${writeLink(link)}`);
    remember();
    showResult(field, link, visitOf(link, fromQuery));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    if (mine === turn) showFault(error.message, fromQuery);
  }
}

/** @param {string} run @returns {Promise<Field>} */
async function fetchField(run) {
  showScreen("waiting", "Result");
  const response = await fetch(urls.field.replace(/RUN(?=.json$)/, run)).catch(() => null);
  if (response?.status === 404) throw new BadLink("It names a run that was never published here.");
  const field = response?.ok && (await response.json().catch(() => null));
  if (!field) throw new BadLink("Its run did not load. Check the connection, then reload this page.");
  return field;
}

/** @param {Link} link @param {boolean} fromQuery @returns {Visit} */
function visitOf(link, fromQuery) {
  const friend = memory.made[writeLink(link)];
  const own = friend !== undefined;
  return {
    current, own, fromQuery, friend: friend ?? null,
    adopt(other) {
      if (own) memory.made[writeLink(other)] = friend;
      remember();
    },
    compare(answers) {
      restart(answers);
      go(urls.quiz, { step: 0 });
    },
  };
}

// The skip link must not replace a fragment that holds answers.
/** @type {HTMLElement} */ (document.querySelector(".skip")).onclick = (event) => {
  event.preventDefault();
  part("main").focus();
};
addEventListener("popstate", route);
route();
