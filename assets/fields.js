// The fields for the board's size and for the piece.
//
// The board follows them as they are typed. If it waited until a field was left, the press that
// left the field would change the board under itself.

import { position, preview, save, saveTyped } from "./edits.js";
import { PIECES, readLeaps, wholeLeapsIn, writeLeaps } from "./leaps.js";
import { find } from "./page.js";
import { MAX_SIDE, isSide, resized } from "./position.js";

const TYPED = "typed";

const rows = find("#rows", HTMLInputElement);
const cols = find("#cols", HTMLInputElement);
const sizeMessage = find("#size-message", HTMLElement);
const piece = find("#piece", HTMLSelectElement);
const leapsField = find("#leaps", HTMLInputElement);
const leapsMessage = find("#leaps-message", HTMLElement);

export function watchFields() {
  piece.append(...[...PIECES].map(([leaps, name]) => new Option(name, leaps)), new Option("Typed leaps", TYPED));
  rows.addEventListener("input", takeTypedSize);
  cols.addEventListener("input", takeTypedSize);
  leapsField.addEventListener("input", takeTypedLeaps);
  piece.addEventListener("change", takeChosenPiece);
  for (const field of [rows, cols, leapsField]) {
    field.addEventListener("keydown", (event) => event.key === "Enter" && save());
    field.addEventListener("blur", leaveAField);
    // The wheel would change a number that has the focus, and not scroll the page.
    field.addEventListener("wheel", () => field.blur(), { passive: true });
  }
}

/** Whether a field holds text that was refused. It stays with its message until the next edit. */
export const hasAMistake = () => sizeMessage.textContent !== "" || leapsMessage.textContent !== "";

export function showFields() {
  showSize();
  showLeaps();
}

function showSize() {
  rows.value = `${position.rows}`;
  cols.value = `${position.cols}`;
  sizeMessage.textContent = "";
}

function showLeaps() {
  leapsField.value = writeLeaps(position.leaps);
  leapsMessage.textContent = "";
  showPiece();
}

function showPiece() {
  const leaps = writeLeaps(position.leaps);
  piece.value = PIECES.has(leaps) ? leaps : TYPED;
}

function leaveAField() {
  save();
  if (!hasAMistake()) showFields();
}

function takeTypedSize() {
  const isValid = isSide(rows.valueAsNumber) && isSide(cols.valueAsNumber);
  const name = isSide(rows.valueAsNumber) ? "Columns" : "Rows";
  explain(sizeMessage, isValid ? "" : `${name}: type a whole number from 1 to ${MAX_SIDE}.`);
  saveTyped((before) => (isValid ? resized(before, rows.valueAsNumber, cols.valueAsNumber) : before));
  showLeaps();
}

function takeTypedLeaps() {
  explain(leapsMessage, readLeaps(leapsField.value).mistake ?? "");
  saveTyped((before) => ({ ...before, leaps: wholeLeapsIn(leapsField.value) ?? before.leaps }));
  showPiece();
  showSize();
}

function takeChosenPiece() {
  const { leaps } = readLeaps(piece.value);
  if (!leaps) {
    leapsField.focus();
    leapsField.select();
    return;
  }
  preview({ ...position, leaps });
  save();
  showFields();
}

/**
 * @param {HTMLElement} message
 * @param {string} mistake empty if there is none
 */
function explain(message, mistake) {
  message.textContent = mistake;
  if (mistake) message.scrollIntoView({ block: "nearest" });
}
