// One finished game: its score, box score, shot map and play-by-play.

import { playerPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { namesOf, playerAt } from "../lib/doubles.js";
import { PAPER } from "../lib/games.js";
import { isPlaced } from "../lib/table.js";
import { isolated, SIDES, teamOf, teamStyle, withNames } from "../lib/teams.js";
import { drawTeam } from "../lib/venue/boards.js";
import { panel } from "../lib/venue/panel.js";
import { boardOf, dateOf, describeRules, markOf, signed } from "../lib/venue/words.js";
import { drawClips } from "./clips.js";
import { drawShotMap } from "./shot-map.js";

/** @import { RatedSummary, Team } from "../lib/protocol.js" */
/** @import { Story } from "../lib/replies.js" */
/** @import { TeamLook } from "../lib/types.js" */

// A line is left out if its first figure is 0 for both sides.
const BOX_LINES = [
  ["Plays", "plays"],
  ["Yards", "yards"],
  ["First downs", "first_downs"],
  ["Runs – yards", "runs", "run_yards"],
  ["Passes – yards", "passes", "pass_yards"],
  ["Longest gain", "longest"],
  ["3rd downs – made", "third_downs", "third_downs_made"],
  ["Touchdowns", "touchdowns"],
  ["Field goal tries – made", "field_goal_tries", "field_goals"],
  ["Punts", "punts"],
  ["Turnovers", "turnovers"],
  ["Fouls – yards", "fouls", "foul_yards"],
];
/** @type {Record<string, string>} */
const CALLS = { run: "Run", pass: "Pass", punt: "Punt", field_goal: "Kick" };

/** @param {Story} game */
export function drawGame(game) {
  const teams = SIDES.map((side) => teamOf(game, side));
  document.title = `${teams.map(({ name }) => name).join(" v ")} · Parlour`;
  const isOnPaper = game.table_id === PAPER;
  const about = [boardOf(game), isOnPaper ? "On paper" : describeRules(game.settings), dateOf(game)]
    .filter(Boolean)
    .join(" · ");
  const shots = game.plays.filter(isPlaced);
  const figures = [
    game.layout && drawClips(game),
    drawBoxScore(game, teams),
    game.layout && shots.length > 0 && panel("Shot map", null, drawShotMap(game, game.layout, shots)),
  ];
  return [
    html(
      "header",
      { class: "panel final" },
      teams.map((team) => drawFinal(game, team)),
      html("p", {}, about),
    ),
    !isOnPaper && html("div", { class: "columns" }, html("div", { class: "column" }, figures), drawPlays(game)),
  ];
}

/** @param {Story} game @param {TeamLook} team */
function drawFinal(game, team) {
  const { players, partners, score, winner } = game;
  const names = namesOf(game.teams[team.side]);
  const links = [players, partners].map((ids, place) => {
    const id = ids?.[team.side];
    return id && html("a", { href: playerPage(id) }, drawTeam({ ...team, name: names[place] ?? team.name }));
  });
  return html(
    "div",
    { class: `side ${winner === team.side ? "won" : ""}` },
    links[1] ? html("div", { class: "pair" }, links.filter(Boolean)) : links[0] || drawTeam(team),
    drawRatingChange(game, team.side),
    html("b", {}, score[team.side]),
  );
}

/** @param {Story} story @param {TeamLook[]} teams */
function drawBoxScore({ box }, teams) {
  /** @param {Team} side @param {string[]} keys */
  const figure = (side, keys) => keys.map((key) => `${box[side][key]}`.replace("-", "−")).join(" – ");
  const lines = BOX_LINES.filter(([, first]) => SIDES.some((side) => box[side][first])).map(([label, ...keys]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      SIDES.map((side) => html("td", {}, figure(side, keys))),
    ),
  );
  const heads = html(
    "tr",
    {},
    html("td"),
    teams.map((team) => html("th", { scope: "col" }, drawTeam(team))),
  );
  return (
    lines.length > 0 &&
    panel("Box score", null, html("table", { class: "box" }, html("thead", {}, heads), html("tbody", {}, lines)))
  );
}

/** @param {Story} game */
function drawPlays(game) {
  const items = game.plays.map((play, index) => {
    const before = game.plays[index - 1];
    const team = play.team && teamOf(game, play.team);
    const calls = play.call && [CALLS[play.call], play.guess && (play.guess === play.call ? "guessed" : "not guessed")];
    const shooter = play.team && play.shooter !== undefined && isolated(playerAt(game, play.team, play.shooter));
    const context = [
      play.quarter && (play.quarter > 4 ? "OT" : `Q${play.quarter}`),
      play.situation,
      shooter,
      ...(calls || []),
    ];
    const hasScored = SIDES.some((side) => play.score[side] !== (before?.score[side] ?? 0));
    return html(
      "li",
      { id: `play-${play.number}`, style: team && teamStyle(team), class: hasScored && "scoring" },
      team && team.side !== before?.team && html("h3", {}, drawTeam(team)),
      html("p", { class: "context" }, `${play.number}. ${context.filter(Boolean).join(" · ")}`),
      html(
        "div",
        { class: "side" },
        play.headline,
        hasScored && html("b", {}, `${play.score.home}–${play.score.away}`),
      ),
      html("p", {}, withNames(game, play.text), play.close && " It was close."),
    );
  });
  return panel("Play by play", null, html("ol", { class: "plays" }, items));
}

/** @param {RatedSummary} game @param {Team} side */
export function drawRatingChange(game, side) {
  if (markOf(game)) return html("small", { title: "It counts for nothing" }, markOf(game));
  if (game.with_guest) return html("small", { title: "One of its players had never joined" }, "Unrated");
  return game.rating_change && html("small", { title: "Change in rating" }, signed(game.rating_change[side]));
}
