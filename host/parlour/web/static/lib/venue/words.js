// The venue in words, and the addresses of its pages.

import { BOARD_NAMES } from "../games.js";
import { isolated } from "../teams.js";

/** @import { FixtureView, LeaderboardLine, RatedSummary, TableSettings, TournamentView } from "../protocol.js" */

export const LEVELS = { basic: "Basic", "high-school": "High School", college: "College", pro: "Pro" };

/** @param {string} id */
export const tableName = (id) => (id === "main" ? "Main table" : /^table/i.test(id) ? id : `Table ${id}`);
/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
/** @param {LeaderboardLine} leader */
export const winsAndLosses = ({ wins, losses, ties }) => [wins, losses, ...(ties ? [ties] : [])].join("–");
/** @param {LeaderboardLine} leader */
export const streakOf = ({ streak }) => (streak ? `${streak > 0 ? "W" : "L"}${Math.abs(streak)}` : "");
/** @param {number} seconds */
export const dateAndTime = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
/** @param {RatedSummary} game */
export const boardOf = ({ game, partners }) => BOARD_NAMES[partners ? "doubles" : game];
/** @param {RatedSummary} game */
export const dateOf = ({ played_at }) => dateAndTime(played_at);

/** @param {Partial<TableSettings>} settings */
export function describeRules({ level, length }) {
  if (!level || !length) return "";
  const { points, possessions } = length;
  const each = `${possessions} possession${possessions === 1 ? "" : "s"} each a quarter`;
  return `${LEVELS[level]} · ${points ? `first to ${points}` : each}`;
}

export const NO_CHAMPION = "No champion: the last players withdrew.";

/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
/** @param {number} number */
export const ordinal = (number) =>
  number + ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

/** @param {TournamentView} tournament */
export function describeFormat({ format: { kind, best_of, legs, playoffs, playoff_best_of } }) {
  const parts = [
    kind === "league" ? `League${legs === 2 ? ", meeting twice" : ""}` : "Knockout",
    best_of === 3 && "best of three",
    playoffs && `top ${playoffs} play off${playoff_best_of === 3 ? ", best of three" : ""}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {TournamentView} tournament */
export function stateOf({ phase, league, night, has_nights, closed }) {
  if (phase === "entries") return closed ? "Closed" : "Taking entries";
  if (league && (league.final || phase === "over")) return phase === "over" ? "Final standings" : "Play-offs";
  if (phase === "over" || closed) return "Over";
  const when = !has_nights ? "Under way" : night ? "On tonight" : "Between nights";
  const fixtures = league?.rounds.flatMap((round) => round.fixtures);
  return fixtures ? `${when} · ${fixtures.filter(({ winner }) => winner).length} of ${fixtures.length} played` : when;
}

/** @param {TournamentView} tournament */
export function newsOf(tournament) {
  const champion = tournament.entrants.find(({ id }) => id === tournament.champion);
  if (champion) return `${isolated(champion.name)} is the champion.`;
  return tournament.phase === "over" ? NO_CHAMPION : stateOf(tournament);
}

// Its score so far, or how else it was settled.
/** @param {FixtureView} fixture */
export const outcomeOf = ({ forfeit, winner, game_id, score }) =>
  forfeit ? "Forfeit" : winner && !game_id ? "Walkover" : (score?.join("–") ?? "");

// Why a finished game counts for nothing, if it does not.
/** @param {RatedSummary} game */
export const markOf = (game) => (game.struck ? "Struck out" : game.void ? "Void" : "");
