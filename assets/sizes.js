// The fields for the rows and the columns.
//
// The board follows them as they are typed. If it waited until a field was left, the press that
// left the field would resize the board under itself.

import { dropPreview, position, preview, save, saved } from "./edits.js";
import { find, say } from "./page.js";
import { MAX_SIDE, isSide, resized } from "./position.js";

const rows = find("#rows", HTMLInputElement);
const cols = find("#cols", HTMLInputElement);

const areValid = () => isSide(rows.valueAsNumber) && isSide(cols.valueAsNumber);

export function showSizes() {
  rows.value = `${position.rows}`;
  cols.value = `${position.cols}`;
  say("size-message", "");
}

export function watchSizes() {
  for (const field of [rows, cols]) {
    field.addEventListener("input", () => {
      say("size-message", areValid() ? "" : `Type a whole number from 1 to ${MAX_SIDE}.`);
      if (!areValid()) find("#size-message", HTMLElement).scrollIntoView({ block: "nearest" });
      // It starts from the saved position, so that typing the 1 of 12 cuts nothing off for good.
      if (areValid()) preview(resized(saved, rows.valueAsNumber, cols.valueAsNumber));
      else dropPreview();
    });
    field.addEventListener("change", save);
    // A bad size stays with its message until the field is left.
    field.addEventListener("blur", showSizes);
  }
}
