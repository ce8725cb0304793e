// The position on the board, and the way back to earlier ones.
//
// Each edit is an entry in the browser's history, so Back and Forward work. Undo has a list of its
// own, because a browser forgets old entries, and going back too far would leave the site.

import { show } from "./answer.js";
import { fromFragment, toFragment } from "./link.js";
import { Message } from "./messages.js";
import { find } from "./page.js";
import { opening } from "./position.js";

/** @import { Position } from "./position.js" */

/** Each history entry holds a copy of the list, so it can't be endless. */
const MOST_UNDOS = 200;

const undoButton = find("#undo", HTMLButtonElement);
const notice = new Message("notice");

/** What the board shows. */
export let position = opening();
/** What the address holds. It differs from `position` only during a drag, or while a size is typed. */
export let saved = position;
/** @type {string[]} the fragments that Undo goes back to, the latest last */
let earlier = [];

/**
 * Shows a position that may still be dropped.
 * @param {Position} next
 */
export function preview(next) {
  position = next;
  notice.clear();
  show(position);
}

export function dropPreview() {
  if (position !== saved) preview(saved);
}

/** Makes what the board shows one step for Undo. */
export function save() {
  const before = toFragment(saved);
  if (toFragment(position) === before) saved = position;
  else enter([...earlier, before].slice(-MOST_UNDOS));
}

export function undo() {
  if (toFragment(position) !== toFragment(saved)) return dropPreview();
  const last = fromFragment(earlier.at(-1) ?? "");
  if (!last) return;
  preview(last);
  enter(earlier.slice(0, -1));
}

/** Shows the position in the address. */
export function load() {
  const shared = location.hash ? fromFragment(location.hash) : opening();
  preview(shared ?? opening());
  settle(history.state?.earlier ?? []);
  if (shared) history.replaceState(history.state, "", toFragment(shared));
  else notice.show("This link is damaged, so here is the opening position.");
}

/** @param {string[]} undos */
function enter(undos) {
  settle(undos);
  history.pushState({ earlier }, "", toFragment(saved));
}

/** @param {string[]} undos */
function settle(undos) {
  saved = position;
  earlier = undos;
  // A button that became `disabled` would drop the keyboard's focus.
  undoButton.ariaDisabled = `${earlier.length === 0}`;
}
