// The bar at the foot of a game: challenge, undo, and everything else.

import { html } from "../lib/dom.js";
import { icon } from "../lib/phone/icons.js";
import { button, confirmSheet, link, openSheet } from "../lib/phone/widgets.js";
import { openChallenge } from "../lib/seat/challenge.js";
import { openNewGame } from "../lib/seat/new-game.js";
import { shareButton } from "../lib/seat/share.js";
import { situationForm } from "../lib/seat/situation-form.js";
import { asking, askOwner, confirmUndoOrRedo } from "../lib/seat/undo.js";
import { doublesLinks } from "./doubles.js";
import { drawLinks, drawShelf } from "./home.js";
import { openProfile } from "./profile.js";

/** @import { IconName } from "../lib/phone/icons.js" */
/** @import { GameClient } from "../lib/seat/client.js" */
/** @import { Action } from "../lib/types.js" */

/** @param {GameClient} table */
export function drawToolbar(table) {
  const { challenges, undo, computer, ruling } = table.state;
  const challengeable = table.state.challengeable && !(computer && ruling?.team === computer.side);
  const left = table.sides.map((side) => challenges[side]);
  /** @param {IconName} name @param {string} words @param {Action} action @param {unknown} isOn */
  const tool = (name, words, action, isOn = true) => button([icon(name), words], action, "tool", { disabled: !isOn });
  const challenge = table.isShared ? "Challenge" : `Challenge (${left[0]})`;
  return [
    tool("flag", challenge, () => openChallenge(table), challengeable && left.some(Boolean)),
    tool("undo", "Undo", () => confirmUndoOrRedo(table, "undo"), undo),
    tool("more", "More", () => openMenu(table)),
  ];
}

/** @param {GameClient} table */
function openSituation(table) {
  if (table.state.phase === "over") return askOwner();
  openSheet("Set the situation", (close) =>
    situationForm(table.state, asking(table, "Set it"), (changes) => table.move("correction", changes).then(close)),
  );
}

/** @param {GameClient} table */
function openMenu(table) {
  const { state } = table;
  const inPlay = state.phase !== "over";
  const stop = () =>
    confirmSheet("Stop this game?", "It goes on the shelf, and you can resume it later.", asking(table, "Stop"), () =>
      table.move("shelve"),
    );
  const leave = () =>
    confirmSheet(
      "Leave your seat?",
      "This game stays on your record, and your place in it is kept.",
      "Leave",
      table.leave,
    );
  const adopt = () => table.move("adopt_dials");
  openSheet("More", () =>
    html(
      "div",
      { class: "menu" },
      !table.seats[table.opponent] && shareButton(table),
      link("Set the situation", "Score, ball, down and distance", () => openSituation(table)),
      inPlay && state.redo && link("Redo", table.words(state.redo), () => confirmUndoOrRedo(table, "redo")),
      inPlay &&
        state.dial_hints.length > 0 &&
        state.dials &&
        link("Use the dials' score", `${state.dials.home} to ${state.dials.away}`, adopt),
      doublesLinks(table),
      link("New game", "", () => openNewGame(table)),
      drawShelf(table),
      inPlay && link("Stop this game", "", stop),
      link("Your colors", "", () => openProfile(table)),
      link("Leave my seat", "", inPlay ? leave : table.leave),
      drawLinks(),
    ),
  );
}
