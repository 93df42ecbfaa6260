// Finished games: correcting a score, and striking a game out.

import { gamePage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { PAPER, TABLE_GAME } from "../lib/games.js";
import { button, confirmSheet, form, link, muted, openSheet } from "../lib/phone/widgets.js";
import { get, post } from "../lib/request.js";
import { scoreEntries, scoreIn } from "../lib/seat/situation-form.js";
import { isolated } from "../lib/teams.js";
import { dateOf, markOf } from "../lib/venue/words.js";
import { scoreLine } from "./games.js";
import { closeAndRefresh, listing, refreshAll } from "./listing.js";

/** @import { RatedSummary, VoidedGame } from "../lib/protocol.js" */
/** @import { Action, Fields } from "../lib/types.js" */

export function drawResults() {
  /** @type {number | null} */
  let before = null;
  /** @param {number | null} gameId */
  const turnTo = (gameId) => {
    before = gameId;
    return refreshAll();
  };
  const load = async () => ({ before, games: await get(`/api/games?${before ? `before=${before}` : ""}`) });
  return listing("Finished games", load, ({ games }) => {
    const oldest = games.at(-1)?.game_id ?? 0;
    return [
      games.map((game) => link(scoreLine(game), about(game), () => openResult(game))),
      !games.length && muted(before ? "There are no older ones." : "None yet."),
      oldest > 1 && button("Older", () => turnTo(oldest), "quiet"),
      before && button("Back to the latest", () => turnTo(null), "quiet"),
    ];
  });
}

/** @param {RatedSummary} game */
const about = (game) => [dateOf(game), game.table_id === PAPER && "On paper", markOf(game)].filter(Boolean).join(" · ");

/** @param {RatedSummary} game */
export function openResult(game) {
  // It warns first of any games that it would void.
  /** @param {string} verb @param {object} fields @param {string} label */
  async function change(verb, fields, label) {
    const make = () => post(`/api/owner/games/${game.game_id}/${verb}`, fields).then(closeAndRefresh);
    const { voids } = await post(`/api/owner/games/${game.game_id}/${verb}/preview`, fields);
    return voids.length ? confirmVoiding(voids, label, make) : make();
  }
  /** @param {Fields} fields */
  const correct = (fields) => change("score", scoreIn(fields), "Correct it");
  const [label, effect] = game.struck
    ? ["Count it again", "It goes back into the ratings, and into its competition."]
    : ["Strike it out", "It stays in the list but counts for nothing. A fixture that it settled is due again."];
  const strike = () =>
    confirmSheet(`${label}?`, effect, label, () => change("strike", { struck: !game.struck }, label));
  // A card game cannot be corrected.
  const isTableGame = game.game === TABLE_GAME;
  openSheet(isTableGame ? "Correct the score" : "Card game", () => [
    isTableGame
      ? form([scoreEntries(game), muted("Records, ratings and standings follow it.")], "Correct it", correct)
      : link(scoreLine(game), "Play by play", gamePage(game.game_id)),
    button(label, strike, "quiet"),
  ]);
}

/** @param {VoidedGame[]} voids @param {string} label @param {Action} change */
function confirmVoiding(voids, label, change) {
  /** @param {VoidedGame} game */
  const drawLine = ({ round, players, finished }) =>
    html(
      "p",
      {},
      html("b", {}, `${round}: ${players.map(isolated).join(" v ")}`),
      !finished && " (in play, and will be stopped)",
    );
  const warning =
    "This changes who was due to meet. These games will no longer count, for the tournament or for ratings:";
  openSheet("Void later games?", () => form([html("p", {}, warning), voids.map(drawLine)], `${label} anyway`, change));
}
