// Card Bowl on a phone. Each phase gives a prompt, its controls, and how the board looks while the player decides.

import { drawBoard } from "../../lib/cards/bowl-board.js";
import { drawSums } from "../../lib/cards/bowl-sums.js";
import { drawResult } from "../../lib/cards/scoreline.js";
import { html } from "../../lib/dom.js";
import { tick } from "../../lib/phone/widgets.js";
import { withStorage } from "../../lib/preferences.js";
import { withNames } from "../../lib/teams.js";
import { primary } from "../widgets.js";
import { pattern, shift } from "./blocking.js";
import { execute, openField, react, snap, yardage } from "./execution.js";
import { formation } from "./formation.js";

/** @import { BoardOptions } from "../../lib/cards/bowl-board.js" */
/** @import { CardBowlPlay, CardBowlSecrets, CardBowlState, DownView } from "../../lib/protocol.js" */
/** @import { Action, Child } from "../../lib/types.js" */
/** @import { CardTable } from "../table.js" */
/** @import { Lanes } from "./blocking.js" */

/** @typedef {CardTable<CardBowlState, CardBowlSecrets>} BowlTable */
/** @typedef {{ prompt: Child, controls: Child, board?: BoardOptions, down?: Partial<DownView> }} Decision */
/**
 * @typedef {{ offered?: boolean, held?: string | null, cards?: Record<string, string>, double?: number,
 *   backs?: Lanes, linebackers?: Lanes, safeties?: string[], type?: string, back?: string, lane?: number,
 *   receiver?: string, tight_end?: boolean }} BowlDraft
 */

/** @type {Record<string, (table: BowlTable) => Decision>} */
const PHASES = {
  formation,
  defense_formation: formation,
  snap,
  pattern,
  defense_pattern: shift,
  line: execute,
  response: shift,
  execution: execute,
  reaction: react,
  yardage,
  open_field: openField,
};
const QUICK_PHASES = ["snap", "pattern", "defense_pattern", "response"];
const QUICK = "parlour.quick-downs";

/** @param {BowlTable} table */
export function drawBowl(table) {
  const { state, side, seat, memory, remember, draft, send } = table;
  // Each finished down stays up until it has been seen, however quickly the other side has moved on.
  const unseen = seat.plays.find(({ id }) => id > (memory.seen ?? 0));
  if (unseen) return drawReview(state, unseen, () => remember({ seen: unseen.id }));

  const isMyTurn = state.turn === side;
  const isQuick = withStorage((storage) => storage.getItem(QUICK)) === "on";
  if (isMyTurn && isQuick && QUICK_PHASES.includes(state.phase) && seat.suggestion && !draft.offered) {
    draft.offered = true;
    send(seat.suggestion);
  }
  const { prompt, controls, board, down } = isMyTurn ? PHASES[state.phase](table) : waiting(table);
  const { scrimmage, ruling } = state;
  const news = ruling &&
    !ruling.result &&
    scrimmage.shown.QB && [`${ruling.headline}. `, withNames(state, ruling.text)];
  return [
    pitch(drawBoard(state, { ...scrimmage, ...down }, { own: seat.lineup, ...board })),
    scrimmage.carrier && drawSums(scrimmage),
    html(
      "div",
      { class: "actions" },
      html("p", { class: "prompt", "aria-live": "polite" }, news && html("small", {}, news), prompt),
      PHASES[state.phase] === formation && tick("Quick downs: snap and block for me", isQuick, setQuick),
      controls,
    ),
  ];
}

/** @param {boolean} on */
const setQuick = (on) => withStorage((storage) => storage.setItem(QUICK, on ? "on" : "off"));
/** @param {Child} board */
const pitch = (board) => html("div", { class: "pitch" }, board);
/** @param {BowlTable} table @returns {Decision} */
const waiting = ({ opponent }) => ({
  prompt: ["Waiting for ", opponent, "…"],
  controls: primary("Their turn", () => {}, { disabled: true }),
});

/** @param {CardBowlState} state @param {CardBowlPlay} play @param {Action} onSeen */
function drawReview(state, play, onSeen) {
  const { scrimmage, team } = play;
  return [
    drawResult(state, play),
    drawSums(scrimmage),
    scrimmage.shown.QB && pitch(drawBoard(state, scrimmage, { offense: team })),
    html("div", { class: "actions" }, primary("Next", onSeen)),
  ];
}
