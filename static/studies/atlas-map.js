// The atlas's drawing: regl-scatterplot on a canvas, under names that follow its camera.

import { listen } from "./atlas-gestures.js";

/** @typedef {import("./atlas-gestures.js").Place} Place */
/** @typedef {import("./atlas-layouts.js").Layout} Layout */
/** @typedef {import("./atlas-layouts.js").Atlas} Atlas */

const MOVE_MS = 700;
const DIMMED = 0.07;
// A row that is lower than this has no room for its name.
const NAME_PIXELS = 24;
const MAX_ZOOM = 256;
const TONES = ["--low", "--low", "--middle", "--high", "--high"];
const UNRATED = 2;

const allowed = (/** @type {number} */ scale) => Math.min(Math.max(scale, 1), MAX_ZOOM);

/** @param {string} src */
function loadScript(src) {
  return new Promise((onload, onerror) => {
    const script = Object.assign(document.createElement("script"), { src, onload, onerror });
    document.head.append(script);
  });
}

/** The library's build looks for its two dependencies among the globals. @param {DOMStringMap} urls */
async function loadLibrary({ regl = "", events = "", scatterplot = "" }) {
  const [{ default: createPubSub }] = await Promise.all([import(events), loadScript(regl)]);
  Object.assign(window, { createPubSub });
  await loadScript(scatterplot);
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
  /** 1 for each point that the filters let through. @type {Uint8Array} */
  lit = new Uint8Array();
  /** The layout's place in the middle of the map, and how many times it is enlarged. */
  camera = { x: 0, y: 0, scale: 1 };

  /** @param {HTMLElement} figure @param {(point: number) => void} onPick */
  static async open(figure, onPick) {
    const points = fetch(figure.dataset.points ?? "").then((response) => response.json());
    const [create, atlas] = await Promise.all([loadLibrary(figure.dataset), points]);
    return new AtlasMap(figure, create, atlas, onPick);
  }

  /**
   * @param {HTMLElement} figure @param {any} create @param {Atlas} atlas
   * @param {(point: number) => void} onPick
   */
  constructor(figure, create, atlas, onPick) {
    this.figure = figure;
    this.atlas = atlas;
    this.names = /** @type {HTMLElement} */ (figure.querySelector(".atlas-names"));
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
    listen(this.names, {
      move: (from, to, factor) => this.move(from, to, factor),
      pick: (at, reach) => {
        const point = this.nearest(at, reach);
        if (point !== undefined) onPick(point);
      },
      hover: (at, reach) =>
        this.names.classList.toggle("over", this.nearest(at, reach) !== undefined),
    });
    this.paint();
    this.fit();
    for (const query of ["(prefers-color-scheme: dark)", "(forced-colors: active)"])
      matchMedia(query).addEventListener("change", () => this.paint());
    new ResizeObserver(() => this.fit()).observe(this.names);
  }

  /** @param {Layout} layout @param {Uint8Array} lit */
  async draw(layout, lit) {
    const moves = Boolean(this.layout) && layout !== this.layout;
    const transition = moves && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (moves) this.zoom(0);
    this.layout = layout;
    this.lit = lit;
    const points = { x: layout.x, y: layout.y, z: this.tones, w: lit };
    await this.plot.draw(points, {
      transition,
      transitionDuration: MOVE_MS,
      zDataType: "categorical",
      wDataType: "categorical",
    });

    this.names.replaceChildren();
    for (const { text, kind } of layout.names) {
      const span = this.names.appendChild(document.createElement("span"));
      span.textContent = text;
      span.className = kind;
    }
    this.placeNames();
    this.trace(this.traced);
  }

  /** @param {number | undefined} point */
  trace(point) {
    this.traced = point;
    if (!this.layout) return;

    if (point === undefined) this.plot.deselect({ preventEvent: true });
    else this.plot.select([point], { preventEvent: true });
  }

  /** About the traced point, if there is one. A factor of 0 shows everything. @param {number} factor */
  zoom(factor) {
    const { layout, traced, camera } = this;
    const about =
      layout && traced !== undefined ? { x: layout.x[traced], y: layout.y[traced] } : camera;
    this.look(about.x, about.y, allowed(camera.scale * factor));
  }

  /** @param {Place} from @param {Place} to @param {number} factor */
  move(from, to, factor) {
    const { x, y, scale } = this.camera;
    const zoomed = allowed(scale * factor);
    const held = this.fromMiddle(from);
    const wanted = this.fromMiddle(to);
    this.look(
      x + held.x / scale - wanted.x / zoomed,
      y + held.y / scale - wanted.y / zoomed,
      zoomed,
    );
  }

  /** From -1 to 1, with y upwards. @param {Place} place */
  fromMiddle({ x, y }) {
    return { x: (2 * x) / this.names.clientWidth - 1, y: 1 - (2 * y) / this.names.clientHeight };
  }

  /**
   * The middle of the map stays within the layout, and the whole layout is never off centre.
   * @param {number} x @param {number} y @param {number} scale
   */
  look(x, y, scale) {
    const room = Math.min(scale - 1, 1);
    const within = (/** @type {number} */ value) => Math.min(Math.max(value, -room), room);
    this.camera = { x: within(x), y: within(y), scale };
    this.plot.zoomToLocation([this.camera.x * this.aspect, this.camera.y], 1 / scale);
    this.names.classList.toggle("zoomed", scale > 1);
    this.placeNames();
  }

  /** Where a place in the layout is on the map. @param {number} x @param {number} y @returns {Place} */
  onMap(x, y, width = this.names.clientWidth, height = this.names.clientHeight) {
    const { camera } = this;
    return {
      x: (width * (1 + camera.scale * (x - camera.x))) / 2,
      y: (height * (1 - camera.scale * (y - camera.y))) / 2,
    };
  }

  /** Of the points that are lit. @param {Place} at @param {number} reach in pixels */
  nearest(at, reach) {
    const {
      layout,
      lit,
      names: { clientWidth, clientHeight },
    } = this;
    let found;
    for (let point = 0; layout && point < lit.length; point++) {
      if (!lit[point]) continue;
      const { x, y } = this.onMap(layout.x[point], layout.y[point], clientWidth, clientHeight);
      const distance = Math.hypot(x - at.x, y - at.y);
      if (distance < reach) [found, reach] = [point, distance];
    }
    return found;
  }

  get aspect() {
    return this.names.clientWidth / this.names.clientHeight;
  }

  fit() {
    if (!this.aspect) return;
    this.plot.set({ aspectRatio: this.aspect });
    this.look(this.camera.x, this.camera.y, this.camera.scale);
  }

  paint() {
    const all = (/** @type {string} */ token) => TONES.map(() => colour(this.figure, token));
    const pointColor = TONES.map((token) => colour(this.figure, token));
    this.plot.set({ backgroundColor: colour(this.figure, "--card") });
    this.plot.set({
      pointColor,
      pointColorActive: all("--traced"),
      pointColorHover: all("--traced"),
    });
  }

  placeNames() {
    const { clientWidth, clientHeight } = this.names;
    const pixels = (this.camera.scale * clientHeight) / 2;
    this.names.querySelectorAll("span").forEach((span, index) => {
      const name = this.layout?.names[index];
      if (!name) return;
      const { x, y } = this.onMap(name.x, name.y, clientWidth, clientHeight);
      span.hidden = (name.height ?? Infinity) * pixels < NAME_PIXELS;
      span.style.top = `${y}px`;
      span.style.left = name.kind === "row" ? "0" : `${x}px`;
    });
  }
}
