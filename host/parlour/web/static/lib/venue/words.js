// The venue in words, and the addresses of its pages.

import { BOARD_NAMES } from "../games.js";

/** @import { LeaderboardLine, RatedSummary, TableSettings } from "../protocol.js" */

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
