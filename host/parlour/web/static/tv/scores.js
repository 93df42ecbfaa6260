// The top of the screen: both teams, and the down and distance between them.

import { html, setStyle } from "../lib/dom.js";
import { DUTIES, playerAt, turnOf } from "../lib/doubles.js";
import { isCasual, TABLE_GAME } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { downAndDistance, isLive, period, spot } from "../lib/situation.js";
import { fitted, slot, textSlot } from "../lib/slot.js";
import { drawLogo, SIDES, teamOf, teamStyle } from "../lib/teams.js";
import { LEVELS } from "../lib/venue/words.js";

/** @import { TableState, Team } from "../lib/protocol.js" */
/** @import { FindPart, TeamLook } from "../lib/types.js" */
/** @import { ScreenState } from "./states.js" */

/** @typedef {"offense" | "defense"} End */
/** @typedef {{ one: string, many: string, count: number }} Tally */

/** @type {Record<string, string>} */
const CALLS = { run: "Run", pass: "Pass", punt: "Punt", field_goal: "Field goal" };
const FLASH = { opacity: [1, 0] };
const FLASH_TIMING = { duration: 1200, pseudoElement: "::before" };

/** @param {FindPart} part */
export function mountScores(part) {
  const teams = SIDES.map((side) => mountTeam(part(side), side));
  const situation = slot(part("situation"), drawSituation);
  const terms = textSlot(part("terms"));
  /** @param {ScreenState} state @param {ScreenState | null} before */
  return (state, before) => {
    for (const show of teams) show(state, before);
    situation(situationOf(state));
    terms(state.game === TABLE_GAME ? termsOf(state) : null);
  };
}

/** @param {TableState} state */
const termsOf = (state) =>
  [LEVELS[state.settings.level], state.settings.doubles && "Doubles", isCasual(state) && "Casual"]
    .filter(Boolean)
    .join(" · ");

/** @param {HTMLElement} element @param {Team} side */
function mountTeam(element, side) {
  const boxes = ["identity", "points", "call", "tallies"].map((name) => html("div", { class: name }));
  element.append(html("div", { class: "plate" }, boxes.slice(0, 2)), html("div", { class: "strip" }, boxes.slice(2)));
  const identity = slot(boxes[0], drawIdentity);
  const points = slot(boxes[1], drawPoints);
  const call = slot(boxes[2], drawCall);
  const tallies = slot(boxes[3], drawTallies);
  /** @param {ScreenState} state @param {ScreenState | null} before */
  return (state, before) => {
    const team = teamOf(state, side);
    const end = !isLive(state) || !state.possession ? null : state.possession === side ? "offense" : "defense";
    setStyle(element, teamStyle(team));
    element.dataset.end = end ?? "";
    const turn = turnOf(state);
    const pair = turn === null ? null : [turn, 1 - turn].map((place) => playerAt(state, side, place));
    identity({ ...team, role: state.winner === side ? "winner" : end, pair });

    points({ points: state.score[side], hint: state.dial_hints.find((hint) => hint.includes(side.toUpperCase())) });
    if (before && state.score[side] > before.score[side]) boxes[1].animate(FLASH, FLASH_TIMING);
    call(end && callOf(state, end));
    tallies(end && talliesOf(state, side, end));
  };
}

// A doubles `pair` has whoever has this down first.
/** @param {TeamLook & { role: End | "winner" | null, pair: string[] | null }} team */
function drawIdentity({ name, logo, role, pair }) {
  const partner = pair && html("small", {}, "with ", html("bdi", {}, pair[1]));
  const sign = role === "winner" ? "trophy" : role === "offense" && "ball";
  return [
    drawLogo(logo),
    html(
      "div",
      { class: "naming" },
      fitted("name", html("bdi", {}, pair?.[0] ?? name), partner),
      role && html("div", { class: `role ${role}` }, sign && icon(sign), pair ? DUTIES[role] : role),
    ),
  ];
}

/** @param {{ points: number, hint?: string }} score */
const drawPoints = ({ points, hint }) => [fitted("score", points), hint && fitted("dial-hint", hint)];

/** @param {ScreenState} state @param {End} end */
function callOf(state, end) {
  if (state.phase === "calls" && isCasual(state)) return lastDrawn(state, end);
  if (state.phase === "calls") return state.ready?.[end] ? "ready" : "calling";
  if (state.phase !== "shot") return null;
  return state.calls?.[end] ?? (end === "offense" ? state.kick : null);
}

// In a casual game the calls are known only after the slide, and stay up for as long as the same team has the ball.
/** @param {ScreenState} state @param {End} end */
function lastDrawn({ ruling, possession }, end) {
  return ruling?.called && "offense" in ruling.called && ruling.team === possession ? ruling.called[end] : null;
}

/** @param {string} call */
function drawCall(call) {
  if (call === "calling") return html("span", { class: "light" }, icon("ring"), "Calling");
  if (call === "ready") return html("span", { class: "light ready" }, icon("tick"), "Ready");
  return html("span", { class: `light revealed ${call}` }, CALLS[call]);
}

/** @param {ScreenState} state @param {Team} side @param {End} end */
function talliesOf(state, side, end) {
  if (state.game !== TABLE_GAME) return [];
  const rules = state.settings.house;
  const defends = end === "defense";
  return [
    defends && state.computer && "No blitz or blockers",
    defends && rules.blitz !== "off" && { one: "Blitz", many: "Blitzes", count: state.blitzes },
    defends && rules.max_blockers !== 0 && { one: "Blocker", many: "Blockers", count: state.blockers },
    !defends && state.onside && { one: "Onside kick", many: "Onside kicks", count: 1 },
    side !== state.computer?.side && { one: "Challenge", many: "Challenges", count: state.challenges[side] },
  ].filter(Boolean);
}

/** @param {(Tally | string)[]} tallies */
const drawTallies = (tallies) =>
  tallies.map((tally) =>
    typeof tally === "string" ? html("span", { class: "tally" }, html("small", {}, tally)) : drawTally(tally),
  );

/** @param {Tally} tally */
const drawTally = ({ one, many, count }) =>
  html(
    "span",
    { class: `tally ${count ? "" : "none"}`, "data-tally": many.toLowerCase() },
    html("b", {}, count),
    html("small", {}, count === 1 ? one : many),
  );

/** @param {ScreenState} state @returns {[when: string, down: string, where: string, lastDown?: boolean]} */
function situationOf(state) {
  if (state.byDials) return ["", "–", ""];
  if (state.phase === "over") return [(state.quarter ?? 0) >= 5 ? "Overtime" : "", "Final", ""];
  return [period(state), downAndDistance(state), spot(state), state.down === 4];
}

/** @param {ReturnType<typeof situationOf>} situation */
const drawSituation = ([when, down, where, lastDown]) => [
  html("div", { class: "period" }, when),
  fitted(`down ${lastDown ? "last" : ""}`, down),
  html("div", { class: "spot" }, where),
];
