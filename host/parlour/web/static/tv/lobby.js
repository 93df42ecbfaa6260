// Between games: standings and brackets, and the leaderboard beside whoever is waiting.

import { namesOf } from "../lib/doubles.js";
import { TABLE_GAME } from "../lib/games.js";
import { get, untilAnswered } from "../lib/request.js";
import { slot } from "../lib/slot.js";
import { drawHighScores, readHighScores } from "../lib/solo/high-scores.js";
import { DRILLS } from "../lib/solo/words.js";
import { SIDES } from "../lib/teams.js";
import { entriesOf } from "../lib/values.js";
import { drawLeaders, drawPeople, queuePanel } from "../lib/venue/boards.js";
import { panel } from "../lib/venue/panel.js";
import { watchVenue } from "../lib/venue/places.js";
import { drawScreen, screensFor } from "./competitions.js";

/** @import { HighScoreBoards, LeaderboardLine, PlayerView, QueuePlace, SeatedPlayers, State, TournamentView, VenueView } from "../lib/protocol.js" */
/** @import { Screen } from "./competitions.js" */

/**
 * @typedef {{ venue: VenueView, tableId: string, screen?: Screen, entering?: TournamentView,
 *   leaderboard?: Leaderboard, upNow: QueuePlace[] | null, hasQrCode: boolean, challenge?: Challenge }} Boards
 * @typedef {{ title: string, lines: LeaderboardLine[] }} Leaderboard
 * @typedef {[keyof typeof DRILLS, HighScoreBoards]} Challenge
 */

const LINES = 6;
const TURN_MS = 10_000;
const LEADERBOARDS = { [TABLE_GAME]: "Leaderboard", doubles: "Doubles leaderboard" };

/** @param {HTMLElement} element @param {string} tableId @param {(venue: VenueView) => void} onVenue */
export function mountLobby(element, tableId, onVenue) {
  const draw = slot(element, drawLobby);
  /** @type {VenueView | undefined} */
  let venue;
  /** @type {State | undefined} */
  let state;
  /** @type {Leaderboard[]} */
  let leaders = [];
  /** @type {Challenge[]} */
  let challenges = [];
  let hasQrCode = false;

  function show() {
    if (!venue) return;
    const { competitions, queue, seated } = venue;
    const turn = Math.floor(Date.now() / TURN_MS);
    const upNow = newcomers(state, seated[tableId]);
    const entries = competitions.filter(({ phase }) => phase === "entries");
    // Those between nights take turns with the usual boards, and give way to any that is on.
    const on = competitions.filter(({ phase, has_nights, night }) => phase !== "entries" && (night || !has_nights));
    const isWaiting = queue.length > 0 || upNow !== null;
    const hasUsual = entries.length > 0 || (!on.length && (isWaiting || leaders.length > 0 || challenges.length > 0));
    const screens = (on.length ? on : competitions).flatMap(screensFor);
    const turns = screens.length + Number(hasUsual);
    const [screen, lap] = [screens[turn % turns], Math.floor(turn / turns)];
    const entering = entries[lap % entries.length];
    const challenge = entering || isWaiting ? undefined : challenges[lap % challenges.length];
    const usual = { entering, challenge, leaderboard: leaders[lap % leaders.length] };
    const boards = { venue, tableId, upNow, ...(screen ? { screen } : usual), hasQrCode };
    draw(turns ? boards : null);
  }

  async function readLeaders() {
    const asked = venue?.results;
    const season = venue?.season ? `&season=${venue.season.id}` : "";
    // The season may be deleted meanwhile, and then it is read again.
    /** @param {[string, string]} board */
    const read = async ([game, title]) => ({
      title,
      lines: await untilAnswered(() => get(`/api/leaderboard?game=${game}&most=${LINES}${season}`)).catch(() => []),
    });
    const found = (await Promise.all(Object.entries(LEADERBOARDS).map(read))).filter(({ lines }) => lines.length);
    const played = entriesOf(await readHighScores("real")).filter(([, boards]) => boards.all_time.length);
    if (asked === venue?.results) [leaders, challenges] = [found, played];
    show();
  }

  watchVenue((latest, isFirst) => {
    const hasNewResults = isFirst || latest.results !== venue?.results || latest.season?.id !== venue.season?.id;
    venue = latest;
    onVenue(venue);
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
function drawLobby({ venue, tableId, screen, entering, leaderboard, upNow, hasQrCode, challenge }) {
  const { season } = venue;
  const waiting = [upNow && panel("Up now", "To the table", drawPeople(upNow)), queuePanel(venue, LINES)];
  if (screen) return drawScreen(screen, venue, tableId, waiting);
  return [
    leaderboard && panel(leaderboard.title, season?.name, drawLeaders(leaderboard.lines, { links: false })),
    challenge && panel(DRILLS[challenge[0]].name, null, drawHighScores(challenge[1], { most: LINES })),
    entering &&
      panel(entering.name, hasQrCode ? "Scan to enter" : "Taking entries", drawPeople(entering.entrants, LINES)),
    waiting,
  ];
}
