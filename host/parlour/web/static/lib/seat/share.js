// Several players on one phone.

import { icon } from "../phone/icons.js";
import { button, form, muted, nameEntry, openSheet } from "../phone/widgets.js";
import { membersOf } from "../teams.js";

/** @import { Team } from "../protocol.js" */
/** @import { TableClient } from "./client.js" */

/** @param {TableClient} table */
export const shareButton = (table) =>
  button([icon("pass_on"), "Share this phone"], () => openGuestSheet(table, table.opponent));

/** @param {TableClient} table @param {Team} side */
export function openGuestSheet(table, side) {
  const isPartner = membersOf(table.seats[side]).some(({ player }) => player === table.player?.id);
  const label = isPartner ? "Your partner's name" : "Your opponent's name";
  openSheet("Share this phone", (close) => [
    muted(isPartner ? "You make your calls on it in turn." : "You pass it across the table for each secret call."),
    form(nameEntry(label, { autofocus: true }), "Add player", ({ name }) =>
      table.sit({ side, guest: name }).then(close),
    ),
  ]);
}
