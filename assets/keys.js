// The keyboard: a cursor on the board, keys that edit under it, Undo and Redo.

import { cursor, grid, moveCursor, revealCursor } from "./board.js";

/** @import { Editor, Tool } from "./playground.js" */

const PAGE_ROWS = 8;
/** @type {Map<string, Tool | undefined>} Space and Enter use the tool that is chosen. */
const TOOL_KEYS = new Map([
  [" ", undefined],
  ["enter", undefined],
  ["b", "block"],
  ["s", "start"],
  ["t", "target"],
]);

/**
 * @param {Editor} editor
 * @param {{undo: () => void, redo: () => void}} edits
 */
export function watchKeys(editor, { undo, redo }) {
  grid.addEventListener("keydown", (event) => {
    if (event.metaKey || event.altKey) return;
    const [row, col] = cursor;
    const key = nameOf(event);
    const step = stepFor(event);
    if (step) {
      moveCursor([row + step.down, col + step.right]);
    } else if (!TOOL_KEYS.has(key) || event.ctrlKey) {
      return;
    } else if (!event.repeat) {
      const tool = TOOL_KEYS.get(key);
      if (tool) editor.use(tool, cursor);
      else editor.click(cursor);
    }
    revealCursor();
    event.preventDefault();
  });

  addEventListener("keydown", (event) => {
    const isZ = (event.ctrlKey || event.metaKey) && nameOf(event) === "z";
    // On a Mac, Command+Y shows the browser's history.
    const isY = event.ctrlKey && nameOf(event) === "y";
    // Some layouts type a letter with AltGr, which Windows reports as Ctrl and Alt.
    if (!(isZ || isY) || event.altKey) return;
    // The browser's own undo would go back into the fields, and take the focus there.
    event.preventDefault();
    if (isY || event.shiftKey) redo();
    else undo();
  });
}

/**
 * On a layout without Latin letters, a key counts as the letter in its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const isOtherAlphabet = /^\P{ASCII}+$/u.test(key) && code.startsWith("Key");
  return (isOtherAlphabet ? code.slice("Key".length) : key).toLowerCase();
}

/** @param {KeyboardEvent} event */
function stepFor({ key, ctrlKey }) {
  return {
    ArrowUp: { down: -1, right: 0 },
    ArrowDown: { down: 1, right: 0 },
    ArrowLeft: { down: 0, right: -1 },
    ArrowRight: { down: 0, right: 1 },
    PageUp: { down: -PAGE_ROWS, right: 0 },
    PageDown: { down: PAGE_ROWS, right: 0 },
    Home: { down: ctrlKey ? -Infinity : 0, right: -Infinity },
    End: { down: ctrlKey ? Infinity : 0, right: Infinity },
  }[key];
}
