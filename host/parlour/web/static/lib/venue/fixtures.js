// A league's fixtures, and those that are at a table or next for one.

import { gamePage } from "../addresses.js";
import { html } from "../dom.js";
import { must } from "../values.js";
import { drawPlayerName } from "./boards.js";
import { competitionOf, entrantOf } from "./places.js";
import { outcomeOf, tableName } from "./words.js";

/** @import { FixtureCall, FixtureView, RoundView, TournamentView, VenueView } from "../protocol.js" */
/** @import { Child } from "../types.js" */

/** @param {TournamentView} tournament @param {(number | null)[]} players @param {Child} between */
const drawPair = (tournament, [first, second], between) => [
  drawPlayerName(must(entrantOf(tournament, first))),
  between,
  drawPlayerName(must(entrantOf(tournament, second))),
];

/** @param {TournamentView} tournament @param {RoundView[]} rounds */
export function drawRounds(tournament, rounds) {
  /** @param {FixtureView} fixture */
  const line = (fixture) => {
    const [won, game] = [fixture.players.indexOf(fixture.winner), fixture.games.at(-1)];
    return html(
      game ? "a" : "div",
      { class: `meeting ${["first", "second"][won] ?? ""}`, href: game && gamePage(game.game_id) },
      drawPair(tournament, fixture.players, html("b", {}, outcomeOf(fixture) || "v")),
    );
  };
  return html(
    "div",
    { class: "rounds" },
    rounds.map(({ name, fixtures }) => html("section", {}, html("h4", {}, name), fixtures.map(line))),
  );
}

// Those at a table come first. It is empty if there are none.
/** @param {Pick<VenueView, "seated" | "up_next">} venue @param {number} id */
export function callsOf({ seated, up_next }, id) {
  const atTables = Object.entries(seated).flatMap(([tableId, { fixture, playing }]) =>
    fixture
      ? [{ call: fixture, words: `${playing ? "Playing" : "Up now"} · ${tableName(tableId)}`, isUp: !playing }]
      : [],
  );
  const waiting = up_next.map((call) => ({ call, words: "Up next", isUp: false }));
  return [...atTables, ...waiting].filter(({ call }) => call.competition === id);
}

/** @param {Pick<VenueView, "competitions">} venue @param {{ call: FixtureCall, words: string, isUp: boolean }[]} calls */
export const drawCalls = (venue, calls) =>
  html(
    "ol",
    { class: "order-of-play" },
    calls.map(({ call, words, isUp }) =>
      html(
        "li",
        { class: isUp && "up" },
        html("small", {}, html("span", {}, words), html("span", {}, call.round)),
        html("div", { class: "meeting" }, drawPair(competitionOf(venue, call), call.players, html("b", {}, "v"))),
      ),
    ),
  );
