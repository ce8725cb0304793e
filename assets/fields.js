// The fields for the board's size and for the piece.
//
// The board follows them as they are typed. If it waited until a field was left, the press that
// left the field would change the board under itself.

import { finishTyping, position, preview, save, saveTyped } from "./edits.js";
import { readLeaps, writeLeaps } from "./leaps.js";
import { find } from "./page.js";
import { MAX_SIDE, isSide, resized } from "./position.js";

const rows = find("#rows", HTMLInputElement);
const cols = find("#cols", HTMLInputElement);
const sizeMessage = find("#size-message", HTMLElement);
const piece = find("#piece", HTMLSelectElement);
const leapsField = find("#leaps", HTMLInputElement);
const leapsMessage = find("#leaps-message", HTMLElement);

export function watchFields() {
  rows.addEventListener("input", takeTypedSize);
  cols.addEventListener("input", takeTypedSize);
  leapsField.addEventListener("input", takeTypedLeaps);
  piece.addEventListener("change", takeChosenPiece);
  for (const field of [rows, cols, leapsField]) {
    field.addEventListener("keydown", (event) => event.key === "Enter" && finishTyping());
    field.addEventListener("blur", finishTyping);
    // A mistake stays with its message until the field is left.
    field.addEventListener("blur", showFields);
  }
}

export function showFields() {
  rows.value = `${position.rows}`;
  cols.value = `${position.cols}`;
  leapsField.value = writeLeaps(position.leaps);
  showPiece();
  sizeMessage.textContent = "";
  leapsMessage.textContent = "";
}

function showPiece() {
  const leaps = writeLeaps(position.leaps);
  const hasAName = [...piece.options].some((option) => option.value === leaps);
  piece.value = hasAName ? leaps : "typed";
}

function takeTypedSize() {
  const isValid = isSide(rows.valueAsNumber) && isSide(cols.valueAsNumber);
  explain(sizeMessage, isValid ? "" : `Type a whole number from 1 to ${MAX_SIDE}.`);
  saveTyped((before) => (isValid ? resized(before, rows.valueAsNumber, cols.valueAsNumber) : before));
}

function takeTypedLeaps() {
  const { leaps, mistake } = readLeaps(leapsField.value);
  explain(leapsMessage, mistake ?? "");
  saveTyped((before) => (leaps ? { ...before, leaps } : before));
  showPiece();
}

function takeChosenPiece() {
  const { leaps } = readLeaps(piece.value);
  if (!leaps) return;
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
