// When this player's turn comes: the queue, and being called to a table.

import { tablePage } from "../lib/addresses.js";
import { buzz } from "../lib/buzz.js";
import { html } from "../lib/dom.js";
import { button, link, muted } from "../lib/phone/widgets.js";
import { post, remove } from "../lib/request.js";
import { calledTo, seatOf, watchVenue } from "../lib/venue/places.js";
import { ordinal, tableName } from "../lib/venue/words.js";
import { drawInvitations, drawPairing, pairButton } from "./doubles.js";

/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Child } from "../lib/types.js" */
/** @import { Visitor } from "../lib/venue/places.js" */

const KEEP_SEAT_MS = 30_000;
// Leaving the page would cut the buzz short.
const BUZZ_MS = 600;
/** @param {Child} title @param {Child[]} children */
const card = (title, ...children) => html("div", { class: "card stack" }, html("h2", {}, title), children);

// Keeps `table.venue` up to date, and follows this player to whichever table they are given.
/** @param {TableClient} table */
export function followVenue(table) {
  /** @type {{ wasQueued: boolean, call: string } | undefined} */
  let before;

  watchVenue((venue) => {
    table.venue = venue;
    const now = { seat: seatOf(table), wasQueued: placeInQueue(table) > 0, call: JSON.stringify(calledTo(table)) };
    if (before && now.seat && (before.wasQueued || (calledTo(table) && now.call !== before.call))) {
      buzz({ loud: true });
      const page = tablePage("/play", now.seat);
      if (now.seat !== table.id) setTimeout(() => location.assign(page), BUZZ_MS);
    }
    before = now;
    if (table.hasHeard) table.onChange();
  });
  // A seat lapses between games unless its player is here.
  setInterval(() => {
    if (!document.hidden && table.sides.length) table.sit().catch(() => {});
  }, KEEP_SEAT_MS);
}

/** @param {Visitor} visitor */
export const placeInQueue = ({ venue, player }) =>
  1 + venue.queue.findIndex(({ id, partner }) => player && [id, partner?.id].includes(player.id));

/** @param {TableClient} table @param {boolean} hasRoom */
export function drawQueue(table, hasRoom) {
  const [place, waiting, seat] = [placeInQueue(table), table.venue.queue.length, seatOf(table)];
  if (seat) return seat !== table.id && link("You have a seat", tableName(seat), tablePage("/play", seat));
  if (place) {
    return card(
      place === 1 ? "You are next" : `You are ${ordinal(place)} in the queue`,
      muted("Keep this page open. It buzzes when you have a seat."),
      drawPairing(table, table.venue.queue[place - 1]),
      drawInvitations(table),
      button("Leave the queue", () => remove("/api/queue"), "quiet"),
    );
  }
  const label = waiting ? `Join the queue (${waiting} waiting)` : "Play next";
  return (
    (!hasRoom || waiting > 0) && [
      button(label, () => post("/api/queue"), "primary"),
      drawInvitations(table),
      pairButton(table),
    ]
  );
}
