// Turns gestures and controls into positions. Each is a step in the browser's history, so Back undoes.

import { show } from "./answer.js";
import { watchKeys, watchPointer } from "./gestures.js";
import { find, say } from "./page.js";
import { contains, fromFragment, isSame, isSide, keyOf, opening, painted, resized, toFragment } from "./position.js";

/** @import { Editor } from "./gestures.js" */
/** @import { Position, Square } from "./position.js" */

const [rows, cols] = ["#rows", "#cols"].map((id) => find(id, HTMLInputElement));
const [undo, zoom] = ["#undo", "#zoom"].map((id) => find(id, HTMLButtonElement));

let position = opening();
/** The position in the address. During a drag it lags, since browsers limit how often that may change. */
let remembered = position;

/** @param {Position} next */
function change(next, notice = "") {
  position = next;
  [rows.value, cols.value] = [`${position.rows}`, `${position.cols}`];
  say("notice", notice);
  show(position);
}

function remember() {
  const fragment = toFragment(position);
  if (fragment !== toFragment(remembered)) history.pushState({ isEdit: true }, "", fragment);
  remembered = position;
  undo.disabled = !history.state?.isEdit;
}

/** @param {Position} next */
function commit(next) {
  change(next);
  remember();
}

function load() {
  const shared = location.hash ? fromFragment(location.hash) : opening();
  remembered = shared ?? opening();
  if (shared) history.replaceState(history.state, "", toFragment(shared));
  change(remembered, shared ? "" : "This link is damaged, so here is the opening position.");
  remember();
}

const chosenTool = () => find("[name=tool]:checked", HTMLInputElement).value;
/** @param {Square} square */
const pieceOn = (square) => /** @type {const} */ (["start", "target"]).find((end) => isSame(position[end], square));

/** A stroke that begins on a blocked square unblocks. @param {string} tool @param {Square} first @returns {(squares: Square[]) => void} */
function strokeOf(tool, first) {
  const blocks = !position.blocked.has(keyOf(first));
  return (crossed) => {
    const squares = crossed.filter((square) => contains(position, square));
    if (squares.length === 0) return;
    change(tool === "block" ? painted(position, squares, blocks) : { ...position, [tool]: squares.at(-1) });
  };
}

/** @type {Editor} */
const editor = {
  holdsPiece: (square) => Boolean(pieceOn(square)),
  click(square, tool = chosenTool()) {
    strokeOf(tool, square)([square]);
    remember();
  },
  drag(first) {
    const stroke = strokeOf(pieceOn(first) ?? chosenTool(), first);
    stroke([first]);
    return stroke;
  },
  endDrag: (keep) => (keep ? remember() : change(remembered)),
};
watchPointer(editor);
watchKeys(editor);

for (const input of [rows, cols]) {
  input.addEventListener("change", () => {
    if (isSide(input.valueAsNumber)) commit(resized(position, rows.valueAsNumber, cols.valueAsNumber));
    else change(position, "Rows and columns are whole numbers from 1 to 64.");
  });
}
find("#clear", HTMLButtonElement).addEventListener("click", () => commit({ ...position, blocked: new Set() }));
undo.addEventListener("click", () => history.back());
addEventListener("keydown", (event) => {
  const isTyping = event.target === rows || event.target === cols;
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo.click();
});
zoom.addEventListener("click", () => {
  zoom.ariaPressed = `${zoom.ariaPressed !== "true"}`;
  find("#squares .start", HTMLElement).scrollIntoView({ block: "nearest", inline: "center" });
});
for (const route of ["path", "map"]) {
  const button = find(`#${route}-copy`, HTMLButtonElement);
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(find(`#${route}-curl`, HTMLElement));
    // The newer clipboard API is missing on plain HTTP, which is how a container is often reached.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
history.scrollRestoration = "manual";
addEventListener("popstate", load);
load();
