// The leaderboards and latest games; or, as the address says, one player, game or competition.

import { competitionPage, gamePage } from "../lib/addresses.js";
import { fill, html } from "../lib/dom.js";
import { BOARD_NAMES, isVirtual, PAPER, TABLE_GAME } from "../lib/games.js";
import { get, messageOf, untilAnswered } from "../lib/request.js";
import { SIDES, teamOf } from "../lib/teams.js";
import { entriesOf, must } from "../lib/values.js";
import { drawLeaders, drawPlayerName, drawTeam } from "../lib/venue/boards.js";
import { panel } from "../lib/venue/panel.js";
import { periodIn, periodPicker } from "../lib/venue/period.js";
import { boardOf, dateOf, streakOf, winsAndLosses } from "../lib/venue/words.js";
import { drawInFull } from "./competition.js";
import { drawGame, drawRatingChange } from "./game.js";
import { drawChallenges } from "./high-scores.js";
import { drawShooting } from "./shooting.js";

/** @import { RatedSummary, Team } from "../lib/protocol.js" */
/** @import { Period } from "../lib/venue/period.js" */
/** @import { Child } from "../lib/types.js" */

const GAMES_A_PAGE = 20;
const asked = new URLSearchParams(location.search);
/** @param {string} words */
const nothing = (words) => html("p", { class: "nothing" }, words);

/** @template {string} P @param {P} path */
const read = (path) => untilAnswered(() => get(path));

/** @param {RatedSummary} game */
function drawResult(game) {
  /** @param {Team} side */
  const line = (side) =>
    html(
      "div",
      { class: `side ${game.winner === side ? "won" : ""}` },
      drawTeam(teamOf(game, side)),
      drawRatingChange(game, side),
      html("b", {}, game.score[side]),
    );
  const kind = isVirtual(game.table_id) ? "Virtual table" : game.table_id === PAPER ? "On paper" : boardOf(game);
  return html(
    "a",
    { class: "result", href: gamePage(game.game_id) },
    SIDES.map(line),
    html("p", {}, `${kind} · ${dateOf(game)}`),
  );
}

/** @param {Record<string, string>} filter */
async function drawResults(filter = {}) {
  const list = html("div", { class: "results" });
  const older = html("button", { type: "button" }, "Older games");
  /** @type {RatedSummary | undefined} */
  let last;
  async function more() {
    older.disabled = true;
    const query = new URLSearchParams({ ...filter, ...(last && { before: `${last.game_id}` }) });
    const games = await read(`/api/games?${query}`);
    list.append(...games.map(drawResult));
    last = games.at(-1);
    older.hidden = games.length < GAMES_A_PAGE;
    older.disabled = false;
  }
  older.addEventListener("click", more);
  await more();
  return panel(
    "Latest games",
    null,
    last
      ? [list, older]
      : nothing(
          filter.season || filter.from || filter.to ? "No game was finished then." : "No game has been finished yet.",
        ),
  );
}

/** @param {Period} period */
async function drawLeaderboard(period) {
  const chosen = asked.get("board") ?? TABLE_GAME;
  const leaders = await read(`/api/leaderboard?${new URLSearchParams({ game: chosen, ...period })}`);
  /** @param {[string, string]} entry */
  const tab = ([board, name]) =>
    html(
      "a",
      { href: `/records?${new URLSearchParams({ board, ...period })}`, "aria-current": board === chosen && "true" },
      name,
    );
  const how = chosen === "doubles" ? "a doubles game between four who have joined" : "a game against another player";
  return [
    html("div", { class: "tabs" }, Object.entries(BOARD_NAMES).map(tab)),
    leaders.length ? drawLeaders(leaders) : nothing(`Finish ${how} to be the first on it.`),
  ];
}

async function drawCompetitions() {
  const lines = (await read("/api/competitions")).map(({ id, name, kind, closed }) =>
    html(
      "a",
      { class: "result side", href: competitionPage(id) },
      html("bdi", {}, name),
      html("small", {}, `${kind === "league" ? "League" : "Knockout"}${closed ? "" : " · open"}`),
    ),
  );
  return lines.length > 0 && panel("Competitions", null, lines);
}

// The picker stays as the rest is drawn again, so that a date can be typed.
async function drawOverview() {
  const [leaders, results] = [html("div"), html("div")];
  /** @type {Period} */
  let latest;
  /** @param {Period} period */
  async function show(period) {
    latest = period;
    const board = asked.get("board");
    history.replaceState(null, "", `/records?${new URLSearchParams({ ...(board && { board }), ...period })}`);
    const drawn = await Promise.all([drawLeaderboard(period), drawResults(period)]).catch((error) => [
      nothing(messageOf(error)),
    ]);
    if (period !== latest) return;
    fill(leaders, drawn[0]);
    fill(results, drawn[1]);
  }
  const [seasons, competitions, challenges] = await Promise.all([
    read("/api/seasons"),
    drawCompetitions(),
    drawChallenges(),
    show(periodIn(asked)),
  ]);
  const leaderboard = panel("Leaderboard", null, periodPicker(seasons, [], periodIn(asked), show), leaders);
  return html(
    "div",
    { class: "columns" },
    html("div", { class: "column" }, leaderboard, competitions, challenges),
    results,
  );
}

/** @param {string} id */
async function drawPlayer(id) {
  const player = await read(`/api/players/${Number(id)}`);
  document.title = `${player.name} · Parlour`;
  /** @param {[string, Child]} entry */
  const figure = ([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value));
  const records = entriesOf(player.records).map(([kind, record]) => {
    const figures = {
      Rating: record.rating,
      "Won–lost": winsAndLosses(record),
      Streak: streakOf(record) || "–",
      Points: `${record.points_for}–${record.points_against}`,
    };
    return panel(
      BOARD_NAMES[kind],
      `No. ${record.rank}`,
      html("dl", { class: "figures" }, Object.entries(figures).map(figure)),
    );
  });
  const { maps, trends } = await drawShooting(player.id);
  const column = html(
    "div",
    { class: "column" },
    html("h1", {}, drawPlayerName(player)),
    records.length ? records : nothing("No rated game yet."),
    maps,
  );
  return html(
    "div",
    { class: "columns" },
    column,
    html("div", { class: "column" }, trends, await drawResults({ player: id })),
  );
}

async function drawPage() {
  const [game, player] = [asked.get("game"), asked.get("player")];
  if (game !== null) return drawGame(await read(`/api/games/${encodeURIComponent(game)}`));
  if (player !== null) return drawPlayer(player);
  if (asked.has("competition")) return drawInFull(await read(`/api/competitions/${Number(asked.get("competition"))}`));
  return drawOverview();
}

fill(must(document.querySelector("main")), await drawPage().catch((error) => nothing(messageOf(error))));
