// Finds the page's elements, and writes text into them.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * It writes text, and never markup.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  find(`#${id}`, HTMLElement).textContent = text;
}
