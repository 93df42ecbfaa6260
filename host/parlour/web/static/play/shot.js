// After the hike, or in a casual game with none: leave it to the camera, or tap where the puck stopped.

import { cameraWatches } from "../lib/camera.js";
import { html } from "../lib/dom.js";
import { button, enabledSoon, muted } from "../lib/phone/widgets.js";
import { bigIcon, drawKicks } from "../lib/seat/calls.js";
import { shotEntry, tapped } from "../lib/seat/shot-entry.js";

/** @import { Shot, TableState } from "../lib/protocol.js" */
/** @import { GameClient } from "../lib/seat/client.js" */
/** @import { ShotDraft } from "../lib/seat/shot-picture.js" */

// What has been tapped outlasts a refusal, so that it can be nudged and sent again.
/** @type {{ down: string, draft: ShotDraft, byHand: boolean }} */
let entered = { down: "", draft: {}, byHand: false };

// Each proposal has an entry of its own, so that a new one is seen before it is corrected.
/** @param {TableState} state */
const downOf = ({ play, calls, kick, ruling }) => JSON.stringify([play, calls, kick, ruling?.proposed && ruling.id]);

/** @param {GameClient} table */
export const isCorrecting = ({ state }) => entered.down === downOf(state) && entered.byHand;

// The entry starts from the proposed shot.
/** @param {GameClient} table @param {Shot} shot */
export function correctProposal(table, shot) {
  entered = { down: downOf(table.state), draft: tapped(shot), byHand: true };
  table.onChange();
}

/** @param {GameClient} table */
export function shotPrompt(table) {
  const { state, layout } = table;
  const down = downOf(state);
  if (entered.down !== down) entered = { down, draft: {}, byHand: false };
  // With no hike between two slides, the entry waits to be asked for, or it would always hide the last ruling.
  const [isWatched, isHiked] = [cameraWatches(state), state.phase === "shot"];
  // A hand over the table blocks the camera for a moment, and must not take away a half-made entry.
  const byHand = (isHiked && !isWatched) || state.awaits_entry || entered.byHand || "puck" in entered.draft;
  if (!byHand || !layout) return { key: ["camera", down, isWatched], draw: () => drawWaiting(table, isWatched) };
  const draw = () => [
    drawReveal(table),
    shotEntry(table, entered.draft, {
      call: state.calls?.offense,
      label: table.isShared ? "Enter shot" : "Send",
      preview: (shot) => table.preview("shot", shot),
      submit: (shot) => table.move("shot", shot),
    }),
    !isHiked && state.kicks.length > 0 && !state.awaits_entry && button("Back", () => forgetEntry(table), "quiet"),
    state.ruling?.proposed && button("Back to the proposal", () => forgetEntry(table), "quiet"),
  ];
  return { key: ["tap", down], draw, needsRoom: true };
}

/** @param {GameClient} table */
function forgetEntry(table) {
  entered = { down: "", draft: {}, byHand: false };
  table.onChange();
}

/** @param {TableState} state */
function defenseNote({ blockers, blitzes, settings, calls, kick }) {
  const { blitz, blitz_when } = settings.house;
  const mayBlitz = !kick && blitzes && blitz !== "off" && (blitz_when === "any" || calls?.offense === calls?.defense);
  const blocking = `${blockers || "No"} blocker${blockers === 1 ? "" : "s"}`;
  return `${blocking} · ${mayBlitz ? `${blitzes} blitz${blitzes === 1 ? "" : "es"} left` : "no blitz"}`;
}

/** @param {GameClient} table */
function drawReveal({ state }) {
  const { calls, kick } = state;
  const called = calls ? `${calls.offense} against ${calls.defense}` : (kick?.replace("_", " ") ?? "Casual");
  return html("div", { class: "reveal" }, html("b", {}, called), html("span", { class: "muted" }, defenseNote(state)));
}

/** @param {GameClient} table @param {boolean} isWatched */
function drawWaiting(table, isWatched) {
  const { possession } = table.state;
  const enterByHand = () => {
    entered.byHand = true;
    table.onChange();
  };
  return [
    isWatched && bigIcon("camera"),
    html("h2", {}, table.isUp(possession) ? "Take your shot" : `${table.playerOf(possession)} shoots`),
    table.state.phase === "calls" && muted("Slide the run puck or the pass puck."),
    muted(defenseNote(table.state)),
    !isWatched && enabledSoon(button("Tap it in", enterByHand, "primary")),
    table.holds(possession) && drawKicks(table),
    isWatched && button("Camera missed it? Tap it in", enterByHand, "quiet"),
  ];
}
