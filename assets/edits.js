// The position on the board, and the ways to earlier and later ones.
//
// Each edit is an entry in the browser's history, so Back and Forward work. Undo and Redo have lists
// of their own, because a browser forgets old entries, and going back too far would leave the site.

import { show } from "./answer.js";
import { fromFragment, toFragment } from "./link.js";
import { Message } from "./messages.js";
import { find } from "./page.js";
import { opening } from "./position.js";

/** @import { Position } from "./position.js" */
/** @typedef {{earlier: string[], later: string[]}} Steps fragments for Undo and Redo, the nearest last */

/** Each history entry holds a copy of the lists, so they can't be endless. */
const MOST_UNDOS = 200;

const undoButton = find("#undo", HTMLButtonElement);
const redoButton = find("#redo", HTMLButtonElement);
const notice = new Message("notice");

/** What the board shows. */
export let position = opening();
/** What the address holds. It differs from `position` only during a preview. */
let saved = position;
/** @type {Steps} */
let steps = { earlier: [], later: [] };
/** @type {{before: Position, stepsBefore: Steps, hasEntry: boolean} | undefined} since a field's first key */
let typing;
/**
 * Whether this history entry only repeats the one before it, because its typing came to nothing.
 * A page can't delete an entry. So Back passes over this one, and the next edit takes its place.
 */
let isSpareEntry = false;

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
  typing = undefined;
  if (isSamePosition(position, saved)) saved = position;
  else enter(afterAnEdit(steps, saved));
}

/**
 * Saves what a field holds after a key. All its keys are one step for Undo, and each changes the
 * position from before the first. So the 1 on the way to 12 rows cuts nothing off for good.
 * @param {(before: Position) => Position} change
 */
export function saveTyped(change) {
  typing ??= { before: saved, stepsBefore: steps, hasEntry: false };
  const { before, stepsBefore, hasEntry } = typing;
  preview(change(before));
  const hasChanged = !isSamePosition(position, before);
  if (!(hasChanged || hasEntry)) return;
  const isSpare = !hasChanged;
  enter(hasChanged ? afterAnEdit(stepsBefore, before) : stepsBefore, { replaces: hasEntry, isSpare });
  typing.hasEntry = true;
}

/**
 * What is being typed is the latest edit, and so is text that a field has refused. If that text
 * has changed nothing on the board, only the text goes.
 * @param {boolean} hasRefusedText
 */
export function undo(hasRefusedText) {
  const isOnlyText = typing ? isSamePosition(position, typing.before) : hasRefusedText;
  if (isOnlyText) return save();
  if (!isSamePosition(position, saved)) return dropPreview();
  const { earlier, later } = steps;
  goTo(earlier.at(-1), { earlier: earlier.slice(0, -1), later: [...later, toFragment(saved)] });
}

export function redo() {
  if (!isSamePosition(position, saved)) return;
  const { earlier, later } = steps;
  goTo(later.at(-1), { earlier: [...earlier, toFragment(saved)], later: later.slice(0, -1) });
}

/** Shows the position in the address. */
export function load() {
  const shared = location.hash ? fromFragment(location.hash) : opening();
  preview(shared ?? opening());
  typing = undefined;
  isSpareEntry = history.state?.isSpare ?? false;
  settle({ earlier: history.state?.earlier ?? [], later: history.state?.later ?? [] });
  if (shared) history.replaceState(history.state, "", toFragment(shared));
  else notice.show("This link is damaged, so here is the opening position.");
}

/** Follows Back or Forward. */
export function followHistory() {
  const left = { position: saved, isSpareEntry };
  load();
  if (left.isSpareEntry && isSamePosition(left.position, saved)) history.back();
}

/**
 * @param {string | undefined} fragment
 * @param {Steps} next
 */
function goTo(fragment, next) {
  const found = fromFragment(fragment ?? "");
  if (!found) return;
  typing = undefined;
  preview(found);
  enter(next);
}

/**
 * Puts what the board shows into the history.
 * @param {Steps} next
 */
function enter(next, { replaces = false, isSpare = false } = {}) {
  settle(next);
  const state = { ...steps, isSpare };
  if (replaces || isSpareEntry) history.replaceState(state, "", toFragment(saved));
  else history.pushState(state, "", toFragment(saved));
  isSpareEntry = isSpare;
}

/** @param {Steps} next */
function settle(next) {
  saved = position;
  steps = next;
  // A button that became `disabled` would drop the keyboard's focus.
  undoButton.ariaDisabled = `${steps.earlier.length === 0}`;
  redoButton.ariaDisabled = `${steps.later.length === 0}`;
}

/** @param {Steps} before @param {Position} last @returns {Steps} */
const afterAnEdit = ({ earlier }, last) => ({ earlier: [...earlier, toFragment(last)].slice(-MOST_UNDOS), later: [] });

/** @param {Position} one @param {Position} other */
const isSamePosition = (one, other) => toFragment(one) === toFragment(other);
