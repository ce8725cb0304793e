// Draws a position and its answer.

import { keyOf, squaresOf } from "./position.js";

/** @import { Position, Square } from "./position.js" */
/** @typedef {{distances: number[][], furthest: number, path: Square[]}} Answer */

/** @template {Element} T @param {string} selector @param {new () => T} type @returns {T} */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

export const grid = find("#squares", HTMLElement);
/** @type {HTMLElement[][]} */
let cells = [];

/** @param {EventTarget | null} element @returns {Square | undefined} */
export function squareAt(element) {
  const cell = element instanceof Element ? element.closest("[role=gridcell]") : null;
  return cell instanceof HTMLElement ? [Number(cell.dataset.row), Number(cell.dataset.col)] : undefined;
}

/** The board is one stop for the Tab key, at the square last used. @param {Square} square */
export function focus([row, col]) {
  const cell = cells[row]?.[col];
  if (!cell) return;
  grid.querySelector("[tabindex]")?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus();
}

/** @param {Position} position */
function build(position) {
  /** @param {string} role @param {Element[]} children */
  const make = (role, children) => {
    const element = Object.assign(document.createElement("div"), { role });
    element.append(...children);
    return element;
  };
  cells = squaresOf(position).map((squares) =>
    squares.map(([row, col]) => {
      const cell = make("gridcell", [document.createElement("span")]);
      Object.assign(cell.dataset, { row, col });
      return cell;
    }),
  );
  cells[position.start[0]][position.start[1]].tabIndex = 0;
  grid.replaceChildren(...cells.map((row) => make("row", row)));
  const { style } = find("#board", HTMLElement);
  style.setProperty("--rows", `${position.rows}`);
  style.setProperty("--cols", `${position.cols}`);
  find("#route", SVGElement).setAttribute("viewBox", `-0.5 -0.5 ${position.cols} ${position.rows}`);
}

/** Shows the search as it stood after `layer` moves. @param {Position} position @param {Answer | undefined} answer @param {number} layer */
export function draw(position, answer, layer) {
  if (cells.length !== position.rows || cells[0].length !== position.cols) build(position);
  const path = answer?.path.slice(0, layer + 1) ?? [];
  const onPath = new Set(path.map(keyOf));
  for (const square of squaresOf(position).flat()) {
    const [row, col] = square;
    const [cell, key, moves] = [cells[row][col], keyOf(square), answer?.distances[row]?.[col] ?? NaN];
    const is = {
      start: key === keyOf(position.start),
      target: key === keyOf(position.target),
      blocked: position.blocked.has(key),
      unreachable: moves === -1 && layer === answer?.furthest && !position.blocked.has(key),
      "on-path": onPath.has(key),
    };
    const reached = moves >= 0 && moves <= layer;
    const states = Object.entries(is).flatMap(([state, holds]) => (holds ? [state] : []));
    const label = [`row ${row}, column ${col}`, ...states, ...(reached ? [`distance ${moves}`] : [])].join(", ");
    if (reached) cell.style.setProperty("--heat", `${moves / (answer?.furthest || 1)}`);
    if (cell.ariaLabel === label) continue;
    cell.ariaLabel = label;
    cell.className = [...states, reached ? "reached" : ""].join(" ");
    cell.children[0].textContent = reached ? `${moves}` : is.unreachable ? "×" : "";
  }
  find("#route polyline", SVGElement).setAttribute("points", path.map(([row, col]) => `${col},${row}`).join(" "));
}
