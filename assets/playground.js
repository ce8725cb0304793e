// Turns clicks and keys into positions, and asks the service about each.

import { draw, find, focus, grid, squareAt } from "./board.js";
import { fromFragment, isSide, keyOf, opening, resized, toFragment, toRequest } from "./position.js";

/** @import { Answer } from "./board.js" */
/** @import { Square } from "./position.js" */

const [rows, cols, layer] = ["#rows", "#cols", "#layer"].map((id) => find(id, HTMLInputElement));
const play = find("#play", HTMLButtonElement);

let position = opening();
/** @type {Answer | undefined} */
let answer;
let asking = new AbortController();
let replayTimer = 0;
/** What dragging does to each square that it enters. @type {((square: Square) => void) | undefined} */
let stroke;

/** Always as text, never as markup. @param {string} id @param {string} text */
function say(id, text) {
  find(`#${id}`, HTMLElement).textContent = text;
}

/** @param {number} moves */
const inWords = (moves) => `${moves} ${moves === 1 ? "move" : "moves"}`;

/** @param {string} route @param {object} request @param {AbortSignal} signal */
async function ask(route, request, signal) {
  const url = new URL(`v1/knight/${route}`, location.href);
  const body = JSON.stringify(request);
  say(`${route}-curl`, `curl '${url.href.replaceAll("'", "%27")}' \\\n  -d '${body}'`);
  let text = "";
  try {
    const reply = await fetch(url, { method: "POST", body, signal });
    text = await reply.text();
    return JSON.parse(text);
  } catch {
    return { detail: "The service didn't answer. Change something to try again." };
  } finally {
    if (!signal.aborted) say(`${route}-reply`, text);
  }
}

async function update(notice = "") {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const request = toRequest(position);
  [rows.value, cols.value] = [`${position.rows}`, `${position.cols}`];
  stopReplay();
  showLayer();
  const [route, map] = await Promise.all([
    ask("path", { ...request, target: position.target }, signal),
    ask("map", request, signal),
  ]);
  if (signal.aborted) return;

  /** @type {number[][] | undefined} */
  const distances = route.path && map.distances;
  answer = distances && { distances, furthest: Math.max(...distances.flat()), path: route.path };
  layer.max = `${answer?.furthest ?? 0}`;
  layer.value = layer.max;
  showLayer();
  say("distance", !answer ? "No answer" : route.distance < 0 ? "Unreachable" : inWords(route.distance));
  say("journey", `from [${position.start.join(", ")}] to [${position.target.join(", ")}], as [row, column]`);
  say("notice", route.detail ?? map.detail ?? notice);
  if (!stroke) remember();
}

/** Not during a drag: browsers limit how often the address may change. */
function remember() {
  history.replaceState(null, "", toFragment(position));
}

function load() {
  const shared = fromFragment(location.hash);
  position = shared ?? opening();
  update(shared || !location.hash ? "" : "This link is damaged, so here is the opening position.");
}

function showLayer() {
  draw(position, answer, layer.valueAsNumber);
  say("layer-text", `within ${inWords(layer.valueAsNumber)}`);
}

function stopReplay() {
  clearInterval(replayTimer);
  replayTimer = 0;
  play.textContent = "Replay";
}

function startReplay() {
  layer.value = "0";
  play.textContent = "Stop";
  showLayer();
  replayTimer = setInterval(() => {
    layer.stepUp();
    showLayer();
    if (layer.value === layer.max) stopReplay();
  }, Math.min(500, 6000 / Number(layer.max)));
}

/** A stroke that begins on a blocked square unblocks. @param {string} tool @param {Square} first @returns {(square: Square) => void} */
function strokeOf(tool, first) {
  const blocks = !position.blocked.has(keyOf(first));
  let last = NaN;
  return (square) => {
    if (keyOf(square) === last) return;
    last = keyOf(square);
    if (tool === "start" || tool === "target") position[tool] = square;
    else if (blocks) position.blocked.add(last);
    else position.blocked.delete(last);
    update();
  };
}

const chosenTool = () => find("[name=tool]:checked", HTMLInputElement).value;

grid.addEventListener("pointerdown", (event) => {
  const square = squareAt(event.target);
  if (!square || event.button !== 0) return;
  const ends = /** @type {const} */ (["start", "target"]);
  const grabbed = ends.find((end) => keyOf(position[end]) === keyOf(square));
  const tool = chosenTool();
  stroke = strokeOf(tool === "block" ? (grabbed ?? tool) : tool, square);
  // A finger may be about to scroll a large board, so it places a piece only when it lifts.
  if (event.pointerType !== "touch" || tool === "block") stroke(square);
  focus(square);
});
for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
  addEventListener(type, (event) => {
    if (!stroke) return;
    const square = squareAt(document.elementFromPoint(event.clientX, event.clientY));
    const mayScroll = type === "pointermove" && event.pointerType === "touch" && chosenTool() !== "block";
    if (square && type !== "pointercancel" && !mayScroll) stroke(square);
    if (type === "pointermove") return;
    stroke = undefined;
    remember();
  });
}

grid.addEventListener("keydown", (event) => {
  const square = squareAt(event.target);
  if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const tools = { " ": chosenTool(), enter: chosenTool(), b: "block", s: "start", t: "target" };
  const tool = new Map(Object.entries(tools)).get(event.key.toLowerCase());
  if (step) focus([square[0] + step[0], square[1] + step[1]]);
  else if (tool) strokeOf(tool, square)(square);
  else return;
  event.preventDefault();
});

for (const input of [rows, cols]) {
  input.addEventListener("change", () => {
    const fits = isSide(input.valueAsNumber);
    if (fits) position = resized(position, rows.valueAsNumber, cols.valueAsNumber);
    update(fits ? "" : "Rows and columns are whole numbers from 1 to 64.");
  });
}
find("#clear", HTMLButtonElement).addEventListener("click", () => {
  position.blocked.clear();
  update();
});
layer.addEventListener("input", () => {
  stopReplay();
  showLayer();
});
play.addEventListener("click", () => (replayTimer ? stopReplay() : startReplay()));
addEventListener("hashchange", load);
load();
