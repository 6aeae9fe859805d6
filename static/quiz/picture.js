// The result as a 1200 x 630 picture, drawn in the browser so that no answer leaves it.
import { SITE, h, say } from "./dom.js";
import { _ } from "./language.js";
import { featured } from "./match.js";
import { basisNote, forcedNote, headline, leadWords, runnerUp } from "./words.js";

// The light palette, whatever the visitor's theme: the picture is for other people's screens.
const PAPER = "#faf7f1", INK = "#1e1b17", SOFT = "#5d574c", RULE = "#c9c1b1", YOU = "#b86e00", MODEL = "#53379f";
const MARGIN = 64, WIDTH = 540, LEFT = 690, RIGHT = 1136, ROWS = 11;

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {View} view */
export async function savePicture(view) {
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", { width: 1200, height: 630 }));
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, 1200, 630);
  drawWords(pen, view);
  drawStrips(pen, view);
  const url = URL.createObjectURL(await new Promise((done) => canvas.toBlob(/** @type {BlobCallback} */ (done), "image/png")));
  h("a", { href: url, download: "valuesite-result.png" }).click();
  // Browsers inside chat apps ignore downloads, but let a picture on the page be saved.
  say("shared", _("If no download began, press and hold the picture to save it."), h("img", { src: url, width: 1200, height: 630, alt: headline(view).join("") }));
}

/** @param {Pen} pen @param {string} size @param {"serif" | "sans"} family @param {string} colour */
function style(pen, size, family, colour) {
  pen.font = `${size} ${getComputedStyle(document.body).getPropertyValue(`--${family}`)}`;
  pen.fillStyle = colour;
}

/** @param {Pen} pen @param {string} text */
function wrap(pen, text) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && pen.measureText(longer).width > WIDTH) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** @param {View} view @returns {[string, string, number, "serif" | "sans", string][]} text, weight, size, family, colour */
function paragraphs(view) {
  const [before, names] = headline(view, view.visit.own ? "me" : "shared");
  const closest = featured(view.standings);
  const figure = names && _("{score} out of 100", { score: Math.round(Number(closest[0].score)) });
  const notes = [
    view.field.withdrawal && _("This run has been withdrawn."),
    !view.field.checked && _("This run predates our check that models read the options."),
    runnerUp(view.standings),
    leadWords(view, view.lead.status === "waiting" ? { status: "unknown", rivals: [] } : view.lead),
    closest.some(forcedNote) && _("The model was pressed to answer, and chose the middle."),
    closest.some(basisNote) && _("Scored on its wider profile."),
  ];
  return [
    [before, "", 40, "serif", INK], [names, "bold", 64, "serif", MODEL], [figure, "bold", 48, "serif", INK],
    [notes.filter(Boolean).join(" "), "", 22, "sans", INK], [view.field.caveat, "", 20, "sans", SOFT],
  ];
}

/** @param {Pen} pen @param {View} view */
function drawWords(pen, view) {
  const layout = (/** @type {number} */ scale) => {
    let y = 112;
    return paragraphs(view).filter(([text]) => text).flatMap(([text, weight, size, family, colour]) => {
      const font = `${weight} ${size * scale}px`;
      style(pen, font, family, colour);
      y += 16 * scale;
      return wrap(pen, text).map((line) => ({ line, font, family, colour, y: (y += size * scale * (size > 30 ? 1.12 : 1.35)) }));
    });
  };
  // Long names and ties shrink the type until it fits.
  const scale = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4].find((tried) => Number(layout(tried).at(-1)?.y) < 530) ?? 0.3;
  for (const { line, font, family, colour, y } of layout(scale)) {
    style(pen, font, family, colour);
    pen.fillText(line, MARGIN, y, WIDTH);
  }
  style(pen, "bold 28px", "serif", INK);
  pen.fillText(SITE, MARGIN, 76, WIDTH);
  style(pen, "19px", "sans", SOFT);
  pen.fillText(_("Take the quiz at {host} · run {run}", { host: location.host, run: view.field.run }), MARGIN, 580, WIDTH);
}

/** @param {Pen} pen @param {View} view */
function drawStrips(pen, { field, places, visit, standings }) {
  const [leader] = featured(standings);
  const x = (/** @type {number} */ position) => LEFT + ((position + 1) / 2) * (RIGHT - LEFT);
  drawKey(pen, visit.own ? _("Me") : _("Shared"), leader?.model.display_name);
  field.dimensions.slice(0, ROWS).forEach(({ name, poles }, i) => {
    const y = 128 + 45 * i, place = places[i], position = leader?.model[leader.basis][i].position;
    const titled = name && !poles[0].includes(name), room = (RIGHT - LEFT) / (titled ? 6 : 2.1);
    style(pen, "15px", "sans", SOFT);
    write(pen, poles[0], "left", LEFT, y - 14, room);
    write(pen, poles[1], "right", RIGHT, y - 14, room);
    style(pen, "15px", "sans", INK);
    if (titled) write(pen, name, "center", x(0), y - 14, 3.8 * room);
    pen.fillStyle = RULE;
    pen.fillRect(LEFT, y - 1, RIGHT - LEFT, 2);
    if (place === null) return;
    circle(pen, x(place), y);
    if (leader) diamond(pen, x(Number(position)), y);
  });
  const all = field.dimensions.length;
  style(pen, "15px", "sans", SOFT);
  if (all > ROWS) write(pen, _("The first {some} of {all} scales", { some: ROWS, all }), "right", RIGHT, 612, RIGHT - LEFT);
}

/** @param {Pen} pen @param {string} text @param {CanvasTextAlign} align @param {number} x @param {number} y @param {number} room */
function write(pen, text, align, x, y, room) {
  pen.textAlign = align;
  pen.fillText(text, x, y, room);
  pen.textAlign = "left";
}

/** @param {Pen} pen @param {string} person @param {string | undefined} model */
function drawKey(pen, person, model) {
  circle(pen, LEFT + 10, 66);
  style(pen, "bold 20px", "sans", INK);
  pen.fillText(person, LEFT + 28, 73);
  if (!model) return;
  const left = LEFT + 64 + pen.measureText(person).width;
  pen.fillText(model.length > 40 ? _("The model") : model, left + 18, 73, RIGHT - left - 18);
  diamond(pen, left, 66);
}

/** @param {Pen} pen @param {number} x @param {number} y */
function circle(pen, x, y) {
  pen.fillStyle = YOU;
  pen.beginPath();
  pen.arc(x, y, 10, 0, 2 * Math.PI);
  pen.fill();
}

/** Edged with the paper's colour, so that it shows on top of the circle. @param {Pen} pen @param {number} x @param {number} y */
function diamond(pen, x, y) {
  const shape = new Path2D(`M${x} ${y - 10}l10 10l-10 10l-10 -10z`);
  Object.assign(pen, { fillStyle: MODEL, strokeStyle: PAPER, lineWidth: 2 });
  pen.fill(shape);
  pen.stroke(shape);
}
