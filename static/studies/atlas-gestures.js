// Dragging, pinching, the wheel and taps on the atlas. The library's own handlers know no touch,
// take every turn of the wheel from the page, and pick dimmed points.

/** In pixels from the map's top left corner. @typedef {{ x: number, y: number }} Place */
/**
 * @typedef {object} Moves
 * @property {(from: Place, to: Place, factor: number) => void} move
 *   zooms, and brings what is at one place to the other
 * @property {(at: Place, reach: number) => void} pick
 * @property {(at: Place, reach: number) => void} hover
 */

const TAP_PIXELS = 6;
const FINGER_PIXELS = 22;
const MOUSE_PIXELS = 10;
const WHEEL_PIXELS = 100;

/** @param {Place} a @param {Place} b */
const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Map<number, Place>} pointers */
function grip(pointers) {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: between(a, b) };
}

/** @param {HTMLElement} surface @param {Moves} moves */
export function listen(surface, { move, pick, hover }) {
  /** @type {Map<number, Place>} */
  const pointers = new Map();
  /** Where a press began, for as long as it can still be a tap. @type {Place | undefined} */
  let pressed;

  /** @param {MouseEvent} event */
  function place({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    pressed = pointers.size === 1 ? place(event) : undefined;
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return hover(place(event), MOUSE_PIXELS);
    if (pressed && between(pressed, place(event)) < TAP_PIXELS) return;
    pressed = undefined;
    const before = grip(pointers);
    pointers.set(event.pointerId, place(event));
    const after = grip(pointers);
    move(before, after, before.span && after.span ? after.span / before.span : 1);
  });
  surface.addEventListener("pointerup", (event) => {
    const wasDown = pointers.delete(event.pointerId);
    const reach = event.pointerType === "mouse" ? MOUSE_PIXELS : FINGER_PIXELS;
    if (wasDown && pressed) pick(pressed, reach);
  });
  surface.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  // A pinch on a trackpad also comes as the wheel with Ctrl.
  surface.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const turn = Math.min(Math.max(event.deltaY / WHEEL_PIXELS, -1), 1);
      move(place(event), place(event), 2 ** -turn);
    },
    { passive: false },
  );
}
