// What is on the board, and its two written forms: a URL fragment and a request.

/** @typedef {[row: number, col: number]} Square */
/** @typedef {{rows: number, cols: number, start: Square, target: Square, blocked: Set<number>}} Position */

const MAX_SIDE = 64;
/** With more blocked squares than this, a grid reads better than a list. */
const MAX_LISTED = 16;

/** A square's number in `blocked`, whatever the board's size. @param {Square} square */
export const keyOf = ([row, col]) => row * MAX_SIDE + col;

/** @param {Square} one @param {Square} other */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @param {Position} position @param {Square} square */
export const contains = ({ rows, cols }, [row, col]) => row >= 0 && row < rows && col >= 0 && col < cols;

/** @param {number} side */
export const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;

/** Row after row. @param {{rows: number, cols: number}} size @returns {Square[][]} */
export const squaresOf = ({ rows, cols }) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => [row, col]));

/** @returns {Position} */
export function opening() {
  /** @type {Square[]} */
  const blocked = [[2, 3], [3, 3], [3, 4], [4, 4], [5, 1], [1, 5]];
  return { rows: 8, cols: 8, start: [7, 0], target: [0, 7], blocked: new Set(blocked.map(keyOf)) };
}

/** @param {Position} position @param {number} rows @param {number} cols @returns {Position} */
export function resized({ start, target, blocked }, rows, cols) {
  /** @param {Square} square @returns {Square} */
  const inside = ([row, col]) => [Math.min(row, rows - 1), Math.min(col, cols - 1)];
  const kept = squaresOf({ rows, cols }).flat().map(keyOf).filter((key) => blocked.has(key));
  return { rows, cols, start: inside(start), target: inside(target), blocked: new Set(kept) };
}

/** @param {Position} position @param {Square[]} squares @param {boolean} blocks @returns {Position} */
export function painted(position, squares, blocks) {
  const blocked = new Set(position.blocked);
  for (const key of squares.map(keyOf)) blocked[blocks ? "add" : "delete"](key);
  return { ...position, blocked };
}

/** @param {string} text */
const checksum = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);

/** Blocked squares take a bit each, in hexadecimal. @param {Position} position */
export function toFragment(position) {
  const { rows, cols, start, target, blocked } = position;
  const bits = squaresOf(position).flat().map((square) => Number(blocked.has(keyOf(square))));
  const hex = BigInt(`0b${bits.join("")}`).toString(16);
  const fields = `#board=${rows}x${cols}&start=${start}&target=${target}&blocked=${hex}`;
  return `${fields}&v=2&check=${checksum(fields)}`;
}

/** Version 1 has no checksum to show that it is whole. @param {string} fragment @returns {Position | undefined} */
export function fromFragment(fragment) {
  const [fields, ...version] = fragment.replaceAll(/%2c/gi, ",").split("&v=");
  if (!["1", `2&check=${checksum(fields)}`].includes(version.join())) return undefined;
  const form = /^#board=(\d+)x(\d+)&start=(\d+),(\d+)&target=(\d+),(\d+)&blocked=([\da-f]+)$/;
  const parts = form.exec(fields)?.slice(1) ?? [];
  const [rows, cols, startRow, startCol, targetRow, targetCol] = parts.map(Number);
  const endsFit = Math.max(startRow, targetRow) < rows && Math.max(startCol, targetCol) < cols;
  if (!isSide(rows) || !isSide(cols) || !endsFit) return undefined;
  const bits = BigInt(`0x${parts[6]}`).toString(2).padStart(rows * cols, "0");
  if (bits.length > rows * cols) return undefined;
  const blocked = squaresOf({ rows, cols }).flat().filter((_, index) => bits[index] === "1");
  return {
    rows,
    cols,
    start: [startRow, startCol],
    target: [targetRow, targetCol],
    blocked: new Set(blocked.map(keyOf)),
  };
}

/** The fields that `/map` takes; `/path` adds the target. @param {Position} position */
export function toRequest(position) {
  const { rows, cols, start } = position;
  /** @param {Square} square */
  const isBlocked = (square) => position.blocked.has(keyOf(square));
  const squares = squaresOf(position);
  const blocked = squares.flat().filter(isBlocked);
  if (blocked.length <= MAX_LISTED) return { board: { rows, cols }, blocked, start };
  const grid = squares.map((row) => row.map((square) => (isBlocked(square) ? "#" : ".")).join(""));
  return { board: { grid }, start };
}
