// The atlas's drawing: regl-scatterplot on a canvas, under names that follow its camera.

/** @typedef {import("./atlas-layouts.js").Layout} Layout */
/** @typedef {import("./atlas-layouts.js").Atlas} Atlas */

const MOVE_MS = 700, DIMMED = 0.07, NAME_PIXELS = 24, MAX_ZOOM = 256;
const TONES = ["--low", "--low", "--middle", "--high", "--high"], UNRATED = 2;

/** The library's build looks for its two dependencies among the globals. @param {DOMStringMap} urls */
async function library({ regl = "", events = "", scatterplot = "" }) {
  /** @param {string} src */
  const run = (src) => new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  const [{ default: createPubSub }] = await Promise.all([import(events), run(regl)]);
  Object.assign(window, { createPubSub });
  await run(scatterplot);
  return /** @type {any} */ (window).createScatterplot.default;
}

/** As red, green, blue and alpha from 0 to 1. @param {HTMLElement} within @param {string} token */
function colour(within, token) {
  const probe = within.appendChild(document.createElement("i"));
  Object.assign(probe.style, { forcedColorAdjust: "none", color: `var(${token})` });
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return [...channels.slice(0, 3).map((channel) => Number(channel) / 255), 1];
}

export class AtlasMap {
  /** @type {Layout | undefined} */
  layout;
  /** @type {number | undefined} */
  traced;

  /** @param {HTMLElement} figure @param {(point: number) => void} onPick */
  static async open(figure, onPick) {
    const [create, atlas] = await Promise.all([library(figure.dataset), fetch(figure.dataset.points ?? "").then((found) => found.json())]);
    return new AtlasMap(figure, create, atlas, onPick);
  }

  /** @param {HTMLElement} figure @param {any} create @param {Atlas} atlas @param {(point: number) => void} onPick */
  constructor(figure, create, atlas, onPick) {
    this.figure = figure;
    this.atlas = atlas;
    this.names = /** @type {HTMLElement} */ (figure.querySelector(".names"));
    this.tones = atlas.level.map((level) => level ?? UNRATED);
    const crowded = atlas.level.length > 10_000;
    this.plot = create({
      canvas: figure.querySelector("canvas"),
      colorBy: "valueZ",
      opacityBy: "valueW",
      opacity: [DIMMED, crowded ? 0.5 : 0.8],
      pointSize: crowded ? 2 : 4,
      pointSizeSelected: 9,
      pointOutlineWidth: 3,
      performanceMode: crowded,
      deselectOnDblClick: false,
      deselectOnEscape: false,
      // The lasso would add a style element, which the CSP forbids.
      actionKeyMap: {},
    });
    this.plot.subscribe("select", (/** @type {{ points: number[] }} */ { points }) => onPick(points[0]));
    this.plot.subscribe("view", () => this.placeNames());
    this.paint();
    this.fit();
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"]) matchMedia(query).addEventListener("change", () => this.paint());
    new ResizeObserver(() => this.fit()).observe(this.names);
  }

  /** @param {Layout} layout @param {Uint8Array} lit 1 for each point that the filters let through */
  async draw(layout, lit) {
    const moves = Boolean(this.layout) && layout !== this.layout;
    const transition = moves && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (moves) this.zoom(0);
    this.layout = layout;
    const points = { x: layout.x, y: layout.y, z: this.tones, w: lit };
    await this.plot.draw(points, { transition, transitionDuration: MOVE_MS, zDataType: "categorical", wDataType: "categorical" });
    this.names.replaceChildren(...layout.names.map(({ text, kind }) => Object.assign(document.createElement("span"), { textContent: text, className: kind })));
    this.placeNames();
    this.trace(this.traced);
  }

  /** @param {number | undefined} point */
  trace(point) {
    this.traced = point;
    if (this.layout && point !== undefined) this.plot.select([point], { preventEvent: true });
  }

  /** About the traced point, if there is one. A factor of 0 shows everything. @param {number} factor */
  zoom(factor) {
    const scale = Math.min(Math.max(this.plot.get("cameraView")[0] * factor, 1), MAX_ZOOM), { layout, traced } = this;
    const about = layout && traced !== undefined ? [layout.x[traced] * this.aspect, layout.y[traced]] : this.plot.get("cameraTarget");
    this.plot.zoomToLocation(scale > 1 ? [about[0], about[1]] : [0, 0], 1 / scale);
  }

  get aspect() {
    return this.names.clientWidth / this.names.clientHeight;
  }

  fit() {
    if (this.aspect) this.plot.set({ aspectRatio: this.aspect });
    this.placeNames();
  }

  paint() {
    const all = (/** @type {string} */ token) => TONES.map(() => colour(this.figure, token));
    const pointColor = TONES.map((token) => colour(this.figure, token));
    this.plot.set({ backgroundColor: colour(this.figure, "--card") });
    this.plot.set({ pointColor, pointColorActive: all("--traced"), pointColorHover: all("--traced") });
  }

  placeNames() {
    const view = this.plot.get("cameraView"), pixels = (view[5] * this.names.clientHeight) / 2;
    this.names.querySelectorAll("span").forEach((span, index) => {
      const name = this.layout?.names[index];
      if (!name) return;
      span.hidden = (name.height ?? Infinity) * pixels < NAME_PIXELS;
      span.style.top = `${50 - 50 * (view[5] * name.y + view[13])}%`;
      span.style.left = name.kind === "row" ? "0" : `${50 + 50 * (view[0] * name.x + view[12] / this.aspect)}%`;
    });
  }
}
