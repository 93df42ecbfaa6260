// The score, who has the ball and who is ready.

import { html } from "../dom.js";
import { DUTIES, playerUp } from "../doubles.js";
import { icon } from "../phone/icons.js";
import { name } from "../phone/widgets.js";
import { period } from "../situation.js";
import { drawLogo, SIDES, teamStyle } from "../teams.js";

/** @import { TableState, Team } from "../protocol.js" */
/** @import { GameClient } from "./client.js" */

/** @param {TableState} state @param {Team} side */
export const endOf = (state, side) => (state.possession === side ? "offense" : "defense");

/** @param {GameClient} table @param {Team} side */
function drawTeam(table, side) {
  const { state } = table;
  const team = table.team(side);
  const isOver = state.phase === "over";
  const isReady = state.phase === "calls" && state.ready[endOf(state, side)];
  const up = playerUp(state, side);
  const duty = up ? DUTIES[endOf(state, side)] : endOf(state, side);
  const role = isOver ? (state.winner === side ? "Winner" : "") : isReady ? "Ready" : duty;
  const mark = isReady ? "check" : !isOver && state.possession === side && "ball";
  return html(
    "div",
    { class: "team", style: teamStyle(team), "data-side": side },
    html("div", { class: "who" }, drawLogo(team.logo), name(up ?? team.name)),
    html("b", { class: "points" }, state.score[side]),
    html("small", { class: `role ${isReady ? "ready" : ""}` }, mark && icon(mark), role),
  );
}

/** @param {TableState} state */
function progress(state) {
  const { phase, quarter } = state;
  if (phase === "over") return "";
  return quarter && quarter <= 4 ? `Quarter ${quarter}` : period(state);
}

/** @param {GameClient} table */
export const drawScore = (table) =>
  html(
    "div",
    { class: "score" },
    SIDES.map((side) => drawTeam(table, side)),
    html(
      "div",
      { class: "strip" },
      html("b", { class: "situation" }, table.state.phase === "over" ? "Final" : table.state.situation),
      html("span", { class: "muted" }, progress(table.state)),
    ),
  );
