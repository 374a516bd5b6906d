// Follows one shared map, and sends a guest's moves. The server draws the picture. Other people's words reach the page
// only as textContent.
import { byId, fit, inPicture, place, setPicture } from "./view.js";

/** @typedef {import("./view.js").Box} Box */
/**
 * @typedef {object} Token
 * @property {string} name
 * @property {string} cell
 * @property {string} condition Its health and conditions, each after a comma.
 * @property {string} player
 * @property {Box} box Where it is drawn.
 * @property {Box} corner Its top-left cell.
 */
/**
 * @typedef {object} State
 * @property {string} mark
 * @property {string} name
 * @property {string} summary
 * @property {string} file
 * @property {string} type of the picture
 * @property {number[]} size
 * @property {number[]} margin
 * @property {Box} focus
 * @property {boolean} isSquare
 * @property {boolean} hasGuests
 * @property {Token[]} tokens
 * @property {{name: string, isUp: boolean}[]} turns
 * @property {number} round
 * @property {{cell: string, text: string}[]} labels
 */

// The server answers within 20 s, even if nothing has changed.
const PATIENCE_MS = 30000;
const RETRY_MS = 2000;
const REMARK_MS = 6000;

const key = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
/** @type {State | undefined} */
let state;
let isDragging = false;
let remarkTimer = 0;
let request = new AbortController();

/**
 * @param {string} text
 * @param {number} [durationMs] Without one it stays.
 */
function remark(text, durationMs) {
  clearTimeout(remarkTimer);
  byId("status").textContent = text;
  if (durationMs) remarkTimer = setTimeout(remark, durationMs, "");
}

// A personal link ends in "#NICK.PROOF", which a browser keeps out of requests and so out of logs.
function getNick() {
  try {
    return decodeURIComponent(location.hash.slice(1, Math.max(location.hash.lastIndexOf("."), 1)));
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {import("./view.js").Point} point
 */
async function sendMove(name, { x, y }) {
  const query = new URLSearchParams({ token: name, x: x.toFixed(1), y: y.toFixed(1) });
  try {
    const reply = await fetch(`${key}.move?${query}`, { method: "POST", headers: { "Tilemap-Pass": location.hash.slice(1) } });
    if (!reply.ok) remark(await reply.text() || "The move was not answered.", REMARK_MS);
  } catch {
    remark("The move was not sent, because the connection is lost.", REMARK_MS);
  }
}

/**
 * @param {PointerEvent} press
 * @param {HTMLElement} handle
 * @param {Token} token
 */
function drag(press, handle, token) {
  const start = inPicture(press);
  const [left, top, width, height] = token.corner;
  const shift = { x: 0, y: 0 };
  isDragging = true;
  press.stopPropagation();
  handle.setPointerCapture(press.pointerId);
  handle.classList.add("held");
  handle.style.background = `url("${byId("picture").getAttribute("src")}") ${-token.box[0]}px ${-token.box[1]}px`;
  handle.onpointermove = (event) => {
    shift.x = inPicture(event).x - start.x;
    shift.y = inPicture(event).y - start.y;
    handle.style.transform = `translate(${shift.x}px, ${shift.y}px)`;
    byId("target").hidden = !(state && state.isSquare);
    place(byId("target"), [left + Math.round(shift.x / width) * width, top + Math.round(shift.y / height) * height, width, height]);
  };
  handle.onpointerup = handle.onpointercancel = (event) => {
    if (event.type === "pointerup" && (Math.abs(shift.x) > width / 2 || Math.abs(shift.y) > height / 2)) {
      sendMove(token.name, { x: left + width / 2 + shift.x, y: top + height / 2 + shift.y });
    }
    isDragging = false;
    byId("target").hidden = true;
    showHandles();
  };
}

function showHandles() {
  if (!state || isDragging) return;
  const nick = getNick();
  const own = (state.hasGuests && nick ? state.tokens : []).filter((token) => token.player.toLowerCase() === nick.toLowerCase());
  byId("handles").replaceChildren(...own.map((token) => {
    const handle = Object.assign(document.createElement("div"), { className: "handle", title: token.name });
    place(handle, token.box);
    handle.onpointerdown = (event) => drag(event, handle, token);
    return handle;
  }));
  byId("hint").hidden = !state.hasGuests;
  byId("hint").textContent = !nick ? "To move your token here, type !join in the channel."
    : own.length === 0 ? `You have no token yet, ${nick}. Type !token NAME CELL in the channel.`
      : `Drag ${own.map((token) => token.name).join(" or ")} to move.`;
}

/** @param {string} text */
const makeItem = (text) => Object.assign(document.createElement("li"), { textContent: text, dir: "auto" });

/** @param {State} shown */
const listThings = (shown) => [
  ...shown.tokens.map((token) => `${token.name} at ${token.cell}${token.condition}`),
  ...shown.labels.map((label) => `${label.cell}: ${label.text}`),
];

/** @param {State} shown */
function showTurns(shown) {
  byId("fight").hidden = shown.turns.length === 0;
  byId("round").textContent = `Round ${shown.round}`;
  byId("turns").replaceChildren(...shown.turns.map((turn) => {
    const item = makeItem(turn.name);
    if (turn.isUp) item.setAttribute("aria-current", "true");
    return item;
  }));
  for (const item of byId("turns").querySelectorAll("[aria-current]")) item.scrollIntoView({ block: "nearest", inline: "center" });
}

/** @param {State} next */
async function show(next) {
  const url = `${key}.${next.mark}.${next.type}`;
  const picture = Object.assign(new Image(), { id: "picture", src: url, alt: next.summary, draggable: false });
  await new Promise((resolve, reject) => Object.assign(picture, { onload: resolve, onerror: reject }));
  byId("picture").replaceWith(picture);
  document.title = byId("name").textContent = next.name;
  Object.assign(byId("save"), { href: url, download: next.file });
  byId("summary").textContent = next.summary;
  const things = listThings(next);
  const known = state ? listThings(state) : things;
  byId("things").replaceChildren(...things.map(makeItem));
  byId("news").textContent = things.filter((thing) => !known.includes(thing)).join(". ");
  state = next;
  showTurns(next);
  showHandles();
  setPicture(url, next);
}

async function follow() {
  // The server stops with its last map, so the news of the end must outlast the lost connection.
  for (let isLost = false, isGone = false; ;) {
    request = new AbortController();
    const timer = setTimeout(() => request.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(`${key}.json?have=${state && !isLost ? state.mark : ""}`, { signal: request.signal });
      isGone = reply.status === 404 || (isGone && !reply.ok);
      if (!reply.ok) throw new Error(reply.statusText);
      if (reply.status === 200) await show(await reply.json());
      if (isLost) remark("");
      isLost = false;
    } catch {
      isLost = true;
      remark(isGone ? "This map is no longer shared." : "The connection is lost. Trying again…");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    clearTimeout(timer);
  }
}

byId("fit").onclick = fit;
addEventListener("hashchange", showHandles);
addEventListener("offline", () => request.abort());
follow();
