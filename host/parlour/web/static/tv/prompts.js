// What the players should do next, in the order to do it.

import { cameraWatches } from "../lib/camera.js";
import { playerUp } from "../lib/doubles.js";
import { isCasual, isVirtual, TABLE_GAME } from "../lib/games.js";
import { isLive } from "../lib/situation.js";
import { inSentence, otherSide, withNames } from "../lib/teams.js";
import { soloHint, soloSteps } from "./solo-caption.js";

/** @import { TableState, Team, VenueView } from "../lib/protocol.js" */
/** @import { ScreenState } from "./states.js" */

const KICKS = { punt: "punt", field_goal: "try a field goal" };

// What this screen has seen besides the state: how many blockers the defense had before the latest ruling, whether
// there is a QR code, and the venue. Each is null if it does not know.
/** @typedef {{ blockersBefore: number | null, hasQrCode: boolean | null, venue: VenueView | null }} Seen */

/** @param {ScreenState} state @param {Seen} seen */
export function nextSteps(state, seen) {
  const steps = stepsFor(state, seen).filter(Boolean);
  return steps.length ? [whoseShot(state), ...steps].filter(Boolean) : null;
}

/** @param {ScreenState} state */
function whoseShot(state) {
  const up = state.possession && !state.awaited && playerUp(state, state.possession);
  return up && `${inSentence(up)} shoots`;
}

/** @param {ScreenState} state @param {Seen} seen */
function stepsFor(state, { blockersBefore, hasQrCode, venue }) {
  const board = state.parts?.board?.online;
  if (state.missing) return [];
  if (state.byDials) return ["Turn the dials to keep score"];
  if (state.awaited) return [`${nameOf(state, state.awaited.side)}, agree or decline on your phone`];
  const called = calledPair(state, venue);
  if (called && !state.drill?.due)
    return [`Up now: ${called}`, `Flip the coin on a phone${board ? ", or hold NEW GAME" : ""}`];
  const alone = soloSteps(state, hasQrCode, venue);
  if (alone) return [...alone, called && `Up next: ${called}`];
  if (state.phase === "idle" || state.phase === "over") {
    return [
      state.phase === "over" && !state.winner && "A tie",
      hasQrCode !== null &&
        `${hasQrCode ? "Scan the code" : "Open /play on the host"}${board ? " or hold NEW GAME" : ""} to play`,
      state.phase === "idle" && state.shelved?.length && "A paused game can be resumed",
      soloHint(state, venue),
    ];
  }
  if (state.game !== TABLE_GAME) return [];
  if (state.practice?.counting) return ["Enter the calls or the kick for that slide"];
  // The camera's warnings are about the blockers that really stand there, so they have the last word.
  const blockers = !state.warnings.length && blockerChange(state, blockersBefore);
  if (state.phase === "shot") return [blockers, ...beforeShot(state)];
  return [endsSwap(state) ?? blockers, ...(isCasual(state) ? beforeSlide(state) : beforeHike(state, board))];
}

// The two who are seated for a fixture that has yet to start.
/** @param {ScreenState} state @param {VenueView | null} venue */
function calledPair(state, venue) {
  const here = isLive(state) ? null : venue?.seated[state.table_id];
  return here?.fixture ? here.players.map(({ name }) => inSentence(name)).join(" v ") : null;
}

/** @param {ScreenState} state @param {Team} side */
const nameOf = (state, side) => withNames(state, side === "home" ? "Home" : "Away");

/** @param {TableState} state */
function endsSwap(state) {
  const { table_id, computer, drives, possession } = state;
  if (isVirtual(table_id) || computer) return null;
  const fresh = drives.at(-1)?.spots.length === 1;
  if (fresh && drives.length === 1) return `${nameOf(state, possession)} to the shooting end`;
  return fresh && drives.at(-2)?.team === otherSide(possession) ? "Swap ends" : null;
}

/** @param {TableState} state @param {number | null} before */
function blockerChange({ blockers, calls }, before) {
  const isEarned = before === null ? calls && calls.offense === calls.defense && blockers : blockers > before;
  if (isEarned) return `Defense may add a blocker (up to ${blockers})`;
  if (before === null || before === blockers) return null;
  if (!blockers) return before > 1 ? "Take the blockers off" : "Take the blocker off";
  return before - blockers > 1 ? `Take ${before - blockers} blockers off` : "Take a blocker off";
}

/** @param {TableState} state @param {boolean} board */
function beforeHike(state, board) {
  const { ready } = state;
  if (ready.offense && ready.defense) return [board ? "Both ready: press HIKE" : "Both ready"];
  if (ready.offense || ready.defense) return [`${ready.offense ? "Defense" : "Offense"}, make your call`];
  return withChoices("Call run or pass", state);
}

/** @param {TableState} state */
function beforeSlide(state) {
  if (state.awaits_entry) return beforeShot(state);
  return withChoices(cameraWatches(state) ? "Slide either puck" : "Slide either puck and tap it in", state);
}

/** @param {string} usual @param {TableState} state */
function withChoices(usual, { kicks, ruling, challengeable, challenges }) {
  const choices = kicks.map((kind) => KICKS[kind]).join(" or ");
  const mayChallenge = ruling?.close && challengeable && challenges.home + challenges.away > 0;
  return [`${usual}${choices && `, or ${choices}`}`, mayChallenge && "Or challenge the ruling"];
}

/** @param {TableState} state */
function beforeShot(state) {
  const { calls, kick, awaits_entry } = state;
  if (awaits_entry) return ["On a phone, tap where the puck stopped"];
  return [
    (kick ? "Slide for the kick zone" : `Slide the ${calls?.offense} puck`) +
      (cameraWatches(state) ? "" : ", then tap it in"),
  ];
}
