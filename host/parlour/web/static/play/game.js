// The game, for a seated player: the score, what has just happened, and the one thing to do next.

import { cameraAdvice } from "../lib/camera.js";
import { html } from "../lib/dom.js";
import { drawField } from "../lib/field.js";
import { closeSheet } from "../lib/phone/widgets.js";
import { nextPrompt } from "../lib/seat/prompts.js";
import { requestWatcher } from "../lib/seat/requests.js";
import { drawRuling } from "../lib/seat/ruling.js";
import { drawScore } from "../lib/seat/score.js";
import { region } from "../lib/slot.js";
import { isComputersBall } from "../lib/solo/words.js";
import { drawToolbar } from "./menu.js";
import { practiceWatcher } from "./practice.js";
import { proposalPrompt } from "./proposal.js";
import { shotPrompt } from "./shot.js";
import { computerPrompt } from "./solo.js";

/** @import { GameClient } from "../lib/seat/client.js" */

/** @param {HTMLElement} element @param {GameClient} table */
export function gameScreen(element, table) {
  const parts = ["scoreboard", "pitch", "news", "notes", "prompt", "toolbar"].map((part) =>
    html(part === "toolbar" ? "nav" : "section", { class: part, "aria-live": part === "news" && "polite" }),
  );
  const [scoreboard, pitch, news, notes, prompt, toolbar] = parts.map(region);
  const game = html("div", { class: "game" }, parts);
  const watchPractice = practiceWatcher(table);
  const watchRequests = requestWatcher(table);
  let moment = "";
  element.append(game);

  return () => {
    const { state, sides } = table;
    // Whatever a sheet was about has passed.
    const now = `${state.play} ${state.ruling?.id}`;
    if (now !== moment) closeSheet();
    moment = now;
    watchRequests();

    const { score, teams, ready, phase, situation, quarter, possession, shooter } = state;
    const practice = watchPractice();
    const next = nextPrompt(table, isComputersBall(state) ? computerPrompt : shotPrompt, proposalPrompt);
    const troubles = [state.fault, !practice && state.notice, cameraAdvice(state)];
    const warnings = [...troubles, ...state.warnings, ...(next.needsRoom ? [] : state.dial_hints)].filter(Boolean);
    game.classList.toggle("focused", Boolean(next.needsRoom));
    scoreboard([score, teams, ready, phase, situation, quarter, possession, shooter], () => drawScore(table));
    pitch([state.drives, teams, phase, situation], () => drawField(state, { aspect: 4.4 }));
    news(
      [practice?.key, state.ruling?.id, teams, sides],
      practice?.draw ?? (() => drawRuling(table, { swapsEnds: !state.computer })),
    );
    notes(warnings, () => warnings.map((text) => html("p", { class: "note", role: "status" }, table.words(text))));
    prompt([next.key, state.play, sides, teams, table.seats.doubles && table.seats], next.draw);
    toolbar([state.undo, state.challengeable, state.challenges, phase, sides, state.ruling?.team], () =>
      drawToolbar(table),
    );
  };
}
