// Tells clicks, drags and scrolls on the board apart.

import { grid, isInView, moveCursor, squareUnder } from "./board.js";
import { isSame } from "./position.js";

/** @import { Editor, Stroke } from "./playground.js" */
/** @import { Square } from "./position.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} began
 * @property {Square} last the square that it was over last, which may be off the board
 * @property {boolean} mayDrag whether moving it drags. Otherwise the browser scrolls.
 * @property {number} [holdTimer]
 * @property {Stroke} [stroke] once it has become a drag
 */

/** A press that may drag is still a click until it has moved this many pixels. */
const DRAG_PIXELS = 4;
/** A finger that moves this far before it may drag is scrolling. */
const SCROLL_PIXELS = 12;
/** A finger that rests this long may drag. */
const HOLD_MS = 350;

/** @param {Editor} editor */
export function watchPointer(editor) {
  /** @type {Press | undefined} */
  let press;
  /** @type {Square | undefined} where a press ended without becoming a drag */
  let tapped;

  function cancel() {
    clearTimeout(press?.holdTimer);
    if (press?.stroke) editor.cancelDrag();
    press = undefined;
    tapped = undefined;
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    // A second finger makes it a pinch.
    cancel();
    if (!event.isPrimary || event.button !== 0 || !isOnBoard(event)) return;
    const square = squareUnder(event);
    // This leaves a size field first, so that what was typed there is an edit of its own.
    moveCursor(square);
    const mayDrag = event.pointerType === "mouse" || editor.holdsPiece(square);
    press = { began: event, last: square, mayDrag };
    if (!mayDrag) press.holdTimer = setTimeout(beginToDraw, HOLD_MS, press);
  }

  /** @param {Press} held */
  function beginToDraw(held) {
    held.mayDrag = true;
    held.stroke = editor.beginDrag(held.last);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press?.began.pointerId) return;
    const pixels = Math.hypot(event.clientX - press.began.clientX, event.clientY - press.began.clientY);
    if (!press.mayDrag) {
      if (pixels > SCROLL_PIXELS) cancel();
      return;
    }
    const square = squareUnder(event);
    const isStillAClick = !press.stroke && pixels < DRAG_PIXELS;
    if (isStillAClick || isSame(square, press.last)) return;

    const crossed = line(press.last, square).filter(isInView);
    if (crossed.length > 0) moveCursor(crossed[crossed.length - 1]);
    press.stroke ??= editor.beginDrag(press.last);
    press.stroke(crossed);
    press.last = square;
  }

  function end() {
    clearTimeout(press?.holdTimer);
    if (press?.stroke) editor.finishDrag();
    else tapped = press?.last;
    press = undefined;
  }

  /** A touch that had another job, such as stopping a scroll, is followed by no click. */
  function click() {
    if (!tapped) return;
    moveCursor(tapped);
    editor.click(tapped);
    tapped = undefined;
  }

  addEventListener("pointerdown", begin);
  addEventListener("pointermove", move);
  addEventListener("pointerup", end);
  // The browser has taken the gesture for a scroll or a pinch.
  addEventListener("pointercancel", cancel);
  grid.addEventListener("click", click);

  const mayCancel = { passive: false };
  // A touch that can't be cancelled is stopping a scroll, so it mustn't draw even if it rests.
  grid.addEventListener("touchstart", (event) => event.cancelable || cancel(), mayCancel);
  grid.addEventListener("touchmove", (event) => press?.mayDrag && event.preventDefault(), mayCancel);
  grid.addEventListener("contextmenu", (event) => press && event.preventDefault());
}

/**
 * A browser moves a touch to the nearest element that can be focused. So its target says only what
 * the browser will do, and its coordinates say where it is.
 * @param {PointerEvent} event
 */
function isOnBoard(event) {
  const touched = document.elementFromPoint(event.clientX, event.clientY);
  const isAimedAtBoard = event.target instanceof Node && grid.contains(event.target);
  return isAimedAtBoard && grid.contains(touched) && isInView(squareUnder(event));
}

/**
 * The squares after `from`, up to `to`. A quick drag has few events, and would leave holes.
 * @param {Square} from
 * @param {Square} to
 */
function line([row, col], to) {
  const down = to[0] - row;
  const right = to[1] - col;
  const length = Math.max(Math.abs(down), Math.abs(right));
  /** @type {Square[]} */
  const squares = [];
  for (let step = 1; step <= length; step++) {
    squares.push([row + Math.round((down * step) / length), col + Math.round((right * step) / length)]);
  }
  return squares;
}
