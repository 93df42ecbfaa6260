// Doubles from a phone: setting the table for it, changing the shooter, and queueing as a pair.

import { html } from "../lib/dom.js";
import { namesOf, playerAt, turnOf } from "../lib/doubles.js";
import { button, confirmSheet, form, link, muted, nameEntry, openSheet } from "../lib/phone/widgets.js";
import { post, remove } from "../lib/request.js";
import { asking } from "../lib/seat/undo.js";
import { isolated, SIDES } from "../lib/teams.js";
import { drawSeatPlan } from "./seats.js";

/** @import { QueuePlace } from "../lib/protocol.js" */
/** @import { GameClient, TableClient } from "../lib/seat/client.js" */

/** @param {TableClient} table */
export const partnersAt = ({ seats }) => SIDES.filter((side) => seats[side]?.partner).length;

/** @param {TableClient} table */
const setForDoubles = (table) => post(`${table.path}/doubles`);
/** @param {TableClient} table */
const changePartners = (table) => post(`${table.path}/doubles/partners`);

// For someone who is seated between games.
/** @param {TableClient} table */
export function drawFormat(table) {
  if (!table.seats.doubles) return button("Play doubles", () => setForDoubles(table));
  if (partnersAt(table) === SIDES.length) return button("Change partners", () => changePartners(table));
  const isIdle = SIDES.every((side) => table.seats[side]?.partner?.open ?? true);
  return isIdle && button("Back to singles", () => remove(`${table.path}/doubles`));
}

// Its part of a game's menu.
/** @param {GameClient} table */
export function doublesLinks(table) {
  const { state, seats } = table;
  const [turn, isOver] = [turnOf(state), state.phase === "over"];
  if (!seats.doubles) return isOver && link("Play doubles", "Two to a side", () => setForDoubles(table));
  const openPlayers = () => openSheet("Players", () => drawSeatPlan(table));
  return [
    turn !== null && shooterLink(table, 1 - turn),
    link("Players", "Who has each seat", openPlayers),
    isOver && partnersAt(table) === SIDES.length && link("Change partners", "", () => changePartners(table)),
  ];
}

/** @param {GameClient} table @param {number} shooter */
function shooterLink(table, shooter) {
  const shoots = `${isolated(playerAt(table.state, table.state.possession, shooter))} shoots`;
  const confirm = () =>
    confirmSheet("Switch the shooter?", `${shoots} now, and the turns go on from there.`, asking(table, "Switch"), () =>
      table.move("correction", { shooter }),
    );
  return link("Switch the shooter", `${shoots} instead`, confirm);
}

// Whoever last played beside this player is offered again.
/** @param {TableClient} table */
export function pairButton(table) {
  const { state, player } = table;
  const own =
    state && SIDES.map((side) => namesOf(state.teams[side])).find((names) => names.includes(player?.name ?? ""));
  const value = own?.find((each) => each !== player?.name);
  const open = () =>
    openSheet("Queue as a pair", (close) => [
      muted("You get a side together. A partner who has joined agrees on their own phone, and any other shares yours."),
      form(nameEntry("Your partner's name", { autofocus: true, value }), "Join the queue", ({ name }) =>
        post("/api/queue", { partner: name }).then(close),
      ),
    ]);
  return button("Queue with a partner", open);
}

/** @param {TableClient} table @param {QueuePlace} place */
export function drawPairing(table, place) {
  const partner = place.id === table.player?.id ? place.partner : place;
  if (partner) return html("p", { class: "pairing" }, `Doubles, with ${isolated(partner.name)}.`);
  if (!place.invited) return pairButton(table);
  return html(
    "p",
    { class: "pairing" },
    `${isolated(place.invited.name)} has yet to agree. Until then you are waiting alone.`,
  );
}

/** @param {TableClient} table */
export const drawInvitations = ({ venue, player }) =>
  venue.queue
    .filter(({ invited }) => invited && invited.id === player?.id)
    .map(({ name }) =>
      link(`Partner ${isolated(name)}`, "They are in the queue, and ask you to play doubles", () =>
        post("/api/queue", { partner: name }),
      ),
    );
