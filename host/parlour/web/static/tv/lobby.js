// Between games: the tournament's bracket, or else the leaderboard beside whoever is waiting.

import { namesOf } from "../lib/doubles.js";
import { get, untilAnswered } from "../lib/request.js";
import { slot } from "../lib/slot.js";
import { drawHighScores, readHighScores } from "../lib/solo/high-scores.js";
import { DRILLS } from "../lib/solo/words.js";
import { isolated, SIDES } from "../lib/teams.js";
import { entriesOf } from "../lib/values.js";
import { drawLeaders, drawPeople } from "../lib/venue/boards.js";
import { drawBracket, screensOf } from "../lib/venue/bracket.js";
import { panel } from "../lib/venue/panel.js";
import { placeOf, watchVenue } from "../lib/venue/places.js";
import { describeRules } from "../lib/venue/words.js";

/** @import { FixtureView, HighScoreBoards, LeaderboardLine, PlayerView, QueuePlace, RoundView, SeatedPlayers, State, VenueView } from "../lib/protocol.js" */

/**
 * @typedef {Pick<VenueView, "tournament" | "queue" | "seated"> & { rounds?: RoundView[], part: string | false, leaders: LeaderboardLine[],
 *   upNow: QueuePlace[] | null, hasQrCode: boolean, challenge?: Challenge }} Boards
 * @typedef {[keyof typeof DRILLS, HighScoreBoards]} Challenge
 */

const LINES = 6;
const TURN_MS = 10_000;

/** @param {HTMLElement} element @param {string} tableId */
export function mountLobby(element, tableId) {
  const draw = slot(element, drawLobby);
  /** @type {VenueView | undefined} */
  let venue;
  /** @type {State | undefined} */
  let state;
  /** @type {LeaderboardLine[]} */
  let leaders = [];
  /** @type {Challenge[]} */
  let challenges = [];
  let hasQrCode = false;

  function show() {
    if (!venue) return;
    const { tournament, queue, seated } = venue;
    const screens = tournament?.rounds.length ? screensOf(tournament) : [];
    const turn = Math.floor(Date.now() / TURN_MS) % screens.length;
    const rounds = screens[turn];
    // This table's own fixture is on only one of the parts.
    const part = screens.length > 1 && `${pairAt(tableId, venue)}Part ${turn + 1} of ${screens.length}`;
    const upNow = newcomers(state, seated[tableId]);
    const isBusy = tournament || queue.length || upNow;
    const challenge = isBusy ? undefined : challenges[Math.floor(Date.now() / TURN_MS) % challenges.length];
    const boards = { tournament, rounds, part, queue, seated, leaders, upNow, hasQrCode, challenge };
    draw(isBusy || leaders.length || challenge ? boards : null);
  }

  async function readLeaders() {
    const asked = venue?.results;
    const found = await untilAnswered(() => get(`/api/leaderboard?most=${LINES}`));
    const played = entriesOf(await readHighScores("real")).filter(([, boards]) => boards.all_time.length);
    if (asked === venue?.results) [leaders, challenges] = [found, played];
    show();
  }

  watchVenue((latest, isFirst) => {
    const hasNewResults = isFirst || latest.results !== venue?.results;
    venue = latest;
    if (hasNewResults) readLeaders();
    show();
  });
  setInterval(show, TURN_MS / 10);
  return {
    /** @param {State} latest */
    show(latest) {
      state = latest;
      show();
    },
    /** @param {boolean} isShown */
    setQrCode(isShown) {
      hasQrCode = isShown;
      show();
    },
  };
}

/** @param {string} tableId @param {VenueView} venue */
function pairAt(tableId, { tournament, seated }) {
  /** @param {FixtureView} fixture */
  const isHere = (fixture) => placeOf(fixture, seated)?.tableId === tableId;
  if (!tournament?.rounds.some(({ fixtures }) => fixtures.some(isHere))) return "";
  return `Up now: ${seated[tableId].players.map(({ name }) => isolated(name)).join(" v ")} · `;
}

// Those seated, while the score above is still that of others.
/** @param {State | undefined} state @param {SeatedPlayers | undefined} seated @returns {QueuePlace[] | null} */
function newcomers(state, seated) {
  if (state?.phase !== "over" || !seated) return null;
  const { players, sides } = seated;
  /** @param {PlayerView} player */
  const hasPlayed = ({ name }) => SIDES.some((side) => namesOf(state.teams[side]).includes(name));
  if (players.every(hasPlayed)) return null;
  const pairs = sides?.map((ids) => players.filter(({ id }) => ids.includes(id)));
  return pairs?.map(([first, partner]) => ({ ...first, partner })) ?? players;
}

/** @param {Boards} boards */
function drawLobby({ tournament, rounds, part, queue, seated, leaders, upNow, hasQrCode, challenge }) {
  if (tournament && rounds) {
    return panel(
      tournament.name,
      part || describeRules(tournament.settings),
      drawBracket(tournament, seated, { rounds, links: false }),
    );
  }
  return [
    leaders.length > 0 && panel("Leaderboard", null, drawLeaders(leaders, { links: false })),
    challenge && panel(DRILLS[challenge[0]].name, null, drawHighScores(challenge[1], { most: LINES })),
    tournament &&
      panel(tournament.name, hasQrCode ? "Scan to enter" : "Taking entries", drawPeople(tournament.entrants, LINES)),
    upNow && panel("Up now", "To the table", drawPeople(upNow)),
    queue.length > 0 && panel("Up next", "Winner stays on", drawPeople(queue, LINES)),
  ];
}
