// Where each player is: seated, called to a table, or in a competition.

import { listen } from "../socket.js";
import { isolated } from "../teams.js";
import { must } from "../values.js";

/** @import { FixtureCall, FixtureView, PlayerView, RoundView, TournamentView, VenueView } from "../protocol.js" */

/** @typedef {{ venue: VenueView, player: PlayerView | null }} Visitor */

/** @param {(venue: VenueView, isFirst: boolean) => void} onVenue */
export const watchVenue = (onVenue) => listen("/api/venue", onVenue);

/** @param {TournamentView} tournament @param {number | null} id */
export const entrantOf = (tournament, id) => tournament.entrants.find((entrant) => entrant.id === id);

/** @param {Pick<VenueView, "competitions">} venue @param {FixtureCall} call */
export const competitionOf = ({ competitions }, call) => must(competitions.find(({ id }) => id === call.competition));

// Where a fixture is being played, or is about to be.
/** @param {TournamentView} tournament @param {FixtureView} fixture @param {VenueView["seated"]} seated */
export function placeOf({ id }, { stage, players }, seated) {
  /** @param {[string, VenueView["seated"][string]]} entry */
  const isThere = ([, { fixture: call }]) =>
    call?.competition === id && call.stage === stage && call.players.every((player) => players.includes(player));
  const found = Object.entries(seated).find(isThere);
  return found ? { tableId: found[0], playing: found[1].playing } : null;
}

// A player's fixtures, each with the name of its round.
/** @param {RoundView[]} rounds @param {number} player */
export const fixturesOf = (rounds, player) =>
  rounds
    .flatMap(({ name, fixtures }) => fixtures.map((fixture) => ({ ...fixture, round: name })))
    .filter(({ players }) => players.includes(player));

/** @param {Visitor} visitor */
export const seatOf = ({ venue: { seated }, player }) =>
  Object.keys(seated).find((tableId) => seated[tableId].players.some(({ id }) => id === player?.id));

// The fixture that this player has been seated for, and has yet to start.
/** @param {Visitor} visitor */
export function calledTo({ venue, player }) {
  const tableId = seatOf({ venue, player });
  const call = tableId && !venue.seated[tableId].playing && venue.seated[tableId].fixture;
  if (!call) return null;
  const where = venue.competitions.length > 1 ? `${isolated(competitionOf(venue, call).name)} · ` : "";
  return { round: where + call.round, tableId };
}

// What stands in for a rematch once a game is over, or null if the two are free to play on.
/** @param {Visitor} visitor @param {boolean} winnerStays */
export function whyNoRematch({ venue: { competitions, queue, seated, up_next }, player }, winnerStays) {
  const here = Object.values(seated).find(({ players }) => players.some(({ id }) => id === player?.id))?.players ?? [];
  /** @param {FixtureView} fixture */
  const isHalfPlayed = ({ due, games, players }) =>
    due && games.length > 0 && players.every((each) => here.some(({ id }) => id === each));
  for (const { league, rounds, has_nights } of competitions) {
    const own = player ? fixturesOf([...(league?.rounds ?? []), ...rounds], player.id) : [];
    if (own.some(isHalfPlayed)) return "It is the best of three. This page will tell you when the next game is up.";
    if (own.some(({ winner, called }) => called || !(winner || has_nights)))
      return `The ${league ? "league" : "tournament"} goes on. This page will tell you when you are up.`;
  }
  if (up_next.length) return "The tournament needs this table next.";
  return queue.length ? `Others are waiting${winnerStays ? ", so the winner stays on" : " for this table"}.` : null;
}
