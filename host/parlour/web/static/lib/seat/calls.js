// Secret calls and kicks: on one's own phone, on a shared one, or at the board.

import { html } from "../dom.js";
import { icon } from "../phone/icons.js";
import { button, confirmSheet, enabledSoon, muted, row } from "../phone/widgets.js";
import { otherSide } from "../teams.js";
import { entriesOf } from "../values.js";
import { shareButton } from "./share.js";

/** @import { IconName } from "../phone/icons.js" */
/** @import { KickView, Team } from "../protocol.js" */
/** @import { Call, Child } from "../types.js" */
/** @import { GameClient } from "./client.js" */
/** @import { Prompt } from "./prompts.js" */

const CALLS = { run: "Run", pass: "Pass" };
const KICKS = { punt: "Punt", field_goal: "Field goal" };
// A field goal is this much longer than the way to the goal line.
const END_ZONE_YARDS = 10;

let prefersPhone = false;
// The down on which a shared phone has been passed across.
/** @type {string | null} */
let passedOn = null;
// The down on which this phone calls in a partner's place.
/** @type {string | null} */
let standsInOn = null;

/** @param {IconName} name */
export const bigIcon = (name) => html("span", { class: "big-icon" }, icon(name));

// On a shared phone each step takes the place of the last, where a double tap would make the other player's move.
/** @param {GameClient} table @param {HTMLButtonElement} element */
const guarded = (table, element) => (table.isShared ? enabledSoon(element) : element);

/** @param {GameClient} table @returns {Prompt} */
export function callPrompt(table) {
  const { state, sides } = table;
  const uncalled = [state.possession, otherSide(state.possession)].filter(
    (side) => table.holds(side) && !table.secretsOf(side)?.has_called,
  );
  const waiting = uncalled.filter((side) => table.hasTurn(side) || standsInOn === state.play);
  /** @param {string} name @param {() => Child} draw */
  const prompt = (name, draw) => ({ key: [name, waiting, uncalled, state.kicks, state.settings], draw });
  const isUnderWay = state.parts.phones?.online;
  if (state.parts.board?.online && !prefersPhone && !isUnderWay) return prompt("board", () => drawBoard(table));
  if (!table.isShared && !table.seats[table.opponent]) return prompt("alone", () => drawAlone(table));
  if (!uncalled.length) return prompt("locked", () => drawLocked(table, sides[0]));
  if (!waiting.length) return prompt("partner", () => drawPartnersTurn(table, uncalled[0]));
  if (table.isShared && waiting.length === 1 && passedOn !== state.play) {
    return prompt("pass", () => drawPassOn(table, waiting[0]));
  }
  return prompt("choose", () => drawChoice(table, waiting[0]));
}

/** @param {GameClient} table @param {Team} side */
function drawChoice(table, side) {
  const isOffense = side === table.state.possession;
  const heading = isOffense ? "Call your play" : "Guess the play";
  /** @param {[Call, string]} choice */
  const tile = ([call, words]) =>
    guarded(
      table,
      button([icon(call), words], () => table.move("call", { call, side }), "tile call"),
    );
  const { blockers, settings } = table.state;
  const mayEarn = !isOffense && blockers < settings.house.max_blockers;
  const hint = mayEarn ? "Guess right to earn a blocker." : "Secret until both calls are in.";
  return [
    html("h2", {}, table.isUp(side) ? heading : `${table.playerOf(side)}: ${heading.toLowerCase()}`),
    muted(table.isShared ? `${table.nameOf(otherSide(side))}, look away.` : hint),
    row(entriesOf(CALLS).map(tile)),
    isOffense && drawKicks(table),
  ];
}

/** @param {GameClient} table */
export function drawKicks(table) {
  const { kicks, ball } = table.state;
  /** @param {KickView["kind"]} kind */
  const ask = (kind) => {
    const text =
      kind === "punt"
        ? "The ball goes to the other side."
        : `It is ${100 + END_ZONE_YARDS - ball} yards, for 3 points.`;
    confirmSheet(`${KICKS[kind]}?`, text, "Kick", () => table.move("kick", { kind }));
  };
  return kicks.length > 0 && row(kicks.map((kind) => button(KICKS[kind], () => ask(kind))));
}

// The call stays covered, in case the phone is left on the rail.
/** @param {GameClient} table @param {Team} side */
function drawLocked(table, side) {
  const peek = button("Peek", () => {
    const call = table.secretsOf(side)?.call;
    peek.textContent = peek.textContent === "Peek" && call ? CALLS[call] : "Peek";
  });
  return [
    bigIcon("lock"),
    html("h2", {}, "Your call is in"),
    html("p", { class: "muted waiting" }, `Waiting for ${table.playerOf(table.opponent)}`),
    row(
      peek,
      button("Change", () => table.move("call", { call: null })),
    ),
  ];
}

/** @param {GameClient} table @param {Team} side */
function drawPassOn(table, side) {
  const take = () => {
    passedOn = table.state.play;
    table.onChange();
  };
  return [
    bigIcon("pass_on"),
    html("h2", {}, `Pass the ${table.device} to ${table.playerOf(side)}`),
    table.secretsOf(otherSide(side))?.has_called &&
      muted(`${table.playerOf(otherSide(side))}'s call is in, and hidden.`),
    guarded(table, button("I have it", take, "primary")),
  ];
}

/** @param {GameClient} table @param {Team} side */
function drawPartnersTurn(table, side) {
  const standIn = () => {
    standsInOn = table.state.play;
    table.onChange();
  };
  return [
    html("h2", { class: "waiting" }, `${table.playerOf(side)} has this down`),
    muted("The call is made on their phone."),
    enabledSoon(button(`Call for ${table.playerOf(side)}`, standIn, "quiet")),
  ];
}

/** @param {GameClient} table */
function drawBoard(table) {
  const usePhone = () => {
    prefersPhone = true;
    table.onChange();
  };
  return [
    bigIcon("board"),
    html("h2", {}, "Set your switch"),
    muted("Run or Pass on the board, then press HIKE."),
    table.holds(table.state.possession) && drawKicks(table),
    button("Call on the phones instead", usePhone, "quiet"),
  ];
}

/** @param {GameClient} table */
const drawAlone = (table) => [
  html("h2", { class: "waiting" }, "Waiting for an opponent"),
  muted("They scan the code on the TV and take the other seat."),
  shareButton(table),
];
