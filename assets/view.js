// Where the board's squares are on the screen.

import { cells, colsLabels, grid, rowsLabels, scroller, zoomButton } from "./board.js";
import { isSame, within } from "./position.js";

/** @import { Square } from "./position.js" */

/** A square counts as in view if at least this part of its side is. */
const LEAST_IN_VIEW = 0.25;
/** The smallest target that WCAG allows. The squares of a zoomed board are larger. */
const FINGER_PIXELS = 24;

export const fitsAFinger = () => sideOfASquare() * (visualViewport?.scale ?? 1) >= FINGER_PIXELS;

/**
 * @param {MouseEvent} event
 * @returns {Square} which may be off the board
 */
export function squareUnder({ clientX, clientY }) {
  const [row, col] = inSquares(clientX, clientY);
  return [Math.floor(row), Math.floor(col)];
}

/**
 * On a large board a piece is wider than its square, and all of it can be grabbed. Where two
 * pieces overlap, the nearer one is meant.
 * @param {MouseEvent} event
 * @returns {Square | undefined} the piece's own square
 */
export function pieceUnder({ clientX, clientY }) {
  /** @type {Square[]} */
  const pieces = [];
  for (const element of document.elementsFromPoint(clientX, clientY)) {
    const cell = element.closest("#squares :is(.start, .target)");
    if (cell instanceof HTMLElement) pieces.push([Number(cell.dataset.row), Number(cell.dataset.col)]);
  }
  const [down, right] = inSquares(clientX, clientY);
  /** @param {Square} square */
  const fromMiddle = ([row, col]) => Math.hypot(row + 0.5 - down, col + 0.5 - right);
  return pieces.sort((one, other) => fromMiddle(one) - fromMiddle(other))[0];
}

/** @param {Square} square */
export const isInView = (square) => isSame(square, nearestInView(square));

/**
 * A zoomed board goes on behind its labels and past the edges of its frame.
 * @param {Square} square which may be off the board
 * @returns {Square}
 */
export function nearestInView([row, col]) {
  const frame = scroller.getBoundingClientRect();
  const [top, left] = inSquares(
    rowsLabels.getBoundingClientRect().right,
    Math.max(colsLabels.getBoundingClientRect().bottom, 0),
  );
  const [bottom, right] = inSquares(
    frame.left + scroller.clientWidth,
    Math.min(frame.top + scroller.clientHeight, innerHeight),
  );
  /** @type {(index: number, from: number, to: number, length: number) => number} */
  const nearest = (index, from, to, length) => {
    const inFrame = within(index, Math.floor(from + LEAST_IN_VIEW), Math.floor(to - LEAST_IN_VIEW));
    return within(inFrame, 0, length - 1);
  };
  return [nearest(row, top, bottom, cells.length), nearest(col, left, right, cells[0].length)];
}

/** @param {Square} square */
export function zoomInOn(square) {
  Object.assign(zoomButton, { hidden: false, ariaPressed: "true" });
  centreOn(square);
}

/**
 * It scrolls only the board's frame, so that nothing else on the page moves.
 * @param {Square} square
 */
export function centreOn([row, col]) {
  const frame = scroller.getBoundingClientRect();
  const box = cells[row][col].getBoundingClientRect();
  scroller.scrollLeft += box.left - frame.left - (frame.width - box.width) / 2;
  scroller.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
}

/**
 * How many squares a point of the screen is below the board's corner, and to the right of it.
 * @param {number} x
 * @param {number} y
 */
function inSquares(x, y) {
  const { top, left } = grid.getBoundingClientRect();
  return [(y - top) / sideOfASquare(), (x - left) / sideOfASquare()];
}

const sideOfASquare = () => grid.getBoundingClientRect().height / cells.length;
