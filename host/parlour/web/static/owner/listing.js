// A section of the owner's page that lists what the host has, and is read again often and after each change.

import { html } from "../lib/dom.js";
import { closeSheet, confirmSheet, stack } from "../lib/phone/widgets.js";
import { hasStatus, poll } from "../lib/request.js";
import { region } from "../lib/slot.js";

/** @import { Action, Child } from "../lib/types.js" */

const REFRESH_MS = 5000;

/** @type {Action[]} */
const refreshers = [];

export const refreshAll = () => Promise.all(refreshers.map((refresh) => refresh()));

// For a change's promise: `.then(closeAndRefresh)`.
export function closeAndRefresh() {
  closeSheet();
  return refreshAll();
}

// An action that asks first.
/** @param {string} title @param {string} text @param {string} label @param {() => Promise<unknown>} action */
export const confirming = (title, text, label, action) => () =>
  confirmSheet(title, text, label, () => action().then(closeAndRefresh));

/**
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} load
 * @param {(found: T) => Child} draw
 * @param {Child[]} controls
 */
export function listing(title, load, draw, ...controls) {
  const list = stack();
  const show = region(list);
  let asked = 0;

  async function refresh() {
    const ticket = ++asked;
    try {
      const found = await load();
      if (ticket === asked) show(found, () => draw(found));
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      location.reload();
    }
  }

  refreshers.push(poll(refresh, REFRESH_MS));
  return html("section", { class: "stack", "aria-label": title }, html("h3", {}, title), controls, list);
}
