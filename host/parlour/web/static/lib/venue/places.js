// Where each player is: seated, called to a table, or in the bracket.

import { listen } from "../socket.js";

/** @import { FixtureView, PlayerView, TournamentView, VenueView } from "../protocol.js" */

/** @typedef {{ venue: VenueView, player: PlayerView | null }} Visitor */

/** @param {(venue: VenueView, isFirst: boolean) => void} onVenue */
export const watchVenue = (onVenue) => listen("/api/venue", onVenue);

/** @param {TournamentView} tournament @param {number | null} id */
export const entrantOf = (tournament, id) => tournament.entrants.find((entrant) => entrant.id === id);

// Where the two players of a fixture that is still to be decided are seated, if they are.
/** @param {FixtureView} fixture @param {VenueView["seated"]} seated */
export function placeOf({ players, winner }, seated) {
  /** @param {[string, VenueView["seated"][string]]} entry */
  const holdsBoth = ([, table]) =>
    !table.sides && players.every((player) => table.players.some(({ id }) => id === player));
  const found = winner ? null : Object.entries(seated).find(holdsBoth);
  return found ? { tableId: found[0], playing: found[1].playing } : null;
}

// A player's latest fixture, with the name of its round.
/** @param {TournamentView} tournament @param {number} player */
export const fixtureOf = (tournament, player) =>
  tournament.rounds
    .flatMap(({ name, fixtures }) => fixtures.map((fixture) => ({ ...fixture, round: name })))
    .findLast(({ players }) => players.includes(player));

/** @param {Visitor} visitor */
export const seatOf = ({ venue: { seated }, player }) =>
  Object.keys(seated).find((tableId) => seated[tableId].players.some(({ id }) => id === player?.id));

// The fixture that this player has been seated for, and has yet to start.
/** @param {Visitor} visitor */
export function calledTo({ venue: { tournament, seated }, player }) {
  const fixture = tournament && player && fixtureOf(tournament, player.id);
  const place = fixture && placeOf(fixture, seated);
  return fixture && place && !place.playing ? { round: fixture.round, tableId: place.tableId } : null;
}

// What stands in for a rematch once a game is over, or null if the two are free to play on.
/** @param {Visitor} visitor */
export function whyNoRematch({ venue: { tournament, queue, seated }, player }) {
  const rounds = tournament?.phase === "playing" ? tournament.rounds : [];
  const open = rounds.flatMap(({ fixtures }) => fixtures).filter(({ winner }) => !winner);
  if (open.some(({ players }) => player && players.includes(player.id)))
    return "The tournament goes on. This page will tell you when you are up.";
  if (open.some((fixture) => fixture.players.every(Boolean) && !placeOf(fixture, seated)))
    return "The tournament needs this table next.";
  return queue.length ? "Others are waiting, so the winner stays on." : null;
}
