// The one thing that a seated player has to do next.

import { gamePage } from "../addresses.js";
import { html } from "../dom.js";
import { isCasual } from "../games.js";
import { button, enabledSoon, muted, row } from "../phone/widgets.js";
import { post } from "../request.js";
import { isolated } from "../teams.js";
import { whyNoRematch } from "../venue/places.js";
import { fixturePlayed, mayQueueAgain, titleWon } from "./afterwards.js";
import { callPrompt } from "./calls.js";
import { openNewGame } from "./new-game.js";
import { requestPrompt } from "./requests.js";
import { confirmUndoOrRedo } from "./undo.js";

/** @import { OpenQuestion } from "../protocol.js" */
/** @import { Child } from "../types.js" */
/** @import { GameClient } from "./client.js" */

// A prompt is drawn again when its key changes. One that is `slim` leaves all of a virtual table in sight.
/** @typedef {{ key: unknown, draw: () => Child, needsRoom?: boolean, slim?: boolean }} Prompt */

/** @type {Partial<Record<OpenQuestion["kind"], string>>} */
const OWN_QUESTIONS = { coin: "Call the coin", pick: "You pick the ruling" };

/**
 * @template {GameClient} T
 * @param {T} table
 * @param {(table: T) => Prompt} afterHike
 * @param {(table: T, question: OpenQuestion) => Prompt} onProposal
 * @returns {Prompt}
 */
export function nextPrompt(table, afterHike, onProposal) {
  const { state, request } = table;
  if (request && !request.declined) return requestPrompt(table, request);
  if (state.question?.kind === "proposal") return onProposal(table, state.question);
  if (state.question) return questionPrompt(table, state.question);
  if (state.phase === "over") return finalPrompt(table);
  return state.phase === "calls" && !isCasual(state) ? callPrompt(table) : afterHike(table);
}

/** @param {GameClient} table @param {OpenQuestion} question */
export function questionPrompt(table, { kind, number, team, text, options }) {
  /** @param {string} words @param {number} choice */
  const answer = (words, choice) =>
    enabledSoon(button(words, () => table.move("answer", { choice, question: number }), "tile"));
  const isOurs = !team || table.holds(team);
  const draw = () => [
    html(
      "h2",
      { class: !isOurs && "waiting" },
      (isOurs && !table.isShared && OWN_QUESTIONS[kind]) || table.words(text),
    ),
    isOurs ? row(options.map(answer)) : muted(options.join(" or ")),
  ];
  return { key: ["question", number], draw };
}

/** @param {GameClient} table */
function finalPrompt(table) {
  const { winner, settings } = table.state;
  const isCorrected = table.state.ruling?.rule === "correction";
  const reason = whyNoRematch(table, !fixturePlayed(table));
  const verdict = winner ? table.says(winner, "wins") : "A tie";
  const [title, mayQueue] = [titleWon(table), reason && mayQueueAgain(table)];
  const isOwnTitle = title?.champion.id === table.player?.id && !table.isShared;
  const crowning = title && (isOwnTitle ? "You are the champion!" : `${isolated(title.champion.name)} is the champion`);
  const draw = () => [
    html("h2", { class: "final" }, crowning ?? (table.holds(winner) && !table.isShared ? "You win!" : verdict)),
    title && muted(html("bdi", {}, title.competition)),
    isCorrected && button("Undo the correction", () => confirmUndoOrRedo(table, "undo")),
    reason ? muted(reason) : button("Rematch", () => table.move("new_game", settings), "primary"),
    mayQueue && enabledSoon(button("Play next", () => post("/api/queue"), "primary")),
    row(
      !reason && button("Other rules", () => openNewGame(table)),
      html("a", { class: "button", href: gamePage(table.state.game_id) }, "Box score"),
      button("Leave my seat", table.leave),
    ),
  ];
  return { key: ["final", winner, reason, isCorrected, crowning, mayQueue], draw };
}
