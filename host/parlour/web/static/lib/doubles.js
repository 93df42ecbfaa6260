// Two to a side: who they are, and whose down it is.

import { TABLE_GAME } from "./games.js";
import { membersOf, SIDES } from "./teams.js";

/** @import { LookView, SeatsView, State, Team, TeamsView, TeamView } from "./protocol.js" */

// What the one who has the down does, at each end.
/** @type {Record<string, string>} */
export const DUTIES = { offense: "shoots", defense: "defends" };

/** @param {TeamView} team */
export const namesOf = (team) => team.players ?? [team.name];

// One or two people as one team, which wears the first's colors.
/** @template {LookView} T @param {T} first @param {LookView | undefined} [second] @returns {T} */
export const asTeam = (first, second) => (second ? { ...first, name: `${first.name} & ${second.name}` } : first);

/** @param {SeatsView} seats */
export const teamsIn = ({ home, away }) => ({
  home: home && asTeam(home, home.partner),
  away: away && asTeam(away, away.partner),
});

// Whether all who are seated play on that side of these teams.
/** @param {SeatsView} seats @param {TeamsView} teams */
export const sitAsIn = (seats, teams) =>
  SIDES.every((side) => membersOf(seats[side]).every(({ name }) => namesOf(teams[side]).includes(name)));

// Which of each side's two has this down: 0 or 1. It is null unless a doubles game is in play.
/** @param {State} state */
export const turnOf = (state) => (state.game === TABLE_GAME && state.phase !== "over" ? (state.shooter ?? null) : null);

// A side's first or second player, with a stand-in for a name that nobody has given.
/** @param {{ teams: TeamsView }} game @param {Team} side @param {number} place */
export function playerAt({ teams }, side, place) {
  const names = namesOf(teams[side]);
  return names[place] ?? (names[0] ? `${names[0]}'s partner` : `${side === "home" ? "Home" : "Away"} ${place + 1}`);
}

/** @param {State} state @param {Team} side */
export function playerUp(state, side) {
  const turn = turnOf(state);
  return turn === null ? null : playerAt(state, side, turn);
}
