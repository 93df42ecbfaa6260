// What the card pages add to the phones' controls.

import { fill } from "../lib/dom.js";
import { button, confirmSheet, toast } from "../lib/phone/widgets.js";
import { hasStatus, messageOf } from "../lib/request.js";

/** @import { CardState } from "../lib/protocol.js" */
/** @import { Action, Attributes, Child } from "../lib/types.js" */

export const goAndJoin = () => location.replace("/play?next=/cards");

// Runs a request. Someone who has not joined is sent to do so, and any other failure is shown.
/** @template T @param {() => Promise<T>} request */
export async function attempt(request) {
  try {
    return await request();
  } catch (error) {
    if (hasStatus(error, 401)) goAndJoin();
    else toast(messageOf(error));
  }
}

/** @param {Child} label @param {Action} onclick @param {Attributes} [more] */
export const primary = (label, onclick, more) => button(label, onclick, "primary", more);

// Redraws, and gives the focus back to the control in the same place, so that a keyboard is not thrown to the top.
/** @param {HTMLElement} element @param {Child[]} children */
export function redraw(element, ...children) {
  const controls = () =>
    [...element.querySelectorAll("button, input, summary, a")].filter((control) => control instanceof HTMLElement);
  const place = controls().findIndex((control) => control.matches(":focus-visible"));
  fill(element, children);
  controls()[place]?.focus({ preventScroll: true });
}

// A kick before fourth down is more often a slip of the thumb than a plan.
/** @param {CardState} state @param {Action} kick */
export const confirmEarlyKick = (state, kick) => () =>
  state.try || state.down === 4 ? kick() : confirmSheet("Kick now?", "It is not fourth down yet.", "Kick", kick);
