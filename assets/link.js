// A position as the fragment of a link. Links are kept and shared, so each version stays readable.

import { KNIGHT, isKnight, readLeaps } from "./leaps.js";
import { contains, isSide, keyOf, squaresOf } from "./position.js";

/** @import { Position } from "./position.js" */

const FIELDS = /^#board=(\d+)x(\d+)&start=(\d+),(\d+)&target=(\d+),(\d+)&blocked=(?<hex>[\da-f]+)(?:&leaps=(?<leaps>[\d,]+))?$/;
const CHECKSUM_FACTOR = 31;
const CHECKSUM_MODULUS = 9973;

/**
 * Blocked squares take a bit each, in hexadecimal.
 * @param {Position} position
 */
export function toFragment(position) {
  const { rows, cols, start, target, blocked, leaps } = position;
  const squares = squaresOf(position).flat();
  const bits = squares.map((square) => (blocked.has(keyOf(square)) ? "1" : "0"));
  const hex = BigInt(`0b${bits.join("")}`).toString(16);
  const piece = isKnight(leaps) ? "" : `&leaps=${leaps.flat()}`;
  const fields = `#board=${rows}x${cols}&start=${start}&target=${target}&blocked=${hex}${piece}`;
  return `${fields}&v=2&check=${checksum(fields)}`;
}

/**
 * @param {string} fragment
 * @returns {Position | undefined} nothing if the link is damaged
 */
export function fromFragment(fragment) {
  const [fields, ...versions] = fragment.replaceAll(/%2c/gi, ",").split("&v=");
  const version = versions.join();
  // Version 1 has no checksum to show that it is whole.
  const isWhole = version === "1" || version === `2&check=${checksum(fields)}`;
  const match = FIELDS.exec(fields);
  if (!isWhole || !match?.groups) return undefined;
  const leaps = match.groups.leaps ? readLeaps(match.groups.leaps).leaps : KNIGHT;
  if (!leaps) return undefined;

  const [rows, cols, startRow, startCol, targetRow, targetCol] = match.slice(1).map(Number);
  /** @type {Position} */
  const position = { rows, cols, start: [startRow, startCol], target: [targetRow, targetCol], blocked: new Set(), leaps };
  if (!isSide(rows) || !isSide(cols)) return undefined;
  if (!contains(position, position.start) || !contains(position, position.target)) return undefined;

  const bits = BigInt(`0x${match.groups.hex}`).toString(2).padStart(rows * cols, "0");
  if (bits.length > rows * cols) return undefined;
  for (const [index, square] of squaresOf(position).flat().entries()) {
    if (bits[index] === "1") position.blocked.add(keyOf(square));
  }
  return position;
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (const letter of text) sum = (sum * CHECKSUM_FACTOR + letter.charCodeAt(0)) % CHECKSUM_MODULUS;
  return sum;
}
