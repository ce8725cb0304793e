// Keeps what is shown true of the position on the board, whatever the service does.

import { nameOfPiece } from "./leaps.js";
import { Message } from "./messages.js";
import { find, say } from "./page.js";
import { keyOf, toRequest } from "./position.js";
import { inWords, showAll } from "./replay.js";
import { Failure, ask } from "./service.js";

/** @import { Answer } from "./draw.js" */
/** @import { Position } from "./position.js" */

/** An old answer is dimmed at once, and taken away after this long. */
const SLOW_MS = 1500;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;

const main = find("main", HTMLElement);
const trouble = new Message("trouble");

/** @type {Position} */
let position;
/** @type {Answer | undefined} */
let answer;
let asking = new AbortController();
/** It runs until the service counts as slow, or until the next try. */
let timer = 0;

/** @param {Position} next */
export function show(next) {
  const isSameSize = next.rows === position?.rows && next.cols === position?.cols;
  // The old numbers stay for a moment, so that the board doesn't flicker during a drag.
  answer = isSameSize && answer ? { ...answer, path: [] } : undefined;
  position = next;
  main.ariaBusy = "true";
  say("journey", "Asking the service…");
  showAll(position, answer);
  update(FIRST_RETRY_MS);
}

/** @param {number} retryMs the pause before the next try, if this one fails */
async function update(retryMs) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  clearTimeout(timer);
  timer = setTimeout(fail, SLOW_MS, "No answer yet", "The service is slow to answer.");
  try {
    const request = toRequest(position);
    const [{ distance, path }, { distances }] = await Promise.all([
      ask("path", { ...request, target: position.target }, "path", signal),
      ask("map", request, "distances", signal),
    ]);
    if (signal.aborted) return;
    trouble.clear();
    const furthest = Math.max(...distances.flat());
    settle({ distances, furthest, path }, distance < 0 ? "Unreachable" : inWords(distance));
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    if (signal.aborted) return;
    if (!failure.mayPass) return fail("No answer", failure.message);
    fail("No answer", `${failure.message} Trying again…`);
    timer = setTimeout(update, retryMs, Math.min(2 * retryMs, LONGEST_RETRY_MS));
  }
}

/**
 * @param {string} headline
 * @param {string} reason
 */
function fail(headline, reason) {
  trouble.show(reason);
  settle(undefined, headline);
}

/**
 * @param {Answer | undefined} found
 * @param {string} headline
 */
function settle(found, headline) {
  clearTimeout(timer);
  answer = found;
  main.ariaBusy = "false";
  showAll(position, answer);
  const { start, target, blocked, leaps } = position;
  const isTargetToBlame = answer?.path.length === 0 && blocked.has(keyOf(target));
  const remark = isTargetToBlame ? "which is blocked" : "as [row, column]";
  say("distance", headline);
  say("journey", `${nameOfPiece(leaps)}, from [${start.join(", ")}] to [${target.join(", ")}], ${remark}`);
}

find("#retry", HTMLButtonElement).addEventListener("click", () => {
  trouble.clear();
  show(position);
});
