// A tournament's bracket, or a part of it.

import { gamePage } from "../addresses.js";
import { html } from "../dom.js";
import { drawLogo } from "../teams.js";
import { must } from "../values.js";
import { drawPlayerName } from "./boards.js";
import { entrantOf, placeOf } from "./places.js";
import { NO_CHAMPION, tableName } from "./words.js";

/** @import { Entrant, FixtureView, RoundView, TournamentView, VenueView } from "../protocol.js" */
/** @import { Child } from "../types.js" */

const ROUNDS_A_SCREEN = 3;

// For a screen that cannot scroll: the bracket from its earliest open round, eight players at a time.
/** @param {TournamentView} tournament */
export function screensOf({ rounds }) {
  const open = rounds.findIndex(({ fixtures }) => fixtures.some(({ winner }) => !winner));
  const first = Math.max(Math.min(open < 0 ? Infinity : open, rounds.length - ROUNDS_A_SCREEN), 0);
  const shown = rounds.slice(first, first + ROUNDS_A_SCREEN);
  const screens = must(shown.at(-1)).fixtures.length;
  return Array.from({ length: screens }, (_, screen) =>
    shown.map(({ name, fixtures }) => {
      const each = fixtures.length / screens;
      return { name, fixtures: fixtures.slice(screen * each, (screen + 1) * each) };
    }),
  );
}

/**
 * @param {TournamentView} tournament
 * @param {VenueView["seated"]} seated
 * @param {{ rounds?: RoundView[], links?: boolean }} options
 */
export function drawBracket(tournament, seated, { rounds = tournament.rounds, links = true } = {}) {
  /** @param {string} name @param {Child[]} cells */
  const column = (name, ...cells) =>
    html("section", { class: "round" }, html("h4", {}, name), html("div", { class: "fixtures" }, cells));
  const champion = entrantOf(tournament, tournament.champion);
  return html(
    "div",
    { class: "bracket" },
    rounds.map(({ name, fixtures }) =>
      column(
        name,
        fixtures.map((each) => drawFixture(tournament, each, seated, links)),
      ),
    ),
    rounds.at(-1)?.name === "Final" &&
      column(
        "Champion",
        html(
          "div",
          { class: "branch" },
          html(
            "div",
            { class: `champion ${champion ? "crowned" : ""}` },
            drawLogo("crown"),
            champion ? drawPlayerName(champion) : tournament.phase === "over" && NO_CHAMPION,
          ),
        ),
      ),
  );
}

// In play-offs, it is where they finished.
/** @param {TournamentView} tournament @param {Entrant} entrant */
const seedOf = ({ league }, { id, seed }) => league?.standings.find(({ player }) => player === id)?.place ?? seed;

/**
 * @param {TournamentView} tournament
 * @param {FixtureView} fixture
 * @param {VenueView["seated"]} seated
 * @param {boolean} links
 */
function drawFixture(tournament, fixture, seated, links) {
  const { players, winner, bye, game_id, forfeit } = fixture;
  const score = winner && !game_id ? null : fixture.score;
  const place = placeOf(tournament, fixture, seated);
  /** @param {number | null} player @param {number} index */
  const line = (player, index) => {
    const entrant = entrantOf(tournament, player);
    if (!entrant)
      return html("div", { class: "entrant open" }, bye ? "Bye" : tournament.phase === "over" ? "Nobody" : "To come");
    const hasLost = winner && winner !== player;
    return html(
      "div",
      { class: `entrant ${hasLost ? "out" : winner && !bye ? "through" : ""}` },
      html("span", { class: "rank" }, seedOf(tournament, entrant)),
      drawPlayerName(entrant),
      html("b", {}, score?.[index] ?? (hasLost ? (forfeit ? "Forfeit" : "Out") : "")),
    );
  };
  const box = html(
    links && game_id ? "a" : "div",
    { class: `fixture ${place ? "called" : ""}`, href: links && game_id && gamePage(game_id) },
    players.map(line),
    place && html("span", { class: "place" }, `${place.playing ? "Playing" : "Up now"}\n${tableName(place.tableId)}`),
  );
  return html("div", { class: "branch" }, box);
}
