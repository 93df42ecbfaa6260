// The caption and the next steps, for one player.

import { cameraWatches } from "../lib/camera.js";
import { isCasual } from "../lib/games.js";
import { dueOf, isComputersBall, leftOf, newsOf } from "../lib/solo/words.js";

/** @import { State, VenueView } from "../lib/protocol.js" */

const BUTTONS = ["PUNT: ten pucks", "FIELD GOAL: ladder"];

// Nobody can start to play alone while the queue or a competition wants the table, so it is not offered.
/** @param {State} state @param {VenueView | null} venue */
const isWanted = (state, venue) =>
  Boolean(venue && (venue.queue.length || venue.up_next.length || venue.seated[state.table_id]?.fixture));

// In place of the last ruling, if there is anything else to say.
/** @param {State} state @param {VenueView | null} venue */
export function soloCaption(state, venue) {
  if (state.free_slides) {
    const offer = isWanted(state, venue) ? "" : " Alone? Try a challenge, or play the computer.";
    return { headline: "Warming up", text: `Nothing counts yet.${offer}` };
  }
  return state.drill && newsOf(state.drill);
}

// In place of the usual steps, or null.
/** @param {State} state @param {boolean | null} hasQrCode @param {VenueView | null} venue */
export function soloSteps(state, hasQrCode, venue) {
  const { drill, free_slides } = state;
  const board = state.parts.board?.online;
  const buttons = board && !isWanted(state, venue) ? BUTTONS : [];
  const phone = hasQrCode ? "Scan the code" : "Open /play";
  if (drill?.due) return [dueOf(drill), leftOf(drill), board && "UNDO stops"].filter(Boolean);
  if (drill && !drill.player) return [`${phone} to put your name to it`, ...buttons];
  if (drill || free_slides) return [...buttons, `${phone} ${buttons.length ? "for more" : "to play"}`];
  if (!isComputersBall(state)) return null;
  const mustCall = state.phase === "calls" && !isCasual(state);
  return [mustCall && state.ready.offense ? "Call the defense: run or pass" : "The computer has the ball"];
}

// For the end of the steps between games.
/** @param {State} state @param {VenueView | null} venue */
export const soloHint = (state, venue) =>
  state.parts.board?.online && cameraWatches(state) && !isWanted(state, venue) && "Alone? Press PUNT";
