// What is on the board, and how a request writes it.

import { KNIGHT, isKnight } from "./leaps.js";

/** @import { Leap } from "./leaps.js" */
/** @typedef {[row: number, col: number]} Square */
/** @typedef {{rows: number, cols: number, start: Square, target: Square, blocked: Set<number>, leaps: Leap[]}} Position */

export const MAX_SIDE = 64;
/** With more blocked squares than this, a grid reads better than a list. */
const MAX_LISTED = 16;

/** A square's number in `blocked`, whatever the board's size. @param {Square} square */
export const keyOf = ([row, col]) => row * MAX_SIDE + col;

/** @param {Square} one @param {Square} other */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @param {Position} position @param {Square} square */
export const contains = ({ rows, cols }, [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

/** @param {number} index @param {number} first @param {number} last */
export const within = (index, first, last) => Math.max(first, Math.min(index, last));

/** @param {number} side */
export const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;

/** Row after row. @param {{rows: number, cols: number}} size @returns {Square[][]} */
export const squaresOf = ({ rows, cols }) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => [row, col]));

/** @returns {Position} */
export function opening() {
  /** @type {Square[]} */
  const blocked = [[2, 3], [3, 3], [3, 4], [4, 4], [5, 1], [1, 5]];
  return { rows: 8, cols: 8, start: [7, 0], target: [0, 7], blocked: new Set(blocked.map(keyOf)), leaps: KNIGHT };
}

/** @param {Position} position @param {number} rows @param {number} cols @returns {Position} */
export function resized({ start, target, blocked, leaps }, rows, cols) {
  /** @param {Square} square @returns {Square} */
  const inside = ([row, col]) => [Math.min(row, rows - 1), Math.min(col, cols - 1)];
  const kept = squaresOf({ rows, cols }).flat().map(keyOf).filter((key) => blocked.has(key));
  return { rows, cols, start: inside(start), target: inside(target), blocked: new Set(kept), leaps };
}

/** @param {Position} position @param {Square[]} squares @param {boolean} blocks @returns {Position} */
export function painted(position, squares, blocks) {
  const blocked = new Set(position.blocked);
  for (const key of squares.map(keyOf)) {
    if (blocks) blocked.add(key);
    else blocked.delete(key);
  }
  return { ...position, blocked };
}

/** The fields that `/map` takes; `/path` adds the target. @param {Position} position */
export function toRequest(position) {
  const { rows, cols, start, leaps } = position;
  const piece = isKnight(leaps) ? {} : { leaps };
  /** @param {Square} square */
  const isBlocked = (square) => position.blocked.has(keyOf(square));
  const squares = squaresOf(position);
  const blocked = squares.flat().filter(isBlocked);
  if (blocked.length <= MAX_LISTED) return { board: { rows, cols }, blocked, ...piece, start };
  const grid = squares.map((row) => row.map((square) => (isBlocked(square) ? "#" : ".")).join(""));
  return { board: { grid }, ...piece, start };
}
