// Playing alone from a phone: starting a challenge or a game against the computer, and following either.

import { cameraWatches } from "../lib/camera.js";
import { html } from "../lib/dom.js";
import { button, choices, link, muted, name, row } from "../lib/phone/widgets.js";
import { post, remove } from "../lib/request.js";
import { openRules } from "../lib/seat/new-game.js";
import { drawBoxes, drawTotal } from "../lib/solo/card.js";
import { drawHighScores, honourOf } from "../lib/solo/high-scores.js";
import { drawComputerSlide } from "../lib/solo/pictures.js";
import { DRILLS, dueOf, leftOf, newsOf, STRENGTHS } from "../lib/solo/words.js";
import { membersOf, SIDES } from "../lib/teams.js";
import { entriesOf } from "../lib/values.js";

/** @import { DrillView, HighScoreBoards } from "../lib/protocol.js" */
/** @import { GameClient } from "../lib/seat/client.js" */
/** @import { JoinedClient } from "./home.js" */

const LINES = 5;

/** @param {JoinedClient} table @param {string} kind */
const startDrill = (table, kind) => post(`${table.path}/drills`, { kind });

// Whether nobody else has a seat or is waiting for one.
/** @param {JoinedClient} table */
export const hasTableToThemself = ({ seats, player, venue }) =>
  !venue.queue.length &&
  SIDES.every((side) => membersOf(seats[side]).every((seat) => seat.open || seat.player === player.id));

/** @param {JoinedClient} table */
export function drawSoloChoices(table) {
  const drills = entriesOf(DRILLS).map(([kind, { name, rules }]) => link(name, rules, () => startDrill(table, kind)));
  return [
    html("h3", {}, "On your own"),
    cameraWatches(table.state) && drills,
    link("Play the computer", "You slide, and it takes its downs on the screen. No rating moves.", () =>
      chooseComputer(table),
    ),
  ];
}

/** @param {JoinedClient} table */
function chooseComputer(table) {
  let strength = "beginner";
  const field = choices("Strength", STRENGTHS, strength, (chosen) => (strength = chosen));
  const usual = { level: /** @type {const} */ ("high-school"), length: { points: 21 }, house: { casual: true } };
  /** @param {unknown} settings */
  const start = (settings) => post(`${table.path}/computer`, { strength, settings });
  return openRules("Play the computer", usual, field, "Flip the coin", start, { hasHands: false });
}

/** @param {JoinedClient} table @param {DrillView} drill @param {HighScoreBoards | null} boards */
export function drawDrill(table, drill, boards) {
  const path = `${table.path}/drills/${drill.id}`;
  const [isOurs, isNobodys] = [drill.player === table.player.id, drill.player === null];
  const { headline, text } = newsOf(drill);
  const honour = !drill.due && honourOf(drill, boards);
  return html(
    "div",
    { class: "card stack drill" },
    html(
      "header",
      {},
      html("div", {}, html("h3", {}, DRILLS[drill.kind].name), html("h2", {}, name(drill.name ?? "No name yet"))),
      drawTotal(drill),
    ),
    drawBoxes(drill),
    drill.due
      ? [html("h2", {}, dueOf(drill)), muted(drill.turn ? `${headline}. ${text} ${leftOf(drill)}.` : text)]
      : [
          honour && html("p", { class: "honour" }, honour),
          boards && drawHighScores(boards, { most: LINES, own: drill.id }),
        ],
    isNobodys && button(drill.due ? "That's me" : "That was me", () => post(`${path}/claim`), "primary"),
    (isOurs || isNobodys) &&
      row(
        isOurs && !drill.due && button("Again", () => startDrill(table, drill.kind), "primary"),
        button(drill.due ? "Stop" : "Done", () => remove(path), drill.due ? "quiet" : ""),
      ),
  );
}

// In place of the shot's prompt, while the computer has the ball.
/** @param {GameClient} table */
export function computerPrompt({ state, layout }) {
  const slide = state.computer?.slide ?? null;
  const draw = () => [
    html("h2", { class: "waiting" }, "The computer has the ball"),
    layout && drawComputerSlide(layout, slide, state.settings.house.extensions),
  ];
  return { key: ["computer", slide?.id, Boolean(layout)], draw };
}
