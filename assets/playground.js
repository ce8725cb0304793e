// Turns gestures and controls into edits.

import { zoomButton } from "./board.js";
import { dropPreview, followHistory, load, position, preview, redo, save, undo } from "./edits.js";
import { hasAMistake, showFields, watchFields } from "./fields.js";
import { watchPointer } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { find } from "./page.js";
import { isSame, keyOf, painted } from "./position.js";
import { centreOn } from "./view.js";

/** @import { Square } from "./position.js" */
/** @typedef {"block" | "start" | "target"} Tool */
/** @typedef {(squares: Square[]) => void} Stroke what a drag does with the squares that it crosses */
/** @typedef {typeof editor} Editor */

const COPIED_MS = 1500;

const editor = {
  /**
   * A click on a piece doesn't block its square, since nothing might show that.
   * @param {Square} square
   */
  click(square) {
    const tool = chosenTool();
    const wouldBlockAPiece = tool === "block" && pieceOn(square) && !position.blocked.has(keyOf(square));
    if (!wouldBlockAPiece) editor.use(tool, square);
  },

  /**
   * @param {Tool} tool
   * @param {Square} square
   */
  use(tool, square) {
    strokeOf(tool, square)([square]);
    saveAnEdit();
  },

  /** @param {Square} first */
  beginDrag(first) {
    const stroke = strokeOf(pieceOn(first) ?? chosenTool(), first);
    stroke([first]);
    return stroke;
  },
  finishDrag: saveAnEdit,
  cancelDrag: dropPreview,
  chosenTool,
};

function chosenTool() {
  return /** @type {Tool} */ (find("[name=tool]:checked", HTMLInputElement).value);
}

/**
 * @param {Square} square
 * @returns {Tool | undefined}
 */
function pieceOn(square) {
  if (isSame(position.start, square)) return "start";
  return isSame(position.target, square) ? "target" : undefined;
}

/**
 * @param {Tool} tool
 * @param {Square} first
 * @returns {Stroke}
 */
function strokeOf(tool, first) {
  // A stroke that begins on a blocked square unblocks.
  const blocks = !position.blocked.has(keyOf(first));
  return (squares) => {
    if (squares.length === 0) return;
    if (tool === "block") preview(painted(position, squares, blocks));
    else preview({ ...position, [tool]: squares.at(-1) });
  };
}

function saveAnEdit() {
  save();
  showFields();
}

function undoAnEdit() {
  undo(hasAMistake());
  showFields();
}

function redoAnEdit() {
  redo();
  showFields();
}

/** @param {string} route */
function watchCopyButton(route) {
  const button = find(`#${route}-copy`, HTMLButtonElement);
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(find(`#${route}-curl`, HTMLElement));
    // The newer clipboard API is missing on plain HTTP, which is how a container is often reached.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  });
}

watchPointer(editor);
watchKeys(editor, { undo: undoAnEdit, redo: redoAnEdit });
watchFields();
watchCopyButton("path");
watchCopyButton("map");

find("#undo", HTMLButtonElement).addEventListener("click", undoAnEdit);
find("#redo", HTMLButtonElement).addEventListener("click", redoAnEdit);
find("#clear", HTMLButtonElement).addEventListener("click", () => {
  preview({ ...position, blocked: new Set() });
  saveAnEdit();
});

zoomButton.addEventListener("click", () => {
  zoomButton.ariaPressed = `${zoomButton.ariaPressed !== "true"}`;
  centreOn(position.start);
});

history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  followHistory();
  showFields();
});
load();
showFields();
