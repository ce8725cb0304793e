// Tells clicks, drags and scrolls on the board apart.
// Where a square is too small for a finger, a touch never edits. A tap zooms in on that place.

import { grid, moveCursor } from "./board.js";
import { isSame } from "./position.js";
import { noteRelease, takeTap } from "./taps.js";
import { fitsAFinger, isInView, nearestInView, pieceUnder, squareUnder, zoomInOn } from "./view.js";

/** @import { Editor, Stroke } from "./playground.js" */
/** @import { Square } from "./position.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} began
 * @property {Square} beneath the square under the pointer at first
 * @property {Square} first where a drag begins. On a piece, that is the piece's own square.
 * @property {Square} last where the drag has come to, which may be off the board
 * @property {boolean} isOnPiece
 * @property {boolean} mayDrag whether moving it drags. Otherwise the browser scrolls.
 * @property {number} [holdTimer]
 * @property {Stroke} [stroke] once it has become a drag
 */

/** A press that may drag is still a click until it has moved this many pixels. */
const DRAG_PIXELS = 4;
/** A finger that rests this long may draw. */
const HOLD_MS = 350;

/** @param {Editor} editor */
export function watchPointer(editor) {
  /** @type {Press | undefined} */
  let press;
  let hasJustZoomed = false;

  /** @param {PointerEvent} event */
  function begin(event) {
    // Another finger leaves a stroke alone. Before a stroke has begun, it makes a pinch.
    if (press?.stroke && !event.isPrimary) return;
    finish();
    if (!event.isPrimary || event.button !== 0 || !isOnBoard(event)) return;

    const beneath = squareUnder(event);
    const piece = pieceUnder(event);
    const first = piece ?? beneath;
    if (!isInView(first)) return;
    // This leaves a field first, so that what was typed there is an edit of its own.
    moveCursor(first);
    // The browser would drag the selected text instead.
    getSelection()?.removeAllRanges();
    const isOnPiece = piece !== undefined;
    const mayEdit = isMouse(event) || fitsAFinger();
    const mayDrag = mayEdit && (isMouse(event) || isOnPiece);
    press = { began: event, beneath, first, last: first, isOnPiece, mayDrag };
    if (mayEdit && !mayDrag) press.holdTimer = setTimeout(allowDrawing, HOLD_MS, press);
  }

  /** @param {Press} held */
  function allowDrawing(held) {
    held.mayDrag = true;
    grid.classList.add("held");
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press?.began.pointerId || !press.mayDrag) return;
    const square = draggedTo(press, event);
    const hasLeftItsSquare = !isSame(square, press.last);
    const pixels = Math.hypot(event.clientX - press.began.clientX, event.clientY - press.began.clientY);
    const isADrag = press.stroke || (pixels >= DRAG_PIXELS && (hasLeftItsSquare || press.isOnPiece));
    if (!isADrag) return;
    press.stroke ??= editor.beginDrag(press.first);
    if (!hasLeftItsSquare) return;

    const movesAPiece = press.isOnPiece || editor.chosenTool() !== "block";
    const crossed = movesAPiece ? [nearestInView(square)] : line(press.last, square).filter(isInView);
    if (crossed.length > 0) moveCursor(crossed[crossed.length - 1]);
    press.stroke(crossed);
    press.last = square;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press?.began.pointerId) return noteRelease(event, undefined);
    // A click on a piece isn't meant to block the square behind it.
    const square = editor.chosenTool() === "block" ? press.first : press.beneath;
    const zooms = !isMouse(event) && !fitsAFinger();
    noteRelease(event, press.stroke || !isInView(square) ? undefined : { square, zooms });
    finish();
  }

  /** Ends the press, and keeps what it has drawn. */
  function finish() {
    clearTimeout(press?.holdTimer);
    grid.classList.remove("held");
    if (press?.stroke) editor.finishDrag();
    press = undefined;
  }

  function cancel() {
    if (press?.stroke) editor.cancelDrag();
    finish();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const tap = takeTap(event);
    // People zoom with a double tap, so its second half must not edit.
    if (!tap || (hasJustZoomed && event.detail > 1)) return;
    hasJustZoomed = tap.zooms;
    moveCursor(tap.square);
    if (tap.zooms) zoomInOn(tap.square);
    else editor.click(tap.square);
  }

  addEventListener("pointerdown", begin);
  addEventListener("pointermove", move);
  addEventListener("pointerup", release);
  // The browser has taken the gesture for a scroll or a pinch.
  addEventListener("pointercancel", finish);
  addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  grid.addEventListener("click", click);

  const mayCancel = { passive: false };
  // A touch that can't be cancelled is stopping a scroll, and the browser will scroll if it moves.
  grid.addEventListener("touchstart", (event) => event.cancelable || finish(), mayCancel);
  grid.addEventListener("touchmove", (event) => press?.mayDrag && event.preventDefault(), mayCancel);
  grid.addEventListener("contextmenu", (event) => press && event.preventDefault());
}

/** @param {PointerEvent} event */
const isMouse = (event) => event.pointerType === "mouse";

/**
 * A piece that is grabbed at its rim moves as many squares as the pointer does.
 * @param {Press} press
 * @param {PointerEvent} event
 * @returns {Square}
 */
function draggedTo({ first, beneath }, event) {
  const [row, col] = squareUnder(event);
  return [first[0] + row - beneath[0], first[1] + col - beneath[1]];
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
