// The last ruling and its reason, or for a new game how the coin fell.

import { html } from "../dom.js";
import { muted } from "../phone/widgets.js";
import { drawLogo, teamStyle } from "../teams.js";

/** @import { PublishedRuling, Team } from "../protocol.js" */
/** @import { GameClient } from "./client.js" */

// At a real table, the players change places whenever the ball changes hands.
/** @param {GameClient} table */
export function drawRuling(table, { swapsEnds = true } = {}) {
  const { ruling, phase, possession } = table.state;
  if (!ruling) return null;
  if (ruling.rule === "new_game") return drawCoin(table, ruling);
  const tags = [
    ruling.first_down && "First down",
    ruling.close && "Close call",
    swapsEnds && ruling.result && phase !== "over" && ruling.team !== possession && "Swap ends",
  ].filter(Boolean);
  return html(
    "div",
    { class: `ruling ${ruling.points ? "scores" : ""}` },
    html(
      "div",
      { class: "headline" },
      html("h2", {}, table.words(ruling.headline)),
      tags.map((tag) => html("span", { class: "tag" }, tag)),
    ),
    ruling.text && muted(table.words(ruling.text)),
  );
}

/** @param {GameClient} table @param {PublishedRuling} ruling */
function drawCoin(table, ruling) {
  const home = table.team("home");
  /** @param {Team} side */
  const isOurs = (side) => table.holds(side) && !table.isShared;
  return html(
    "div",
    { class: "ruling toss" },
    html("span", { class: "coin", style: teamStyle(home) }, drawLogo(home.logo)),
    html(
      "div",
      {},
      html(
        "h2",
        {},
        isOurs("home") ? "You are Home" : isOurs("away") ? "You are Away" : `${table.says("home", "is")} Home`,
      ),
      muted(`${isOurs("away") ? "You have" : table.says("away", "has")} the ball first. ${ruling.text}`),
    ),
  );
}
