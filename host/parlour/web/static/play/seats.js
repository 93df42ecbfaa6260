// The table's two or four seats. A tap takes one, or puts a guest in it or out of it.

import { html } from "../lib/dom.js";
import { namesOf } from "../lib/doubles.js";
import { icon } from "../lib/phone/icons.js";
import { button, closeSheet, confirmSheet, name } from "../lib/phone/widgets.js";
import { remove } from "../lib/request.js";
import { openGuestSheet } from "../lib/seat/share.js";
import { isLive } from "../lib/situation.js";
import { drawLogo, isolated, membersOf, SIDES, teamOf, teamStyle } from "../lib/teams.js";

/** @import { SeatView, State, Team } from "../lib/protocol.js" */
/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Action } from "../lib/types.js" */

/** @typedef {TableClient & { state: State }} Client */
/** @typedef {{ note: string, label?: string, action?: Action }} Offer */

/** @param {TableClient} table @param {Team} side */
const placesOn = ({ seats }, side) => (seats.doubles ? [seats[side], seats[side]?.partner] : [seats[side]]);

/** @param {TableClient} table */
export const hasRoom = (table) => SIDES.some((side) => placesOn(table, side).some((seat) => !seat || seat.open));

/** @param {Client} table */
export function drawSeatPlan(table) {
  /** @param {Team} side */
  const column = (side) => {
    const absent = absentFrom(table, side);
    const seats = placesOn(table, side).map((seat) => drawSeat(table, side, seat, seat ? seat.name : absent.shift()));
    return html("div", { class: "places" }, seats);
  };
  const kind = table.seats.doubles ? "seats doubles" : "seats";
  return html("div", { class: kind }, column("home"), html("b", {}, "vs"), column("away"));
}

// Those on a side of the game in play who have no seat now.
/** @param {Client} table @param {Team} side */
function absentFrom(table, side) {
  if (!isLive(table.state)) return [];
  if (!table.seats.doubles) return [table.team(side).name];
  const seated = membersOf(table.seats[side]).map((seat) => seat.name);
  return namesOf(table.state.teams[side]).filter((each) => each && !seated.includes(each));
}

/** @param {Client} table @param {Team} side @param {SeatView | null | undefined} seat @param {string | null} [whose] */
function drawSeat(table, side, seat, whose) {
  const team = teamOf({ teams: table.seats }, side);
  const { note, label, action } = offerFor(table, side, seat);
  return html(
    "div",
    { class: `seat ${seat ? "taken" : ""}`, style: teamStyle(team), "data-side": side },
    html("span", { class: "crest" }, seat ? drawLogo(team.logo) : icon("plus")),
    name(whose ?? "Open seat"),
    html("small", { class: "muted" }, note),
    action && button("", action, "cover", { "aria-label": label }),
  );
}

/** @param {Client} table @param {Team} side @param {SeatView | null | undefined} seat @returns {Offer} */
function offerFor(table, side, seat) {
  const isOpen = !seat || seat.open;
  if (!table.sides.length) {
    const note = seat?.player ? "Idle: tap to sit" : "Tap to sit";
    return isOpen ? { note, label: `Sit in the ${side} seat`, action: () => table.sit({ side }) } : { note: "" };
  }
  if (!table.seats.doubles) return { note: table.holds(side) ? "This phone" : "" };
  if (seat?.player === table.player?.id) return { note: "You" };
  if (seat && seat.holder === table.player?.id) {
    return { note: "On this phone", label: `Free the seat of ${seat.name}`, action: () => confirmFreeing(table, seat) };
  }
  const hasOwnPhone = !table.holds(side) && membersOf(table.seats[side]).some(({ open }) => !open);
  if (!isOpen || hasOwnPhone) return { note: seat?.open ? "Idle" : "" };
  const note = seat ? "Idle" : "Add a name";
  return { note, label: `Add a player to the ${side} side`, action: () => openGuestSheet(table, side) };
}

/** @param {Client} table @param {SeatView} seat */
function confirmFreeing(table, seat) {
  const text = isLive(table.state) ? "This game still goes on their record." : "They share this phone.";
  confirmSheet(`Free ${isolated(seat.name ?? "")}'s seat?`, text, "Free the seat", () =>
    remove(`${table.path}/seats/${seat.player}`).then(closeSheet),
  );
}
