// The screens that open competitions take turns to show between games.

import { html } from "../lib/dom.js";
import { isolated } from "../lib/teams.js";
import { drawPeople, queuePanel } from "../lib/venue/boards.js";
import { drawBracket, screensOf } from "../lib/venue/bracket.js";
import { callsOf, drawCalls } from "../lib/venue/fixtures.js";
import { panel } from "../lib/venue/panel.js";
import { drawStandings } from "../lib/venue/standings.js";
import { describeRules, stateOf } from "../lib/venue/words.js";

/** @import { RoundView, Standing, TournamentView, VenueView } from "../lib/protocol.js" */
/** @import { Child } from "../lib/types.js" */

/** @typedef {{ tournament: TournamentView, part: string, rounds?: RoundView[], lines?: Standing[] }} Screen */

const MOST_STANDINGS = 8;
const MOST_CALLS = 4;
const MOST_PEOPLE = 6;
// The queue, when there is one, takes the lower half of the order of play's room.
const SHARED = { calls: 2, people: 3 };

/** @param {number} index @param {number} parts */
const partOf = (index, parts) => (parts > 1 ? `Part ${index + 1} of ${parts}` : "");

// A league shows its standings until its play-offs, and then their bracket.
/** @param {TournamentView} tournament @returns {Screen[]} */
export function screensFor(tournament) {
  if (tournament.rounds.length)
    return screensOf(tournament).map((rounds, index, all) => ({ tournament, rounds, part: partOf(index, all.length) }));
  const standings = tournament.league?.standings ?? [];
  const parts = Math.ceil(standings.length / MOST_STANDINGS);
  const each = Math.ceil(standings.length / parts);
  return Array.from({ length: parts }, (_, index) => ({
    tournament,
    lines: standings.slice(index * each, (index + 1) * each),
    part: partOf(index, parts),
  }));
}

// `waiting` is who else is up or queueing, which is shown if the competition has nothing to say there.
/** @param {Screen} screen @param {VenueView} venue @param {string} tableId @param {Child} waiting */
export function drawScreen({ tournament, part, rounds, lines }, venue, tableId, waiting) {
  const { name, league, settings } = tournament;
  if (league && lines) {
    const note = [stateOf(tournament), part].filter(Boolean).join(" · ");
    const standings = panel(name, note, drawStandings(tournament, league, { lines, links: false }));
    return [standings, drawTonight(tournament, venue, tableId) || waiting];
  }
  // This table's own fixture may be on another part, or in another competition.
  const here = venue.seated[tableId];
  const isElsewhere = here?.fixture && (part || here.fixture.competition !== tournament.id);
  const upNow = isElsewhere && `Up now: ${here.players.map((player) => isolated(player.name)).join(" v ")}`;
  const note = [upNow, part].filter(Boolean).join(" · ") || (league ? "Play-offs" : describeRules(settings));
  const bracket = panel(name, note, drawBracket(tournament, venue.seated, { rounds, links: false }));
  return [bracket, queuePanel(venue, MOST_PEOPLE) || (tournament.night && drawCheckIn(tournament, venue))];
}

/** @param {TournamentView} tournament @param {VenueView} venue @param {string} tableId */
function drawTonight(tournament, venue, tableId) {
  const own = venue.seated[tableId]?.fixture;
  const calls = callsOf(venue, own?.competition ?? tournament.id);
  calls.sort((one, other) => Number(other.call === own) - Number(one.call === own));
  const queue = queuePanel(venue, SHARED.people);
  if (!calls.length) return tournament.night && !queue && !venue.seated[tableId] && drawCheckIn(tournament, venue);
  const tonight = panel("Tonight", null, drawCalls(venue, calls.slice(0, queue ? SHARED.calls : MOST_CALLS)));
  return queue ? html("div", { class: "stacked" }, tonight, queue) : tonight;
}

// Who is still expected, while nobody has been called.
/** @param {TournamentView} tournament @param {VenueView} venue */
function drawCheckIn({ id, entrants, league, rounds }, venue) {
  const due = [...(league?.rounds ?? []), ...rounds].flatMap(({ fixtures }) => fixtures).filter(({ due }) => due);
  const missing = entrants.filter((each) => !each.checked_in && due.some(({ players }) => players.includes(each.id)));
  const isWanted = missing.length > 0 && !callsOf(venue, id).length;
  return isWanted && panel("Check in", "On your phone", drawPeople(missing, MOST_PEOPLE));
}
