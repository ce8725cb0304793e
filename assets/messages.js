// Messages that stay until their cause is gone, or until they are dismissed.

import { find } from "./page.js";

export class Message {
  #text;
  #box;
  #isDismissed = false;

  /** @param {string} id that of the element with its text */
  constructor(id) {
    this.#text = find(`#${id}`, HTMLElement);
    this.#box = find(`.message:has(#${id})`, HTMLElement);
    find(`#${id} ~ .dismiss`, HTMLButtonElement).addEventListener("click", () => {
      this.#isDismissed = true;
      this.#box.hidden = true;
    });
  }

  /**
   * Once it has been dismissed, it stays hidden until it has been cleared.
   * @param {string} text
   */
  show(text) {
    this.#text.textContent = text;
    this.#box.hidden = this.#isDismissed;
  }

  clear() {
    this.#text.textContent = "";
    this.#box.hidden = true;
    this.#isDismissed = false;
  }
}
