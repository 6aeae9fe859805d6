// The result as a 1200 x 630 picture, drawn in the browser so that no answer leaves it.
import { SITE, fillOrHide, h } from "./dom.js";
import { _ } from "./language.js";
import { drawColumn } from "./picture_column.js";
import { pictureWords } from "./picture_words.js";
import { headline } from "./verdict.js";

/** @typedef {import("./picture_column.js").Paragraph} Paragraph */
/** @typedef {import("./picture_words.js").Row} Row */
/** @typedef {ReturnType<typeof pictureWords>} PictureWords */
/** @typedef {CanvasRenderingContext2D} Pen */

// The light palette, whatever the visitor's theme: the picture is for other people's screens.
const PAPER = "#faf7f1";
const CARD = "#f0ebe0";
const INK = "#1e1b17";
const SOFT = "#5d574c";
const YOU = "#b86e00";
const MODEL = "#53379f";

const SIZE = { width: 1200, height: 630 };
const MARGIN = 56;
const WIDTH = SIZE.width - 2 * MARGIN;
// Between the site's name and the source.
const BODY = { top: 128, height: 436 };
const MATCH_WIDTH = 540;
const CARDS = { left: 636, width: 508, gap: 14, padding: 18 };
// Where there are few words.
const ENLARGED = 1.2;

// Shape repeats what colour says. Each is 20 pixels wide, around its centre.
const SHAPES = {
  you: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0",
  model: "M0 -11l11 11l-11 11l-11 -11z",
  friend: "M-8 -8h16v16h-16z",
  guest: "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0M-7 0a7 7 0 1 1 14 0a7 7 0 1 1 -14 0",
};

/** @param {View} view */
export async function savePicture(view) {
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas", SIZE));
  draw(/** @type {Pen} */ (canvas.getContext("2d")), view, await loadLogo());

  const blob = await new Promise((done) => canvas.toBlob(done, "image/png"));
  const download = `${view.field.quiz.slug}-result.png`;
  h("a", { href: URL.createObjectURL(blob), download }).click();

  // Chat apps and sandboxed frames ignore downloads, but let a picture on the page be saved.
  const image = h("img", { src: canvas.toDataURL(), ...SIZE, alt: headline(view).join("") });
  fillOrHide("shared", _("If no download began, press and hold the picture to save it."), image);
}

/** Null if the site has none, or its host will not let a sandboxed frame read it. */
async function loadLogo() {
  const src = document.querySelector(".brand img")?.getAttribute("src");
  if (!src) return null;
  const logo = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  return logo.decode().then(
    () => logo,
    () => null,
  );
}

const accent = () => getComputedStyle(document.body).getPropertyValue("--accent") || YOU;

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {HTMLImageElement | null} logo
 */
function draw(pen, view, logo) {
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, SIZE.width, SIZE.height);
  drawHead(pen, view.field.quiz.title, logo);

  const words = pictureWords(view);
  const width = words.cards.length ? MATCH_WIDTH : WIDTH;
  drawColumn(pen, matchOf(words), { left: MARGIN, width, ...BODY }, ENLARGED);
  drawCards(pen, words.cards);

  const source = [{ text: words.source, size: 19, colour: SOFT }];
  drawColumn(pen, source, { left: MARGIN, top: 578, width: WIDTH, height: 30 });
}

/**
 * @param {Pen} pen
 * @param {string} title the quiz's
 * @param {HTMLImageElement | null} logo
 */
function drawHead(pen, title, logo) {
  pen.fillStyle = accent();
  pen.fillRect(0, 0, SIZE.width, 14);

  let left = MARGIN;
  if (logo) {
    pen.drawImage(logo, left, 70 - logo.height / 2);
    left += logo.width + 18;
  }
  const names = [
    { text: SITE, size: 28, colour: INK, serif: true, bold: true },
    { text: title, size: 22, colour: SOFT },
  ];
  drawColumn(pen, names, { left, top: 38, width: MARGIN + WIDTH - left, height: 66 });
}

/**
 * @param {PictureWords} words
 * @returns {Paragraph[]}
 */
function matchOf({ opening, names, score, notes, company, caveat }) {
  return [
    { text: opening, size: 38, colour: INK, serif: true },
    { text: names, size: 62, colour: MODEL, serif: true, bold: true },
    { text: score, size: 46, colour: INK, serif: true, bold: true, above: 6 },
    { text: notes, size: 22, colour: INK, above: 14 },
    ...company.map((row) => paragraphOf(row, 14)),
    { text: caveat, size: 19, colour: SOFT, above: 14 },
  ];
}

/**
 * @param {Row} row
 * @param {number} above
 * @returns {Paragraph}
 */
function paragraphOf({ mark, name, words }, above) {
  const colour = { you: accent(), model: MODEL, friend: INK, guest: INK }[mark];
  return {
    text: words,
    size: 22,
    colour: INK,
    above,
    label: { name, colour, shape: SHAPES[mark] },
  };
}

/**
 * @param {Pen} pen
 * @param {PictureWords["cards"]} cards
 */
function drawCards(pen, cards) {
  const { left, width, gap, padding } = CARDS;
  const height = (BODY.height - gap) / 2;
  for (const [i, { title, topic, rows }] of cards.entries()) {
    const top = BODY.top + i * (height + gap);
    pen.fillStyle = CARD;
    pen.fillRect(left, top, width, height);

    const paragraphs = [
      { text: title.toLocaleUpperCase(), size: 16, colour: SOFT, bold: true },
      { text: topic, size: 26, colour: INK, serif: true, bold: true, above: 4 },
      ...rows.map((row) => paragraphOf(row, 6)),
    ];
    const inside = {
      left: left + padding,
      top: top + padding,
      width: width - 2 * padding,
      height: height - 2 * padding,
    };
    drawColumn(pen, paragraphs, inside, ENLARGED);
  }
}
