// Tells clicks, drags and scrolls on the board apart.

import { grid, moveCursor } from "./board.js";
import { isSame } from "./position.js";
import { noteRelease, takeTap } from "./taps.js";
import { isInView, nearestInView, pieceUnder, squareUnder } from "./view.js";

/** @import { Editor, Stroke } from "./playground.js" */
/** @import { Square } from "./position.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} began
 * @property {Square} beneath the square under the pointer at first. A tap acts there.
 * @property {Square} first where a drag begins. On a piece, that is the piece's own square.
 * @property {Square} last where the drag has come to, which may be off the board
 * @property {boolean} isOnPiece
 * @property {boolean} mayDrag whether moving it drags. Otherwise the browser scrolls.
 * @property {number} [holdTimer]
 * @property {Stroke} [stroke] once it has become a drag
 */

/** A press that may drag is still a click until it has moved this many pixels. */
const DRAG_PIXELS = 4;
/** A finger slides up to this far in a tap. Beyond that it drags a piece, or scrolls. */
const TAP_PIXELS = 12;
/** A finger that rests this long may drag, and is no longer a tap. Resting alone edits nothing. */
const HOLD_MS = 350;

/** @param {Editor} editor */
export function watchPointer(editor) {
  /** @type {Press | undefined} */
  let press;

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
    const mayDrag = isMouse(event) || isOnPiece;
    press = { began: event, beneath, first, last: first, isOnPiece, mayDrag };
    // A piece may cover the squares around its own, and a wall must be able to begin there too.
    const mayHold = !isMouse(event) && !(isOnPiece && isSame(beneath, first));
    if (mayHold) press.holdTimer = setTimeout(allowDrawing, HOLD_MS, press);
  }

  /** @param {Press} held */
  function allowDrawing(held) {
    if (held.stroke || !isInView(held.beneath)) return;
    Object.assign(held, { first: held.beneath, last: held.beneath, isOnPiece: false, mayDrag: true });
    moveCursor(held.beneath);
    grid.classList.add("held");
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press?.began.pointerId) return;
    const pixels = pixelsBetween(press.began, event);
    if (!press.mayDrag) {
      if (pixels > TAP_PIXELS) finish();
      return;
    }
    const square = draggedTo(press, event);
    const hasLeftItsSquare = !isSame(square, press.last);
    const leastPixels = press.isOnPiece && !isMouse(event) ? TAP_PIXELS : DRAG_PIXELS;
    const isADrag = press.stroke || (pixels >= leastPixels && (hasLeftItsSquare || press.isOnPiece));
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
    noteRelease(event, tappedSquare(press, event));
    finish();
  }

  /**
   * @param {Press} released
   * @param {PointerEvent} event
   */
  function tappedSquare({ began, beneath, first, stroke }, event) {
    const hasRested = !isMouse(event) && event.timeStamp - began.timeStamp >= HOLD_MS;
    if (stroke || hasRested) return undefined;
    // A mouse is exact, so a click on a piece isn't meant to block the square behind it.
    if (isMouse(event) && editor.chosenTool() === "block") return first;
    return isInView(beneath) ? beneath : undefined;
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
    const square = takeTap(event);
    if (!square) return;
    moveCursor(square);
    editor.click(square);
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
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function pixelsBetween(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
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
