// The board's elements: its squares, their labels, and the cursor.

import { find } from "./page.js";
import { squaresOf, within } from "./position.js";

/** @import { Position, Square } from "./position.js" */

/** A board with a longer side than this has a Zoom button. */
const LONGEST_UNZOOMED = 12;

export const grid = find("#squares", HTMLElement);
export const scroller = find(".scroller", HTMLElement);
export const zoomButton = find("#zoom", HTMLButtonElement);
export const rowsLabels = find("#rows-labels", HTMLElement);
export const colsLabels = find("#cols-labels", HTMLElement);

/** @type {HTMLElement[][]} */
export let cells = [];
/** @type {Square} The keys act here, and the Tab key enters the board here. */
export let cursor = [0, 0];

/**
 * Makes the board's elements, unless it has that size already. Returns whether it did.
 * @param {Position} position
 */
export function fitTo(position) {
  const { rows, cols } = position;
  if (cells.length === rows && cells[0].length === cols) return false;
  const hadFocus = grid.contains(document.activeElement);
  cells = squaresOf(position).map((squares) => squares.map(makeCell));
  grid.replaceChildren(...cells.map((row) => make({ role: "row" }, ...row)));
  placeCursor(hadFocus ? cursor : position.start);
  if (hadFocus) moveCursor(cursor);

  const longest = Math.max(rows, cols);
  rowsLabels.replaceChildren(...makeLabels(rows, longest));
  colsLabels.replaceChildren(...makeLabels(cols, longest));
  scroller.style.setProperty("--rows", `${rows}`);
  scroller.style.setProperty("--cols", `${cols}`);
  zoomButton.hidden = longest <= LONGEST_UNZOOMED;
  find("#route", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
  find("#route path", SVGElement).setAttribute("d", linesBetweenSquares(position));
  return true;
}

/**
 * One path is far quicker to paint than a border on each square.
 * @param {Position} position
 */
function linesBetweenSquares({ rows, cols }) {
  const across = Array.from({ length: rows - 1 }, (_, row) => `M -0.5 ${row + 0.5} h ${cols}`);
  const down = Array.from({ length: cols - 1 }, (_, col) => `M ${col + 0.5} -0.5 v ${rows}`);
  return [...across, ...down].join(" ");
}

/**
 * Puts the cursor and the focus on the nearest square of the board.
 * @param {Square} square
 */
export function moveCursor(square) {
  const before = cellAtCursor();
  placeCursor(square);
  cellAtCursor().focus({ preventScroll: true });
  if (before !== cellAtCursor()) before.removeAttribute("tabindex");
}

export function revealCursor() {
  cellAtCursor().scrollIntoView({ block: "nearest", inline: "nearest" });
}

const cellAtCursor = () => cells[cursor[0]][cursor[1]];

/** @param {Square} square */
function placeCursor([row, col]) {
  cursor = [within(row, 0, cells.length - 1), within(col, 0, cells[0].length - 1)];
  cellAtCursor().tabIndex = 0;
}

/** @param {Square} square */
function makeCell([row, col]) {
  const number = document.createElement("span");
  number.append("");
  const cell = make({ role: "gridcell" }, number);
  Object.assign(cell.dataset, { row, col });
  return cell;
}

/**
 * @param {number} length
 * @param {number} longest the longer side of the board, which decides how many labels fit
 */
function makeLabels(length, longest) {
  const spacing = [
    { upTo: 16, every: 1 },
    { upTo: 32, every: 2 },
  ].find(({ upTo }) => longest <= upTo) ?? { every: 5 };
  return Array.from({ length }, (_, index) => make({ className: index % spacing.every ? "minor" : "" }, `${index}`));
}

/**
 * @param {object} properties
 * @param {(Element | string)[]} children
 */
function make(properties, ...children) {
  const element = Object.assign(document.createElement("div"), properties);
  element.append(...children);
  return element;
}
