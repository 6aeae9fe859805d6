// The result as a 1200 x 630 picture, drawn in the browser so that no answer leaves it.
import { SITE, fillOrHide, h } from "./dom.js";
import { _, sentences } from "./language.js";
import { featured } from "./match.js";
import { basisNote, forcedNote, headline, leadWords, runnerUp } from "./verdict.js";

// The light palette, whatever the visitor's theme: the picture is for other people's screens.
const PAPER = "#faf7f1";
const INK = "#1e1b17";
const SOFT = "#5d574c";
const RULE = "#c9c1b1";
const YOU = "#b86e00";
const MODEL = "#53379f";

const SIZE = { width: 1200, height: 630 };
// The words' column.
const MARGIN = 64;
const WIDTH = 540;
const TOP = 112;
const BOTTOM = 530;
// The strips' column.
const LEFT = 690;
const RIGHT = 1136;
const ROWS = 11;

/**
 * @typedef {{text: string, size: number, family: "serif" | "sans", colour: string, bold?: boolean}}
 *   Paragraph
 */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {View} view */
export async function savePicture(view) {
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", SIZE));
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, SIZE.width, SIZE.height);
  drawWords(pen, view);
  drawStrips(pen, view);

  const blob = await new Promise((done) => canvas.toBlob(done, "image/png"));
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: "valuesite-result.png" }).click();

  // Browsers inside chat apps ignore downloads, but let a picture on the page be saved.
  const image = h("img", { src: url, ...SIZE, alt: headline(view).join("") });
  fillOrHide("shared", _("If no download began, press and hold the picture to save it."), image);
}

/**
 * @param {Pen} pen
 * @param {string} size
 * @param {"serif" | "sans"} family
 * @param {string} colour
 */
function style(pen, size, family, colour) {
  pen.font = `${size} ${getComputedStyle(document.body).getPropertyValue(`--${family}`)}`;
  pen.fillStyle = colour;
}

/**
 * @param {Pen} pen
 * @param {string} text
 */
function wrap(pen, text) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && pen.measureText(longer).width > WIDTH) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/**
 * @param {View} view
 * @returns {Paragraph[]}
 */
function paragraphs(view) {
  const { field, standings, lead } = view;
  const [before, names] = headline(view, view.visit.own ? "me" : "shared");
  const closest = featured(standings);
  const figure = names && _("{score} out of 100", { score: Math.round(Number(closest[0].score)) });
  const notes = sentences(
    field.withdrawal && _("This run has been withdrawn."),
    !field.checked && _("This run predates our check that models read the options."),
    runnerUp(standings),
    leadWords(view, lead.status === "waiting" ? { status: "unknown", rivals: [] } : lead),
    closest.some(forcedNote) && _("The model was pressed to answer, and chose the middle."),
    closest.some(basisNote) && _("Scored on its wider profile."),
  );
  return [
    { text: before, size: 40, family: "serif", colour: INK },
    { text: names, size: 64, family: "serif", colour: MODEL, bold: true },
    { text: figure, size: 48, family: "serif", colour: INK, bold: true },
    { text: notes, size: 22, family: "sans", colour: INK },
    { text: field.caveat, size: 20, family: "sans", colour: SOFT },
  ];
}

/**
 * Each line of the paragraphs, with its place.
 * @param {Pen} pen
 * @param {View} view
 * @param {number} scale
 */
