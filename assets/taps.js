// Pairs each click with the press that it belongs to.
//
// Only the press knows its square, since a browser moves a click to the nearest element that can be
// focused. Only the click shows that it was a tap: a touch that stops a scroll gets none. And a busy
// browser delivers several presses before their clicks.

/** @import { Square } from "./position.js" */
/** @typedef {{square: Square, zooms: boolean}} Tap */

/** A press that has had no click for this long gets none. */
const CLICK_DUE_MS = 5000;

/** @type {{release: PointerEvent, tap: Tap | undefined}[]} the latest last */
let waiting = [];

/**
 * @param {PointerEvent} release
 * @param {Tap | undefined} tap `undefined` if its click must do nothing
 */
export function noteRelease(release, tap) {
  waiting = waiting.filter((earlier) => release.timeStamp - earlier.release.timeStamp < CLICK_DUE_MS);
  waiting.push({ release, tap });
}

/**
 * Where a click doesn't name its pointer, it belongs to the latest press.
 * @param {MouseEvent} click
 */
export function takeTap(click) {
  const pointerId = click instanceof PointerEvent ? click.pointerId : undefined;
  const place = waiting.findLastIndex(({ release }) => release.pointerId === pointerId);
  return waiting.splice(place, 1)[0]?.tap;
}
