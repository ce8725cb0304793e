// Messages that stay until their cause is gone, or until they are dismissed.
//
// A message fades where it stands. If it vanished at once, a tap that was meant for it would land
// on whatever is behind it.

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
      if (this.#box.classList.contains("fading")) return;
      this.#isDismissed = true;
      this.#fade();
    });
    this.#box.addEventListener("animationend", () => (this.#box.hidden = true));
  }

  /**
   * Once it has been dismissed, it stays hidden until it has been cleared.
   * @param {string} text
   */
  show(text) {
    if (this.#isDismissed) return;
    this.#text.textContent = text;
    this.#box.classList.remove("fading");
    this.#box.hidden = false;
  }

  clear() {
    this.#isDismissed = false;
    this.#fade();
  }

  #fade() {
    this.#box.classList.add("fading");
  }
}
