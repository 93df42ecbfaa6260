// What a finished game means for this phone's player at the venue: a title, or going to the back of the queue.

import { isReal } from "../games.js";
import { membersOf, otherSide } from "../teams.js";

/** @import { TournamentView } from "../protocol.js" */
/** @import { GameClient } from "./client.js" */

/** @param {TournamentView} competition */
const allFixtures = ({ league, rounds }) => [...(league?.rounds ?? []), ...rounds].flatMap(({ fixtures }) => fixtures);

// The fixture that the table's game was played for, with its competition.
/** @param {GameClient} table */
export const fixturePlayed = ({ venue, state }) =>
  venue.competitions
    .flatMap((competition) => allFixtures(competition).map((fixture) => ({ ...fixture, competition })))
    .find(({ games }) => games.some(({ game_id }) => game_id === state.game_id));

// The name of that competition, and its champion, if that is one of the game's two players.
/** @param {GameClient} table */
export function titleWon(table) {
  const fixture = fixturePlayed(table);
  if (!fixture) return null;
  const { name, entrants, champion: id } = fixture.competition;
  const champion = entrants.find((entrant) => entrant.id === id && fixture.players.includes(id));
  return champion ? { competition: name, champion } : null;
}

// Whether this player has lost, and has no fixture to wait for.
/** @param {GameClient} table */
export function mayQueueAgain({ id, state, seats, venue, player }) {
  if (!(player && state.winner && isReal(id))) return false;
  const hasLost = membersOf(seats[otherSide(state.winner)]).some((seat) => seat?.player === player.id);
  const fixtures = venue.competitions.flatMap(allFixtures);
  return hasLost && !fixtures.some(({ called, players }) => called && players.includes(player.id));
}
