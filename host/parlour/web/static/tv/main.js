// The scoreboard: each state from the referee is handed to every part of the screen.

import { mountCaller } from "../lib/caller/caller.js";
import { byId } from "../lib/dom.js";
import { dialWatcher } from "../lib/situation.js";
import { watchTable } from "../lib/socket.js";
import { mountSounds } from "../lib/stage/sounds.js";
import { mountStage } from "../lib/stage/stage.js";
import { mountAlerts, mountParts, mountStale } from "./alerts.js";
import { mountCaption } from "./caption.js";
import { mountCardGames } from "./card-games.js";
import { mountControls } from "./controls.js";
import { mountJoin } from "./join.js";
import { mountLobby } from "./lobby.js";
import { mountScores } from "./scores.js";
import { mountSolo } from "./solo.js";
import { dialsState, NO_TABLE } from "./states.js";

/** @import { State } from "../lib/protocol.js" */
/** @import { ScreenState } from "./states.js" */

// How long a final score has the screen to itself before the lobby returns: the celebration, and then the replay.
const FINAL_MS = 22_000;

const tableId = new URLSearchParams(location.search).get("table") || "main";
const screen = byId("tv");

const dialScore = dialWatcher();
const showLive = mountStale(screen, byId("stale"));
const stage = mountStage(byId, tableId);
const caption = mountCaption(byId);
const lobby = mountLobby(byId("lobby"), tableId, (venue) => caption.note({ venue }));
/** @type {((state: ScreenState, before: ScreenState | null) => unknown)[]} */
const parts = [
  mountCaller(),
  mountScores(byId),
  mountParts(byId("parts")),
  mountAlerts(byId("alerts")),
  caption.show,
  mountControls(byId("controls"), stage),
  stage.show,
  mountSolo(byId("solo"), screen, tableId),
  mountSounds(byId("muted")),
  lobby.show,
];
const showCardGames = mountCardGames(byId("side"), tableId, (isWhole) =>
  screen.classList.toggle("taken-over", isWhole),
);
mountJoin(byId, tableId, (isShown) => {
  caption.note({ hasQrCode: isShown });
  lobby.setQrCode(isShown);
});

// Browsers offer this only on the host itself or over HTTPS, and drop it whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

/** @type {ScreenState | null} */
let before = null;
let finalTimer = 0;

/** @param {State | null} received @param {boolean} isFirst */
function show(received, isFirst) {
  const table = received ?? NO_TABLE;
  const dials = dialScore(table);
  const state = dials ? dialsState(table, dials) : table;
  const mode = dials ? "dials" : state.phase === "idle" || state.phase === "over" ? state.phase : "live";
  showLive(true);
  if (mode !== screen.dataset.mode) {
    screen.dataset.mode = mode;
    clearTimeout(finalTimer);
    screen.classList.toggle("between-games", state.phase === "idle");
    if (mode === "over") finalTimer = setTimeout(() => screen.classList.add("between-games"), FINAL_MS);
  }
  // A screen that has just connected may have missed something, and old news is not celebrated.
  for (const update of parts) update(state, isFirst ? null : before);
  before = state;
  showCardGames(received);
}

watchTable(tableId, show, () => showLive(false));
