// Shows a search up to a chosen layer, and plays its layers one after another.

import { draw } from "./draw.js";
import { find, say } from "./page.js";

/** @import { Answer } from "./draw.js" */
/** @import { Position } from "./position.js" */

const LONGEST_REPLAY_MS = 6000;
const LONGEST_LAYER_MS = 500;
const SHORTEST_FRAME_MS = 30;

const layer = find("#layer", HTMLInputElement);
const play = find("#play", HTMLButtonElement);

/** @type {{position: Position, answer: Answer | undefined}} */
let search;
let timer = 0;

/** @param {number} moves */
export const inWords = (moves) => `${moves} ${moves === 1 ? "move" : "moves"}`;

/**
 * @param {Position} position
 * @param {Answer | undefined} answer
 */
export function showAll(position, answer) {
  search = { position, answer };
  layer.max = `${answer?.furthest ?? 0}`;
  layer.value = layer.max;
  stop();
  showLayer();
}

function showLayer() {
  draw(search.position, search.answer, layer.valueAsNumber);
  say("layer-text", search.answer ? `within ${inWords(layer.valueAsNumber)}` : "");
}

function start() {
  const began = performance.now();
  const layerMs = Math.min(LONGEST_LAYER_MS, LONGEST_REPLAY_MS / Number(layer.max));
  // It goes by the clock, so that a slow device skips layers and doesn't fall behind.
  const advance = () => {
    layer.value = `${Math.floor((performance.now() - began) / layerMs)}`;
    showLayer();
    if (layer.value === layer.max) stop();
  };
  play.textContent = "Stop";
  timer = setInterval(advance, Math.max(layerMs, SHORTEST_FRAME_MS));
  advance();
}

function stop() {
  clearInterval(timer);
  timer = 0;
  play.textContent = "Replay";
}

play.addEventListener("click", () => (timer ? stop() : start()));
layer.addEventListener("input", () => {
  stop();
  showLayer();
});