function layOut(pen, view, scale) {
  const lines = [];
  let y = TOP;
  for (const { text, size, family, colour, bold } of paragraphs(view)) {
    if (!text) continue;
    const font = `${bold ? "bold" : "normal"} ${size * scale}px`;
    const lineHeight = size * scale * (size > 30 ? 1.12 : 1.35);
    style(pen, font, family, colour);
    y += 16 * scale;
    for (const line of wrap(pen, text)) {
      y += lineHeight;
      lines.push({ line, font, family, colour, y });
    }
  }
  return lines;
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawWords(pen, view) {
  // Long names and ties shrink the type until it fits.
  /** @param {number} scale */
  const fits = (scale) => Number(layOut(pen, view, scale).at(-1)?.y) < BOTTOM;
  const scale = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4].find(fits) ?? 0.3;
  for (const { line, font, family, colour, y } of layOut(pen, view, scale)) {
    style(pen, font, family, colour);
    pen.fillText(line, MARGIN, y, WIDTH);
  }
  style(pen, "bold 28px", "serif", INK);
  pen.fillText(SITE, MARGIN, 76, WIDTH);
  style(pen, "19px", "sans", SOFT);
  pen.fillText(
    _("Take the quiz at {host} · run {run}", { host: location.host, run: view.field.run }),
    MARGIN,
    580,
    WIDTH,
  );
}

/**
 * @param {Pen} pen
 * @param {View} view
 */
function drawStrips(pen, { field, places, visit, standings }) {
  const [leader] = featured(standings);
  drawKey(pen, visit.own ? _("Me") : _("Shared"), leader?.model.display_name);

  for (const [i, dimension] of field.dimensions.slice(0, ROWS).entries()) {
    const y = 128 + 45 * i;
    drawScale(pen, dimension, y);
    const place = places[i];
    if (place === null) continue;
    circle(pen, xOf(place), y);
    if (leader) diamond(pen, xOf(Number(leader.model[leader.basis][i].position)), y);
  }

  const all = field.dimensions.length;
  style(pen, "15px", "sans", SOFT);
  if (all > ROWS)
    write(
      pen,
      _("The first {some} of {all} scales", { some: ROWS, all }),
      "right",
      RIGHT,
      612,
      RIGHT - LEFT,
    );
}

/** @param {number} position */
const xOf = (position) => LEFT + ((position + 1) / 2) * (RIGHT - LEFT);

/**
 * @param {Pen} pen
 * @param {Dimension} dimension
 * @param {number} y
 */
function drawScale(pen, { name, poles }, y) {
  const isTitled = name && !poles[0].includes(name);
  const room = (RIGHT - LEFT) / (isTitled ? 6 : 2.1);
  style(pen, "15px", "sans", SOFT);
  write(pen, poles[0], "left", LEFT, y - 14, room);
  write(pen, poles[1], "right", RIGHT, y - 14, room);
  style(pen, "15px", "sans", INK);
  if (isTitled) write(pen, name, "center", xOf(0), y - 14, 3.8 * room);
  pen.fillStyle = RULE;
  pen.fillRect(LEFT, y - 1, RIGHT - LEFT, 2);
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {CanvasTextAlign} align
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
function write(pen, text, align, x, y, room) {
  pen.textAlign = align;
  pen.fillText(text, x, y, room);
  pen.textAlign = "left";
}

/**
 * @param {Pen} pen
 * @param {string} person
 * @param {string | undefined} model
 */
function drawKey(pen, person, model) {
  circle(pen, LEFT + 10, 66);
  style(pen, "bold 20px", "sans", INK);
  pen.fillText(person, LEFT + 28, 73);
  if (!model) return;
  const left = LEFT + 64 + pen.measureText(person).width;
  pen.fillText(model.length > 40 ? _("The model") : model, left + 18, 73, RIGHT - left - 18);
  diamond(pen, left, 66);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 */
function circle(pen, x, y) {
  pen.fillStyle = YOU;
  pen.beginPath();
  pen.arc(x, y, 10, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Edged with the paper's colour, so that it shows on top of the circle.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 */
function diamond(pen, x, y) {
  const shape = new Path2D(`M${x} ${y - 10}l10 10l-10 10l-10 -10z`);
  Object.assign(pen, { fillStyle: MODEL, strokeStyle: PAPER, lineWidth: 2 });
  pen.fill(shape);
  pen.stroke(shape);
}
