// The fields for the rows and the columns.
//
// The board follows them as they are typed. If it waited until a field was left, the press that
// left the field would resize the board under itself.

import { dropPreview, position, preview, save, saved } from "./edits.js";
import { Message } from "./messages.js";
import { find } from "./page.js";
import { MAX_SIDE, isSide, resized } from "./position.js";

const rows = find("#rows", HTMLInputElement);
const cols = find("#cols", HTMLInputElement);
const message = new Message("size-message");

const areValid = () => isSide(rows.valueAsNumber) && isSide(cols.valueAsNumber);

export function showSizes() {
  rows.value = `${position.rows}`;
  cols.value = `${position.cols}`;
}

export function watchSizes() {
  for (const field of [rows, cols]) {
    field.addEventListener("input", () => {
      message.clear();
      // It starts from the saved position, so that typing the 1 of 12 cuts nothing off for good.
      if (areValid()) preview(resized(saved, rows.valueAsNumber, cols.valueAsNumber));
      else dropPreview();
    });
    field.addEventListener("change", () => {
      if (!areValid()) message.show(`Rows and columns are whole numbers from 1 to ${MAX_SIDE}.`);
      // If the field was left, a finger may be on the board, and the page must keep still.
      if (document.activeElement === field) message.scrollIntoView();
      save();
      showSizes();
    });
  }
}
