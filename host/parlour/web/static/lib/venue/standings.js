// A league's standings, and the tie-breaks that order them.

import { playerPage } from "../addresses.js";
import { html } from "../dom.js";
import { drawLogo } from "../teams.js";
import { must } from "../values.js";
import { drawPlayerName } from "./boards.js";
import { entrantOf } from "./places.js";
import { signed } from "./words.js";

/** @import { LeagueView, Standing, TournamentView } from "../protocol.js" */

// Each in a sentence, and beside a player's name.
const MEASURES = {
  wins: ["wins", ""],
  losses: ["fewer losses", ""],
  head_to_head: ["head to head", "head to head"],
  games: ["game difference", "games"],
  difference: ["point difference", "difference"],
  points: ["points scored", "points"],
  seed: ["seeding", "seeding"],
};

/** @param {LeagueView} league */
const tieBreaks = ({ measures: [, ...rest] }) =>
  `Level on wins: ${rest.map((measure) => MEASURES[measure][0]).join(", then ")}.`;

/**
 * @param {TournamentView} tournament
 * @param {LeagueView} league
 * @param {{ lines?: Standing[], links?: boolean }} options
 */
export function drawStandings(tournament, league, { lines = league.standings, links = true } = {}) {
  const hasGames = league.measures.includes("games");
  const lastIn = league.standings.findLast((line) => line.in_playoffs);
  /** @param {Standing} line */
  const row = (line) => {
    const entrant = must(entrantOf(tournament, line.player));
    const played = line.wins + line.losses;
    const reason = played > 0 && line.ahead_on && MEASURES[line.ahead_on][1];
    const isChampion = line.player === tournament.champion;
    const marks = { through: line.in_playoffs, cut: line === lastIn, left: line.left, crowned: isChampion };
    return html(
      "tr",
      {
        class: Object.entries(marks)
          .flatMap(([mark, holds]) => (holds ? [mark] : []))
          .join(" "),
      },
      html("td", { class: "rank" }, line.place),
      html(
        "th",
        { scope: "row" },
        html(
          links ? "a" : "div",
          { class: "named", href: links && playerPage(line.player) },
          drawPlayerName(entrant),
          isChampion && html("span", { class: "crown", role: "img", "aria-label": "Champion" }, drawLogo("crown")),
          entrant.checked_in && html("span", { class: "here", role: "img", "aria-label": "Checked in" }),
          line.left ? html("small", {}, "withdrawn") : reason && html("small", {}, `▲ ${reason}`),
        ),
      ),
      html("td", { class: "streak" }, played),
      html("td", { class: "rating" }, `${line.wins}–${line.losses}`),
      hasGames && html("td", {}, `${line.games_won}–${line.games_lost}`),
      html("td", {}, line.points_for === line.points_against ? 0 : signed(line.points_for - line.points_against)),
      html("td", { class: "streak" }, line.points_for),
    );
  };
  const headings = ["#", "Player", "P", "W–L", ...(hasGames ? ["Games"] : []), "+/−", "For"];
  const { playoffs } = tournament.format;
  return [
    html(
      "table",
      { class: "leaders standings" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          headings.map((words) => html("th", { scope: "col" }, words)),
        ),
      ),
      html("tbody", {}, lines.map(row)),
    ),
    html("p", { class: "tie-breaks" }, playoffs ? `The top ${playoffs} make the play-offs. ` : "", tieBreaks(league)),
  ];
}
