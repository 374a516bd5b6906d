// Pans and zooms the picture by finger, mouse and keys, and keeps its rulers at the edges.

/** @typedef {[number, number, number, number]} Box Left, top, width and height, in the picture's pixels. */
/** @typedef {{x: number, y: number}} Point */

const MOST_ZOOM = 6;
const MOST_FITTED_ZOOM = 2.5;
const PADDING_PX = 28;
const KEY_STEP_PX = 64;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function place(element, [left, top, width, height]) {
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}

const stage = byId("stage");
const view = { x: 0, y: 0, zoom: 1, isFitted: true };
const picture = { size: [1, 1], margin: [0, 0], focus: [0, 0, 1, 1] };
/** @type {Map<number, Point>} */
const fingers = new Map();

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function show() {
  const [width, height] = picture.size;
  const [left, top] = picture.margin;
  const { zoom } = view;
  view.x = clamp(view.x, stage.clientWidth / 2 - width * zoom, stage.clientWidth / 2);
  view.y = clamp(view.y, stage.clientHeight / 2 - height * zoom, stage.clientHeight / 2);
  /** @type {(id: string, x: number, y: number) => void} */
  const move = (id, x, y) => {
    byId(id).style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  };
  move("sheet", view.x, view.y);
  move("columns", view.x, Math.max(view.y, 0));
  move("rows", Math.max(view.x, 0), view.y);
  place(byId("columns"), [0, 0, width, top]);
  place(byId("rows"), [0, 0, left, height]);
  stage.style.setProperty("--zoom", String(zoom));
  stage.classList.toggle("enlarged", zoom * devicePixelRatio >= 1.4);
}

export function fit() {
  const [left, top, width, height] = picture.focus;
  const [rowsPx, columnsPx] = picture.margin;
  const across = (stage.clientWidth - PADDING_PX) / (width + rowsPx);
  const zoom = Math.min(across, (stage.clientHeight - PADDING_PX) / (height + columnsPx), MOST_FITTED_ZOOM);
  view.zoom = Math.max(zoom, 0.01);
  view.x = stage.clientWidth / 2 - (left + (width - rowsPx) / 2) * view.zoom;
  view.y = stage.clientHeight / 2 - (top + (height - columnsPx) / 2) * view.zoom;
  view.isFitted = true;
  show();
}

/**
 * Takes a new picture. The view stays where the user has put it, unless the picture has another size.
 * @param {string} url
 * @param {{size: number[], margin: number[], focus: number[]}} shape
 */
export function setPicture(url, { size, margin, focus }) {
  const isOther = String(size) !== String(picture.size);
  Object.assign(picture, { size, margin, focus });
  for (const id of ["columns", "rows"]) byId(id).style.backgroundImage = `url("${url}")`;
  if (isOther || view.isFitted) fit();
}

/** @param {MouseEvent} event */
function onStage(event) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {MouseEvent} event */
export function inPicture(event) {
  const { x, y } = onStage(event);
  return { x: (x - view.x) / view.zoom, y: (y - view.y) / view.zoom };
}

/**
 * Zooms by a factor, and brings what was at one point of the stage to another.
 * @param {Point} from
 * @param {Point} to
 * @param {number} factor
 */
function carry(from, to, factor) {
  const whole = Math.min(stage.clientWidth / picture.size[0], stage.clientHeight / picture.size[1]);
  const zoom = clamp(view.zoom * factor, Math.min(whole / 2, 1), MOST_ZOOM);
  view.x = to.x - (from.x - view.x) * zoom / view.zoom;
  view.y = to.y - (from.y - view.y) * zoom / view.zoom;
  view.zoom = zoom;
  view.isFitted = false;
  show();
}

function measureFingers() {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

stage.addEventListener("pointerdown", (event) => {
  stage.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, onStage(event));
});

stage.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = measureFingers();
  fingers.set(event.pointerId, onStage(event));
  const after = measureFingers();
  carry(before, after, after.spread / before.spread);
});

stage.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  carry(onStage(event), onStage(event), 2 ** (-clamp(event.deltaY, -120, 120) / (event.ctrlKey ? 100 : 400)));
}, { passive: false });

stage.addEventListener("keydown", (event) => {
  /** @type {Record<string, number[]>} */
  const steps = {
    ArrowLeft: [1, 0, 1], ArrowRight: [-1, 0, 1], ArrowUp: [0, 1, 1], ArrowDown: [0, -1, 1],
    "+": [0, 0, 1.5], "=": [0, 0, 1.5], "-": [0, 0, 1 / 1.5],
  };
  if (!(event.key in steps) || event.ctrlKey || event.metaKey || event.altKey) return;
  const [dx, dy, factor] = steps[event.key];
  const middle = { x: stage.clientWidth / 2, y: stage.clientHeight / 2 };
  carry(middle, { x: middle.x + dx * KEY_STEP_PX, y: middle.y + dy * KEY_STEP_PX }, factor);
});

new ResizeObserver(() => (view.isFitted ? fit() : show())).observe(stage);
