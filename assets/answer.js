// Keeps what is shown true of the position on the board, whatever the service does.

import { draw } from "./board.js";
import { find, say } from "./page.js";
import { keyOf, toRequest } from "./position.js";
import { Failure, ask } from "./service.js";

/** @import { Answer } from "./board.js" */
/** @import { Position } from "./position.js" */

/** An old answer is dimmed at once, and taken away after this long. */
const SLOW_MS = 1500;
const LONGEST_RETRY_MS = 8000;

const layer = find("#layer", HTMLInputElement);
const [play, retry] = ["#play", "#retry"].map((id) => find(id, HTMLButtonElement));
const main = find("main", HTMLElement);

/** @type {Position} */
let position;
/** @type {Answer | undefined} */
let answer;
let asking = new AbortController();
let [waitTimer, replayTimer] = [0, 0];

/** @param {number} moves */
const inWords = (moves) => `${moves} ${moves === 1 ? "move" : "moves"}`;

/** @param {Position} next */
export function show(next) {
  const isSameBoard = next.rows === position?.rows && next.cols === position?.cols;
  [position, answer] = [next, isSameBoard && answer ? { ...answer, path: [] } : undefined];
  main.ariaBusy = "true";
  say("journey", "Asking the service…");
  stopReplay();
  showLayer();
  update(1000);
}

/** @param {number} retryMs */
async function update(retryMs) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  clearTimeout(waitTimer);
  waitTimer = setTimeout(() => settle(undefined, "No answer yet", "The service is slow to answer."), SLOW_MS);
  try {
    const request = toRequest(position);
    const [{ distance, path }, { distances }] = await Promise.all([
      ask("path", { ...request, target: position.target }, "path", signal),
      ask("map", request, "distances", signal),
    ]);
    if (signal.aborted) return;
    settle({ distances, furthest: Math.max(...distances.flat()), path }, distance < 0 ? "Unreachable" : inWords(distance));
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    if (signal.aborted) return;
    settle(undefined, "No answer", failure.message + (failure.mayPass ? " Trying again…" : ""));
    if (failure.mayPass) waitTimer = setTimeout(update, retryMs, Math.min(2 * retryMs, LONGEST_RETRY_MS));
  }
}

/** @param {Answer | undefined} found @param {string} headline */
function settle(found, headline, trouble = "") {
  clearTimeout(waitTimer);
  answer = found;
  main.ariaBusy = "false";
  layer.max = `${answer?.furthest ?? 0}`;
  layer.value = layer.max;
  stopReplay();
  showLayer();
  const { start, target, blocked } = position;
  const aside = answer?.path.length === 0 && blocked.has(keyOf(target)) ? "which is blocked" : "as [row, column]";
  say("distance", headline);
  say("journey", `from [${start.join(", ")}] to [${target.join(", ")}], ${aside}`);
  say("trouble", trouble);
}

function showLayer() {
  draw(position, answer, layer.valueAsNumber);
  say("layer-text", answer ? `within ${inWords(layer.valueAsNumber)}` : "");
}

function stopReplay() {
  clearInterval(replayTimer);
  replayTimer = 0;
  play.textContent = "Replay";
}

function startReplay() {
  const [began, layers] = [performance.now(), Number(layer.max)];
  const layerMs = Math.min(500, 6000 / layers);
  // By the clock, so that a slow device skips layers and doesn't fall behind.
  const advance = () => {
    layer.value = `${Math.floor((performance.now() - began) / layerMs)}`;
    showLayer();
    if (layer.value === layer.max) stopReplay();
  };
  play.textContent = "Stop";
  replayTimer = setInterval(advance, Math.max(layerMs, 30));
  advance();
}

retry.addEventListener("click", () => {
  say("trouble", "");
  show(position);
});
play.addEventListener("click", () => (replayTimer ? stopReplay() : startReplay()));
layer.addEventListener("input", () => {
  stopReplay();
  showLayer();
});
