// The leaderboard, the queue and the list of entrants, for a TV or a page. Their size follows the type around them.

import { playerPage } from "../addresses.js";
import { html } from "../dom.js";
import { asTeam } from "../doubles.js";
import { drawLogo, teamOf, teamStyle } from "../teams.js";
import { panel } from "./panel.js";
import { streakOf, winsAndLosses } from "./words.js";

/** @import { LeaderboardLine, PlayerView, QueuePlace, VenueView } from "../protocol.js" */
/** @import { TeamLook } from "../types.js" */

/** @param {PlayerView} player */
export const drawPlayerName = (player) => drawTeam(teamOf({ teams: { home: player } }, "home"));

/** @param {TeamLook} team */
export const drawTeam = (team) =>
  html(
    "span",
    { class: "nameplate", style: teamStyle(team) },
    html("span", { class: "patch" }, drawLogo(team.logo)),
    html("bdi", {}, team.name),
  );

/** @param {LeaderboardLine[]} leaders */
export function drawLeaders(leaders, { links = true } = {}) {
  /** @param {LeaderboardLine} line */
  const row = (line) =>
    html(
      "tr",
      {},
      html("td", { class: "rank" }, line.rank),
      html(
        "th",
        { scope: "row" },
        links ? html("a", { href: playerPage(line.id) }, drawPlayerName(line)) : drawPlayerName(line),
      ),
      html("td", {}, winsAndLosses(line)),
      html("td", { class: "streak" }, streakOf(line)),
      html("td", { class: "rating" }, line.rating),
    );
  const headings = ["#", "Player", "W–L", "Streak", "Rating"].map((words) => html("th", { scope: "col" }, words));
  return html(
    "table",
    { class: "leaders" },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, leaders.map(row)),
  );
}

// Null if nobody waits.
/** @param {Pick<VenueView, "queue" | "seated" | "up_next">} venue @param {number} [most] */
export function queuePanel({ queue, seated, up_next }, most) {
  if (!queue.length) return null;
  const isBehind = up_next.length > 0 || Object.values(seated).some(({ fixture }) => fixture);
  const [title, note] = isBehind ? ["Queue", "Fixtures go first"] : ["Up next", "Winner stays on"];
  return panel(title, note, drawPeople(queue, most));
}

/** @param {QueuePlace[]} people @param {number} most */
export function drawPeople(people, most = people.length) {
  const shown = people.length > most ? people.slice(0, most - 1) : people;
  return html(
    "ol",
    { class: "people" },
    shown.map((person, place) =>
      html("li", {}, html("span", { class: "rank" }, place + 1), drawPlayerName(asTeam(person, person.partner))),
    ),
    shown.length < people.length && html("li", { class: "more" }, `and ${people.length - shown.length} more`),
  );
}
