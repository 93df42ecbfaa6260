// Freeing one seat of a table, or all of them. The host says if that would interrupt a game.

import { html } from "../lib/dom.js";
import { button, enabledSoon, link, openSheet } from "../lib/phone/widgets.js";
import { messageOf, needs, remove } from "../lib/request.js";
import { isolated, membersOf, SIDES } from "../lib/teams.js";
import { closeAndRefresh } from "./listing.js";

/** @import { SeatsView } from "../lib/protocol.js" */
/** @import { Action } from "../lib/types.js" */

/** @param {string} title @param {string} words @param {string} label @param {Action} action */
export const askFirst = (title, words, label, action) =>
  openSheet(title, () => [html("p", {}, words), enabledSoon(button(label, action, "primary"))]);

/** @param {string} path @param {string} title @param {string} label */
async function free(path, title, label) {
  try {
    await remove(`${path}?ask=true`).then(closeAndRefresh);
  } catch (error) {
    if (!needs(error, "confirmation")) throw error;
    const words = `${messageOf(error)} The score is kept, and they can come back to it.`;
    askFirst(title, words, label, () => remove(path).then(closeAndRefresh));
  }
}

/** @param {string} tablePath @param {SeatsView} seats */
export function drawFreeing(tablePath, seats) {
  const path = `${tablePath}/seats`;
  const people = SIDES.flatMap((side) => membersOf(seats[side])).filter((seat) => seat.player);
  if (!seats.home && !seats.away) return null;
  return [
    people.length > 1 &&
      people.map(({ player, name }) =>
        link(`Free ${isolated(name ?? "")}’s seat`, "", () => free(`${path}/${player}`, "Free the seat?", "Free it")),
      ),
    link("Free the seats", "", () => free(path, "Free the seats?", "Free them")),
  ];
}
