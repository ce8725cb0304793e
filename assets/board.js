// Draws a position and its answer.

import { find } from "./page.js";
import { keyOf, squaresOf } from "./position.js";

/** @import { Position, Square } from "./position.js" */
/** @typedef {{distances: number[][], furthest: number, path: Square[]}} Answer */

export const grid = find("#squares", HTMLElement);
const board = find("#board", HTMLElement);
/** Each square's element, and what it shows. @type {{element: HTMLElement, shown: string}[][]} */
let cells = [];

/** @param {EventTarget | null} element @returns {Square | undefined} */
export function squareAt(element) {
  const cell = element instanceof Element ? element.closest("[role=gridcell]") : null;
  return cell instanceof HTMLElement ? [Number(cell.dataset.row), Number(cell.dataset.col)] : undefined;
}

/** It may be off the board. @param {MouseEvent} event @returns {Square} */
export function squareUnder({ clientX, clientY }) {
  const { top, left, height } = grid.getBoundingClientRect();
  const side = height / cells.length;
  return [Math.floor((clientY - top) / side), Math.floor((clientX - left) / side)];
}

/** The board is one stop for the Tab key, at the square last used. @param {Square} square @param {FocusOptions} [options] */
export function focus([row, col], options) {
  /** @template T @param {T[]} list @param {number} index */
  const nearest = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];
  const { element } = nearest(nearest(cells, row), col);
  const before = grid.querySelector("[tabindex]");
  element.tabIndex = 0;
  element.focus(options);
  if (before !== element) before?.removeAttribute("tabindex");
}

/** @param {object} properties @param {(Element | string)[]} children */
function make(properties, ...children) {
  const element = Object.assign(document.createElement("div"), properties);
  element.append(...children);
  return element;
}

/** @param {Position} position */
function build(position) {
  const { rows, cols, start } = position;
  cells = squaresOf(position).map((squares) =>
    squares.map(([row, col]) => {
      const element = make({ role: "gridcell" }, document.createElement("span"));
      Object.assign(element.dataset, { row, col });
      return { element, shown: "" };
    }),
  );
  cells[start[0]][start[1]].element.tabIndex = 0;
  grid.replaceChildren(...cells.map((row) => make({ role: "row" }, ...row.map((cell) => cell.element))));
  const longest = Math.max(rows, cols);
  const every = longest > 32 ? 5 : longest > 16 ? 2 : 1;
  for (const [axis, length] of Object.entries({ rows, cols })) {
    const labels = Array.from({ length }, (_, index) => make({ className: index % every ? "minor" : "" }, `${index}`));
    find(`#${axis}-labels`, HTMLElement).replaceChildren(...labels);
    board.style.setProperty(`--${axis}`, `${length}`);
  }
  find("#zoom", HTMLElement).hidden = longest <= 12;
  find("#route", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${cols} ${rows}`);
}

/** Shows the search as it stood after `layer` moves. @param {Position} position @param {Answer | undefined} answer @param {number} layer */
export function draw(position, answer, layer) {
  if (cells.length !== position.rows || cells[0].length !== position.cols) build(position);
  const path = answer?.path.slice(0, layer + 1) ?? [];
  const [start, target, onPath] = [keyOf(position.start), keyOf(position.target), new Set(path.map(keyOf))];
  const hottest = answer?.furthest || 1;
  if (answer) grid.dataset.digits = `${`${answer.furthest}`.length}`;
  for (const [row, col] of squaresOf(position).flat()) {
    const [cell, key, moves] = [cells[row][col], keyOf([row, col]), answer?.distances[row]?.[col] ?? NaN];
    const [blocked, reached] = [position.blocked.has(key), moves >= 0 && moves <= layer];
    const unreachable = moves === -1 && layer === answer?.furthest && !blocked;
    const states = [
      key === start && "start", key === target && "target", blocked && "blocked",
      unreachable && "unreachable", onPath.has(key) && "on-path",
    ].filter(Boolean);
    // Touching an element is what costs, and a large board has thousands.
    const shown = `${states} ${reached && `${moves}/${hottest}`}`;
    if (shown === cell.shown) continue;
    cell.shown = shown;
    cell.element.ariaLabel = [`row ${row}, column ${col}`, ...states, ...(reached ? [`distance ${moves}`] : [])].join(", ");
    cell.element.className = [...states, reached ? "reached" : ""].join(" ");
    if (reached) cell.element.style.setProperty("--heat", `${moves / hottest}`);
    cell.element.children[0].textContent = reached ? `${moves}` : unreachable ? "×" : "";
  }
  find("#route polyline", SVGElement).setAttribute("points", path.map(([row, col]) => `${col},${row}`).join(" "));
}
