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
/** What the address holds. It differs from `position` only during a drag. */
let saved = position;
/** @type {string[]} the fragments that Undo goes back to, the latest last */
let earlier = [];
/** @type {{before: Position, undos: string[], hasEntry: boolean} | undefined} since a field's first key */
let typing;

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
  if (isSamePosition(position, saved)) saved = position;
  else enter(withOneMore(earlier, saved));
}

/**
 * Saves what a field holds after a key. All its keys are one step for Undo, and each changes the
 * position from before the first. So the 1 on the way to 12 rows cuts nothing off for good.
 * @param {(before: Position) => Position} change
 */
export function saveTyped(change) {
  const { before, undos, hasEntry } = typing ?? { before: saved, undos: earlier, hasEntry: false };
  preview(change(before));
  const hasChanged = !isSamePosition(position, before);
  settle(hasChanged ? withOneMore(undos, before) : undos);
  if (hasEntry) history.replaceState({ earlier }, "", toFragment(saved));
  else if (hasChanged) history.pushState({ earlier }, "", toFragment(saved));
  typing = { before, undos, hasEntry: hasEntry || hasChanged };
}

export function finishTyping() {
  typing = undefined;
}

export function undo() {
  if (!isSamePosition(position, saved)) return dropPreview();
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
  finishTyping();
  // A button that became `disabled` would drop the keyboard's focus.
  undoButton.ariaDisabled = `${earlier.length === 0}`;
}

/** @param {string[]} undos @param {Position} last */
const withOneMore = (undos, last) => [...undos, toFragment(last)].slice(-MOST_UNDOS);

/** @param {Position} one @param {Position} other */
const isSamePosition = (one, other) => toFragment(one) === toFragment(other);
