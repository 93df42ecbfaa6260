// From showing the line to the whistle.

import { cardText, role } from "../../lib/cards/faces.js";
import { html } from "../../lib/dom.js";
import { button, choices, tick } from "../../lib/phone/widgets.js";
import { must } from "../../lib/values.js";
import { primary } from "../widgets.js";

/** @import { Choices } from "../../lib/types.js" */
/** @import { BowlTable, Decision } from "./seat.js" */

/** @type {Record<string, string>} */
const PLAYS = { run: "Run", pass: "Pass", wait: "Wait" };
/** @type {Choices<number>} */
const RUN_LANES = [1, 2, 3, 4].map((lane) => [lane, `${lane}+${lane + 1}`]);
const RANKS = ["X", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "spade", H: "heart", D: "diamond", C: "club" };

/** @param {string[]} players @param {Record<string, string>} lineup */
function strongest(players, lineup) {
  /** @param {string} player */
  const rank = (player) => RANKS.indexOf(lineup[player].slice(0, -1));
  return players.reduce((best, player) => (rank(player) > rank(best) ? player : best), players[0]);
}

/** @param {BowlTable} table @returns {Decision} */
export function execute({ state, seat, draft, change, send }) {
  const isBlind = state.phase === "line";
  const { backs = [], receivers = [] } = seat;
  const {
    type = "wait",
    back = strongest(backs, seat.lineup),
    lane = Math.min(state.scrimmage.doubled, 4),
    receiver = strongest(receivers, seat.lineup),
    tight_end,
  } = { ...seat.suggestion, ...draft };
  const isToTightEnd = type === "pass" && receiver === "TE";
  const line = isBlind ? { tight_end: !isToTightEnd && (tight_end ?? true) } : {};
  const move = { run: { back, lane }, pass: { receiver }, wait: {} }[type];
  const label = { run: isBlind ? "Run blind" : "Run", pass: isBlind ? "Throw blind" : "Throw", wait: "Show the line" }[
    type
  ];
  const target = { run: back, pass: receiver }[type];
  return {
    prompt: {
      run: "Tap the RB who carries, and pick two lanes.",
      pass: "Tap a receiver.",
      wait: "See their line first, but let them respond.",
    }[type],
    down: { run_lane: type === "run" ? lane : null },
    board: {
      tappable: receivers,
      marked: [target],
      onTap: (player) =>
        change(
          type !== "pass" && backs.includes(player)
            ? { type: "run", back: player }
            : { type: "pass", receiver: player },
        ),
    },
    controls: [
      choices(
        "Play",
        seat.moves.map((kind) => [kind, PLAYS[kind]]),
        type,
        (kind) => change({ type: kind }),
      ),
      type === "run" && choices("Lanes", RUN_LANES, lane, (chosen) => change({ lane: chosen })),
      isBlind &&
        !isToTightEnd &&
        tick("Show the TE: he blocks, and cannot catch", line.tight_end, (on) => change({ tight_end: on })),
      primary(label, () => send({ type, ...move, ...line })),
    ],
  };
}

/** @param {BowlTable} table @returns {Decision} */
export function react({ state, seat, send }) {
  const { in_range = [], suggestion } = seat;
  /** @param {string} player */
  const add = (player) => send({ type: "add", player });
  /** @param {string} player */
  const choice = (player) =>
    button(
      [cardText(seat.lineup[player]), html("small", {}, `${player[0] === "L" ? "Left" : "Right"} ${role(player)}`)],
      () => add(player),
      suggestion?.type === "add" && player === suggestion.player ? "primary" : "",
    );
  return {
    prompt: state.scrimmage.run_lane
      ? "Add one defender in range to the tackle."
      : "Add one defender to the coverage. The other chases in the open field.",
    board: { tappable: in_range, onTap: add },
    controls: html("div", { class: "row" }, in_range.map(choice)),
  };
}

/** @param {BowlTable} table @returns {Decision} */
export function yardage({ state, seat, send }) {
  const receiver = state.scrimmage.shown[must(state.scrimmage.carrier)];
  const suit = SUIT_NAMES[receiver.slice(-1)];
  /** @param {string} type @param {string} label */
  const choice = (type, label) =>
    button(label, () => send({ type }), type === seat.suggestion?.type ? "primary" : "", {
      disabled: !seat.moves.includes(type),
    });
  return {
    prompt: `Each draw adds yards${suit ? `, but a ${suit} is incomplete` : ""}. The catch needs a draw under ${cardText(receiver)}.`,
    controls: html("div", { class: "row" }, choice("draw", "Go deeper"), choice("catch", "Catch it")),
  };
}

/** @param {BowlTable} table @returns {Decision} */
export const openField = ({ send }) => ({
  prompt: "Draw for the open field. A face card keeps you running.",
  controls: primary("Run on", () => send({ type: "draw" })),
});

/** @param {BowlTable} table @returns {Decision} */
export const snap = ({ send }) => ({
  prompt: "The snap shows your QB. A joker is a fumble.",
  controls: primary("Snap", () => send({ type: "snap" })),
});
