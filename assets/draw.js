// Draws a position and its answer on the board.

import { cells, fitTo, grid } from "./board.js";
import { paintHeat } from "./heat.js";
import { isKnight, nameOfPiece } from "./leaps.js";
import { find } from "./page.js";
import { isSame, keyOf, squaresOf } from "./position.js";

/** @import { Position, Square } from "./position.js" */
/** @typedef {{distances: number[][], furthest: number, path: Square[]}} Answer */
/** @typedef {{label: string, classes: string, text: string}} Look */

const UNREACHABLE = -1;
/** @type {Look} */
const BARE = { label: "", classes: "", text: "" };

/** @type {Map<number, Look>} what each square shows */
const shown = new Map();

/**
 * Shows the search as it stood after `layer` moves.
 * @param {Position} position
 * @param {Answer | undefined} answer
 * @param {number} layer
 */
export function draw(position, answer, layer) {
  if (fitTo(position)) shown.clear();
  const table = find(".table", HTMLElement);
  table.classList.toggle("other-piece", !isKnight(position.leaps));
  table.style.setProperty("--letter", `"${nameOfPiece(position.leaps)[0]}"`);
  const path = answer?.path.slice(0, layer + 1) ?? [];
  const onPath = new Set(path.map(keyOf));
  const furthest = answer?.furthest ?? 0;
  if (answer) setDigits(String(furthest).length);
  paintHeat(answer?.distances ?? [], layer, furthest);

  for (const square of squaresOf(position).flat()) {
    const [row, col] = square;
    const moves = answer?.distances[row]?.[col] ?? NaN;
    const isBlocked = position.blocked.has(keyOf(square));
    const isReached = moves >= 0 && moves <= layer;
    const isUnreachable = moves === UNREACHABLE && layer === furthest && !isBlocked;

    const states = [];
    if (isSame(square, position.start)) states.push("start");
    if (isSame(square, position.target)) states.push("target");
    if (isBlocked) states.push("blocked");
    if (isUnreachable) states.push("unreachable");
    if (onPath.has(keyOf(square))) states.push("on-path");

    const label = [`row ${row}, column ${col}`, ...states].join(", ");
    const classes = states.join(" ");
    if (isReached) {
      update(square, { label: `${label}, distance ${moves}`, classes: `${classes} reached`, text: `${moves}` });
    } else {
      update(square, { label, classes, text: isUnreachable ? "×" : "" });
    }
  }
  const points = path.map(([row, col]) => `${col},${row}`);
  find("#route polyline", SVGElement).setAttribute("points", points.join(" "));
}

/** @param {number} digits those of the longest number, which decides the size of them all */
function setDigits(digits) {
  if (grid.dataset.digits === `${digits}`) return;
  grid.dataset.digits = `${digits}`;
  hideUnreadableNumbers();
}

/** The style sheet shrinks them to nothing, but they would still have to be laid out. */
function hideUnreadableNumbers() {
  grid.classList.toggle("no-numbers", getComputedStyle(grid).fontSize === "0px");
}

new ResizeObserver(hideUnreadableNumbers).observe(grid);

/**
 * Touching an element is what costs, and a large board has thousands. So only what differs is set.
 * @param {Square} square
 * @param {Look} look
 */
function update(square, look) {
  const cell = cells[square[0]][square[1]];
  const before = shown.get(keyOf(square)) ?? BARE;
  shown.set(keyOf(square), look);
  if (look.label !== before.label) cell.ariaLabel = look.label;
  if (look.classes !== before.classes) cell.className = look.classes;
  if (look.text !== before.text) cell.children[0].childNodes[0].nodeValue = look.text;
}
