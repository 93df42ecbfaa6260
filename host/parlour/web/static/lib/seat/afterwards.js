// What a finished game means for this phone's player at the venue: a title, or going to the back of the queue.

import { isReal } from "../games.js";
import { membersOf, otherSide } from "../teams.js";

/** @import { TournamentView } from "../protocol.js" */
/** @import { GameClient } from "./client.js" */

/** @param {TournamentView} competition */
const allFixtures = ({ league, rounds }) => [...(league?.rounds ?? []), ...rounds].flatMap(({ fixtures }) => fixtures);

// The competition that this game belongs to, and its champion, if that is one of the game's two players.
/** @param {GameClient} table */
export function titleWon({ venue, state }) {
  for (const competition of venue.competitions) {
    const fixture = allFixtures(competition).find(({ games }) =>
      games.some(({ game_id }) => game_id === state.game_id),
    );
    const champion = competition.entrants.find(({ id }) => id === competition.champion);
    if (champion && fixture?.players.includes(champion.id)) return { competition: competition.name, champion };
  }
  return null;
}

// Whether this player has lost, and has no fixture to wait for.
/** @param {GameClient} table */
export function mayQueueAgain({ id, state, seats, venue, player }) {
  if (!(player && state.winner && isReal(id))) return false;
  const hasLost = membersOf(seats[otherSide(state.winner)]).some((seat) => seat?.player === player.id);
  const fixtures = venue.competitions.flatMap(allFixtures);
  return hasLost && !fixtures.some(({ called, players }) => called && players.includes(player.id));
}
