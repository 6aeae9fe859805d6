// Who gave which answer to one question.
import { h } from "./dom.js";
import { guestName } from "./guests.js";
import { _, ngettext } from "./language.js";
import { sum } from "./match.js";
import { friendName, person } from "./words.js";

/** @param {View} view @param {number} i */
export const whoSaid = (view, i) => (view.field.asked_once ? byOption : tally)(view, i);

/** Where each model answered once, every option lists those who chose it. @param {View} view @param {number} i */
function byOption({ field, link, visit, standings }, i) {
  const { text, options, url } = field.questions[i], { friend, guest } = link;
  const everyone = [
    { stops: [link.stops[i]], chip: () => h("strong.chip.you", {}, person(visit)) },
    ...(friend ? [{ stops: [friend.stops[i]], chip: () => h("strong.chip", {}, friendName(visit)) }] : []),
    ...(guest ? [{ stops: guest.replies.map((stops) => stops[i]), chip: () => h("span.chip.guest", {}, guestName(guest)) }] : []),
    ...standings.map(({ model, closest }) => ({
      stops: [model.answers[i].stops.findIndex(Boolean) + 1],
      chip: () => h(closest ? "strong.chip.model" : "span.chip", {}, model.display_name),
    })),
  ];
  const row = (/** @type {string} */ name, /** @type {typeof everyone} */ some) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, ...some.flatMap(({ chip }) => [chip(), " "]), !some.length && h("span.note", {}, _("nobody"))));
  const silent = everyone.filter(({ stops }) => !stops.some(Boolean));
  return [
    h("table.said", { "data-question": i + 1 }, h("caption.scenario", {}, text), h("tbody", {},
      ...options.map((name, k) => row(name, everyone.filter(({ stops }) => stops.includes(k + 1)))),
      silent.length > 0 && row(_("No answer"), silent))),
    h("p.note", {}, h("a", { href: url }, _("Trace these answers"), h("span.visually-hidden", {}, ` (${i + 1})`))),
  ];
}

/** @param {View} view @param {number} i */
function tally({ field, link, visit, standings }, i) {
  const { text, ends, options, url } = field.questions[i], stop = link.stops[i];
  const cell = (/** @type {number} */ count, /** @type {number} */ k, /** @type {number} */ total) =>
    h(k + 1 === stop ? "td.chosen" : "td", { "--share": count / (total || 1) }, count ? `${count}` : h("span.visually-hidden", {}, "0"));
  const rows = standings.map(({ model }) => {
    const { stops, second, declined, missing } = model.answers[i];
    const notes = [
      declined && ngettext("declined {count} first ask", "declined {count} first asks", declined),
      second && _("{count} answered when no exit was offered", { count: second }),
      missing && _("{count} missing", { count: missing }),
    ];
    return h("tr", {},
      h("th", { scope: "row" }, h("a", { href: `${url}#${model.slug}` }, model.display_name), h("small", {}, notes.filter(Boolean).join(", "))),
      ...(sum(stops) ? stops.map((count, k) => cell(count, k, sum(stops))) : [h("td", { colspan: options.length }, _("No usable answer"))]));
  });
  const heads = options.map((name, k) => h(k + 1 === stop ? "th.chosen" : "th", { scope: "col" }, `${k + 1}`, h("span.visually-hidden", {}, ` ${name}`)));
  const outlined = stop && (visit.own ? _("Your answer, {stop}, is outlined.", { stop }) : _("The shared answer, {stop}, is outlined.", { stop }));
  return [
    h("p.scenario", {}, text),
    h("p.sides", {}, h("span", {}, `1: ${ends?.[0].label ?? options[0]}`), " ", h("span", {}, `${options.length}: ${ends?.[1].label ?? options.at(-1)}`)),
    h("table.tally", {},
      h("caption", {}, [_("How often each model chose each stop."), outlined, _("A name leads to the raw replies.")].filter(Boolean).join(" ")),
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, _("Model")), ...heads)), h("tbody", {}, ...rows)),
  ];
}
