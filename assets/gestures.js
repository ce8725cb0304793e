// Tells clicks, drags and scrolls on the board apart.

import { grid, isInView, moveCursor, pieceUnder, squareUnder } from "./board.js";
import { isSame } from "./position.js";
import { noteRelease, takeTap } from "./taps.js";

/** @import { Editor, Stroke } from "./playground.js" */
/** @import { Square } from "./position.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} began
 * @property {Square} first the square that was pressed. On a piece, that is the piece's own square.
 * @property {Square} last the square that it was over last, which may be off the board
 * @property {Square} beneath the square under the pointer at first, which a piece may be covering
 * @property {boolean} isOnPiece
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
/** Two presses that are this close in time and in place are a double tap. */
const DOUBLE_TAP = { ms: 500, pixels: 40 };

/** @param {Editor} editor */
export function watchPointer(editor) {
  /** @type {Press | undefined} */
  let press;
  /** @type {PointerEvent | undefined} the latest press on a message */
  let onMessage;

  function cancel() {
    clearTimeout(press?.holdTimer);
    if (press?.stroke) editor.cancelDrag();
    press = undefined;
  }

  /** @param {PointerEvent} event */
  function begin(event) {
    // A second finger makes it a pinch.
    cancel();
    if (event.target instanceof Element && event.target.closest(".message")) onMessage = event;
    // The first half of a double tap may have taken a message away from over the board.
    if (onMessage && isDoubleTap(onMessage, event)) return;
    if (!event.isPrimary || event.button !== 0 || !isOnBoard(event)) return;

    const [piece, beneath] = [pieceUnder(event), squareUnder(event)];
    const first = piece ?? beneath;
    if (!isInView(first)) return;
    // This leaves a size field first, so that what was typed there is an edit of its own.
    moveCursor(first);
    const isOnPiece = piece !== undefined;
    const mayDrag = event.pointerType === "mouse" || isOnPiece;
    press = { began: event, first, last: first, beneath, isOnPiece, mayDrag };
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
    const pixels = pixelsBetween(press.began, event);
    if (!press.mayDrag) {
      if (pixels > SCROLL_PIXELS) cancel();
      return;
    }
    // A piece that is put back where it was picked up stays on its square.
    const square = isSame(squareUnder(event), press.beneath) ? press.first : squareUnder(event);
    const hasLeftItsSquare = !isSame(square, press.last);
    const isADrag = press.stroke || (pixels >= DRAG_PIXELS && (hasLeftItsSquare || press.isOnPiece));
    if (!isADrag) return;
    press.stroke ??= editor.beginDrag(press.last);
    if (!hasLeftItsSquare) return;

    const crossed = line(press.last, square).filter(isInView);
    if (crossed.length > 0) moveCursor(crossed[crossed.length - 1]);
    press.stroke(crossed);
    press.last = square;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    clearTimeout(press?.holdTimer);
    if (press?.stroke) editor.finishDrag();
    noteRelease(event, press?.stroke ? undefined : press?.first);
    press = undefined;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const square = takeTap(event);
    if (!square) return;
    moveCursor(square);
    editor.click(square);
  }

  addEventListener("pointerdown", begin);
  addEventListener("pointermove", move);
  addEventListener("pointerup", end);
  // The browser has taken the gesture for a scroll or a pinch.
  addEventListener("pointercancel", cancel);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel());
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
  return isAimedAtBoard && grid.contains(touched);
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function pixelsBetween(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

/**
 * @param {PointerEvent} first
 * @param {PointerEvent} second
 */
function isDoubleTap(first, second) {
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.ms && pixelsBetween(first, second) < DOUBLE_TAP.pixels;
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
