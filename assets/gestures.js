// Tells clicks, drags, scrolls and keys on the board apart.

import { focus, grid, squareAt, squareUnder } from "./board.js";
import { isSame } from "./position.js";

/** @import { Square } from "./position.js" */
/**
 * @typedef {object} Editor
 * @property {(square: Square, tool?: string) => void} click
 * @property {(square: Square) => boolean} holdsPiece
 * @property {(first: Square) => (squares: Square[]) => void} drag returns what to do with the squares that it crosses
 * @property {(keep: boolean) => void} endDrag
 */

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;
/** A finger that rests this long draws. One that moves sooner scrolls. */
const HOLD_MS = 350;

/** The squares after `from`, up to `to`. A quick drag has few events. @param {Square} from @param {Square} to @returns {Square[]} */
function line([row, col], to) {
  const [down, right] = [to[0] - row, to[1] - col];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, step) => [
    row + Math.round((down * (step + 1)) / length),
    col + Math.round((right * (step + 1)) / length),
  ]);
}

/** @param {Editor} editor */
export function watchPointer(editor) {
  /** @type {{began: PointerEvent, last: Square, mayDrag: boolean, timer?: number, cross?: (squares: Square[]) => void} | undefined} */
  let press;
  /** @param {boolean} keep */
  const end = (keep) => {
    clearTimeout(press?.timer);
    if (press?.cross) editor.endDrag(keep);
    else if (press && keep) editor.click(press.last);
    press = undefined;
  };

  addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    end(false);
    const square = squareAt(event.target);
    if (!square || !event.isPrimary || event.button !== 0) return;
    const mayDrag = event.pointerType === "mouse" || editor.holdsPiece(square);
    const mine = (press = { began: event, last: square, mayDrag });
    if (!mayDrag) press.timer = setTimeout(() => Object.assign(mine, { mayDrag: true, cross: editor.drag(square) }), HOLD_MS);
    focus(square, { preventScroll: true });
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.began.pointerId) return;
    const moved = Math.hypot(event.clientX - press.began.clientX, event.clientY - press.began.clientY);
    const square = squareUnder(event);
    if (!press.mayDrag && moved > 3 * SLOP) return end(false);
    if (!press.mayDrag || (!press.cross && moved < SLOP) || isSame(square, press.last)) return;
    press.cross ??= editor.drag(press.last);
    press.cross(line(press.last, square));
    press.last = square;
  });
  addEventListener("pointerup", () => end(true));
  // The browser has taken the gesture for a scroll or a pinch.
  addEventListener("pointercancel", () => end(false));
  grid.addEventListener("touchmove", (event) => press?.mayDrag && event.preventDefault(), { passive: false });
  grid.addEventListener("contextmenu", (event) => press && event.preventDefault());
}

/** @param {Editor} editor */
export function watchKeys(editor) {
  grid.addEventListener("keydown", (event) => {
    const square = squareAt(event.target);
    if (!square || event.metaKey || event.altKey) return;
    const far = event.ctrlKey ? Infinity : 0;
    const step = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [-8, 0], PageDown: [8, 0], Home: [-far, -Infinity], End: [far, Infinity],
    }[event.key];
    const tools = new Map([[" ", undefined], ["enter", undefined], ["b", "block"], ["s", "start"], ["t", "target"]]);
    const key = event.key.toLowerCase();
    if (step) focus([square[0] + step[0], square[1] + step[1]]);
    else if (!tools.has(key) || event.ctrlKey) return;
    else if (!event.repeat) editor.click(square, tools.get(key));
    event.preventDefault();
  });
}
