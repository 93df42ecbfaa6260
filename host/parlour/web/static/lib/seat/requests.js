// What one player has asked for, and the other has to agree to.

import { buzz } from "../buzz.js";
import { html } from "../dom.js";
import { button, closeSheet, enabledSoon, row, toast } from "../phone/widgets.js";
import { offenseCall } from "../situation.js";
import { drawOutcome, drawShot } from "./shot-picture.js";

/** @import { GameEvent, RequestView } from "../protocol.js" */
/** @import { GameClient } from "./client.js" */

/** @type {Record<string, string>} */
const ASKS = {
  shot: "entered this shot",
  challenge: "challenges with this spot",
  answer: "wants to shoot again",
  undo: "wants to undo",
  redo: "wants to redo",
  correction: "wants a correction",
  adopt_dials: "wants the dials' score",
  count_practice: "wants to count the slide",
  new_game: "wants a new game",
  resume: "wants to resume another game",
  shelve: "wants to stop this game",
};

/** @param {GameClient} table @param {RequestView} request */
export function requestPrompt(table, request) {
  const { side, outcome } = request;
  const event = /** @type {GameEvent} */ (/** @type {object} */ (request.event));
  const isOurs = table.holds(side);
  const shot = table.layout && (event.type === "shot" ? event : event.type === "challenge" && event.shot);
  const call = event.type === "shot" ? table.state.calls?.offense : offenseCall(table.state.ruling);

  const answers = () =>
    row(
      button("No", () => table.consent(request, false)),
      enabledSoon(button("Agree", () => table.consent(request, true), "primary")),
    );

  const heading = isOurs ? `Waiting for ${table.nameOf(table.opponent)} to agree` : table.says(side, ASKS[event.type]);
  const draw = () => [
    html("h2", { class: isOurs && "waiting" }, heading),
    shot && drawShot(table, shot, call),
    html("p", { class: shot ? "outcome" : "asked" }, shot ? drawOutcome(outcome) : table.words(outcome)),
    isOurs ? button("Take it back", () => table.consent(request, false)) : answers(),
  ];
  return { key: ["request", request.id, Boolean(shot)], draw, needsRoom: Boolean(shot) };
}

// Draws attention to a new request, and tells the asker of a no.
/** @param {GameClient} table */
export function requestWatcher(table) {
  /** @type {string | null} */
  let seen;
  return () => {
    const { request } = table;
    const news = request && `${request.id} ${request.declined}`;
    if (news && news !== seen) {
      if (!request.declined) closeSheet();
      if (request.declined && table.holds(request.side)) toast(`${table.nameOf(table.opponent)} did not agree.`);
      if (!request.declined && !table.holds(request.side)) buzz();
    }
    seen = news;
  };
}
