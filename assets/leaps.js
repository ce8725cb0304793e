// The leaps of the piece, and how people type them.

/** @typedef {[shorter: number, longer: number]} Leap */

/** @type {Leap[]} */
export const KNIGHT = [[1, 2]];

/** The pieces that have a name, by their leaps. */
export const PIECES = new Map([
  ["1,2", "Knight"],
  ["1,3", "Camel"],
  ["2,3", "Zebra"],
  ["0,1 1,1", "King"],
  ["0,1", "One step"],
]);

/** The service has the same limits. */
const MOST_LEAPS = 8;
const LONGEST_LEAP = 10_000;

const BETWEEN_NUMBERS = /[\s,;()[\]]+/;
/** The 000 of 1,000 is not a number of its own. */
const WHOLE_NUMBER = /^(0|[1-9]\d*)$/;

/** @param {Leap[]} leaps */
export const writeLeaps = (leaps) => leaps.join(" ");

/** @param {Leap[]} leaps */
export const isKnight = (leaps) => writeLeaps(leaps) === writeLeaps(KNIGHT);

/** @param {Leap[]} leaps */
export const nameOfPiece = (leaps) => PIECES.get(writeLeaps(leaps)) ?? "Your piece";

/** @param {string} text */
const wordsIn = (text) => text.split(BETWEEN_NUMBERS).filter((word) => word !== "");

/**
 * The leaps before the first one that is unfinished or wrong, if there are any.
 * @param {string} text
 */
export function wholeLeapsIn(text) {
  const words = wordsIn(text).slice(0, 2 * MOST_LEAPS);
  const beginnings = words.map((_, last) => readLeaps(words.slice(0, last + 1).join(" ")).leaps);
  return beginnings.findLast((leaps) => leaps !== undefined);
}

/**
 * The leaps come back in order and without repeats, so a piece has one spelling.
 * @param {string} text
 * @returns {{leaps: Leap[], mistake?: undefined} | {leaps?: undefined, mistake: string}}
 */
export function readLeaps(text) {
  const words = wordsIn(text);
  const isNumber = (/** @type {string} */ word) => WHOLE_NUMBER.test(word) && Number(word) <= LONGEST_LEAP;
  if (!words.every(isNumber)) return { mistake: `Type whole numbers from 0 to ${LONGEST_LEAP}, like 1,3.` };
  if (words.length === 0 || words.length % 2 === 1) return { mistake: "A leap has two numbers, like 1,3." };
  if (words.length > 2 * MOST_LEAPS) return { mistake: `Type at most ${MOST_LEAPS} leaps.` };

  /** @type {Map<string, Leap>} */
  const different = new Map();
  for (let place = 0; place < words.length; place += 2) {
    const pair = words.slice(place, place + 2).map(Number);
    /** @type {Leap} */
    const leap = [Math.min(...pair), Math.max(...pair)];
    different.set(`${leap}`, leap);
  }
  if (different.has("0,0")) return { mistake: "The leap 0,0 doesn't move." };
  return { leaps: [...different.values()].sort((one, other) => one[0] - other[0] || one[1] - other[1]) };
}
