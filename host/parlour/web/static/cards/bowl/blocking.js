// The blocking-pattern turns, and the defense's response to the line. Each starts from the suggested move.

import { html } from "../../lib/dom.js";
import { choices, tick } from "../../lib/phone/widgets.js";
import { primary } from "../widgets.js";

/** @import { DownView } from "../../lib/protocol.js" */
/** @import { Choices } from "../../lib/types.js" */
/** @import { BowlDraft, BowlTable, Decision } from "./seat.js" */

// The lane that each player has moved up to.
/** @typedef {Record<string, number>} Lanes */

/** @type {Record<string, string>} */
const SIDE_NAMES = { L: "Left", R: "Right" };
/** @type {Record<string, number[]>} */
const RANGE = { L: [1, 2, 3], R: [3, 4, 5] };

/** @param {number[]} lanes @returns {Choices<number>} */
const numbered = (lanes) => lanes.map((lane) => [lane, `${lane}`]);
/** @param {DownView} down */
const turnOf = (down) => `Turn ${down.pattern_turns + 1} of 2`;

// A row for each of two players who has not moved up yet. `lanes` holds those chosen in this turn.
/** @param {string} role @param {DownView} down @param {Lanes} lanes @param {(lanes: Lanes) => void} onChange */
function lanePickers(role, down, lanes, onChange) {
  return ["L", "R"]
    .filter((side) => !down.moved_up[side + role])
    .map((side) =>
      choices(
        `${SIDE_NAMES[side]} ${role}`,
        [[undefined, "Stays"], ...numbered(RANGE[side])],
        lanes[side + role],
        (lane) => {
          const { [side + role]: _, ...others } = lanes;
          onChange(lane ? { ...others, [side + role]: lane } : others);
        },
      ),
    );
}

/** @param {BowlTable} table @returns {Decision} */
export function pattern({ state, seat, draft, change, send }) {
  const down = state.scrimmage;
  const suggested = seat.suggestion?.type === "pattern" ? seat.suggestion : null;
  const { double = suggested?.double ?? down.doubled, backs = suggested?.backs ?? {} } = draft;
  return {
    prompt: `${turnOf(down)}. Double a lane. An RB can block too, at half value.`,
    down: { doubled: double, moved_up: { ...backs, ...down.moved_up } },
    controls: [
      choices("Double", numbered([1, 2, 3, 4, 5]), double, (lane) => change({ double: lane })),
      lanePickers("RB", down, backs, (chosen) => change({ backs: chosen })),
      primary("Set the blocking", () => send({ type: "pattern", double, backs })),
    ],
  };
}

/** @param {BowlTable} table @returns {Decision} */
export function shift({ state, seat, draft, change, send }) {
  const down = state.scrimmage;
  const suggested = seat.suggestion?.type === "shift" ? seat.suggestion : null;
  /** @type {BowlDraft} */
  const { linebackers = suggested?.linebackers ?? {}, safeties = suggested?.safeties ?? [] } = draft;
  /** @param {string} player */
  const safety = (player) =>
    !down.doubling.includes(player) &&
    tick(`${SIDE_NAMES[player[0]]} S on the WR`, safeties.includes(player), (on) =>
      change({ safeties: on ? [...safeties, player] : safeties.filter((other) => other !== player) }),
    );
  const moves = safeties.length || Object.values(linebackers).some(Boolean);
  return {
    prompt: `${state.phase === "response" ? "Last chance" : turnOf(down)}. An LB can join a lane, and a safety can help on a WR. Neither can go back.`,
    down: { moved_up: { ...linebackers, ...down.moved_up }, doubling: [...down.doubling, ...safeties] },
    controls: [
      lanePickers("LB", down, linebackers, (chosen) => change({ linebackers: chosen })),
      html("div", { class: "row" }, safety("LS"), safety("RS")),
      primary(moves ? "Shift" : "Hold", () => send({ type: "shift", linebackers, safeties })),
    ],
  };
}
