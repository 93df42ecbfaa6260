// Whatever needs a person's attention, and the state of the camera, the board and this screen's connection.

import { cameraAdvice, cameraTrouble } from "../lib/camera.js";
import { html } from "../lib/dom.js";
import { isCasual } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { isLive } from "../lib/situation.js";
import { slot } from "../lib/slot.js";
import { withNames } from "../lib/teams.js";

/** @import { ScreenState } from "./states.js" */

/** @typedef {[kind: keyof typeof SIGNS, text: string | false | null | undefined]} Alert */

// Any more would crowd out the field, so the least pressing wait their turn.
const MOST_ALERTS = 4;
const SIGNS = /** @type {const} */ ({ fault: "cross", notice: "cross", warning: "warning" });

/** @param {HTMLElement} element */
export function mountAlerts(element) {
  const show = slot(element, (/** @type {Alert[]} */ alerts) =>
    alerts.map(([kind, text]) => html("li", { class: kind }, icon(SIGNS[kind]), html("span", {}, text))),
  );
  /** @param {ScreenState} state */
  return (state) => {
    const alerts = alertsOf(state).filter(([, text]) => text);
    show(alerts.length ? alerts.slice(0, MOST_ALERTS) : null);
  };
}

/** @param {ScreenState} state @returns {Alert[]} */
function alertsOf(state) {
  const { board } = state.parts;
  const [fault, ...moreFaults] = board?.faults ?? [];
  // The practice panel has its own words for this refusal.
  const notice =
    state.notice && !(state.practice && state.notice.startsWith("No hike")) && withNames(state, state.notice);
  const onPhone = isCasual(state) ? "choose any kick" : "make your calls";
  return [
    ["fault", state.fault],
    ["notice", notice],
    ["warning", cameraAdvice(state)],
    ["warning", board && !board.online && isLive(state) && `Board offline: ${onPhone} on a phone`],
    ["warning", fault && `Board: ${fault}${moreFaults.length ? ` (and ${moreFaults.length} more)` : ""}`],
    ["warning", state.warnings?.join(" ")],
  ];
}

/** @param {HTMLElement} element */
export function mountParts(element) {
  const show = slot(element, (/** @type {{ name: string, well: boolean, word: string }[]} */ parts) =>
    parts.map(({ name, well, word }) =>
      html("span", { class: well ? "well" : "unwell" }, icon(well ? "tick" : "warning"), `${name} ${word}`),
    ),
  );
  /** @param {ScreenState} state */
  return (state) => {
    const { camera, board } = state.parts;
    const trouble = cameraTrouble(state);
    const boardTrouble = board && (board.online ? board.faults.length && "fault" : "offline");
    show(
      [
        camera && {
          name: "Camera",
          well: !trouble,
          word: trouble?.word ?? (camera.state === "tracking" ? "tracking" : "ready"),
        },
        board && { name: "Board", well: !boardTrouble, word: boardTrouble || "ready" },
      ].filter(Boolean),
    );
  };
}

/** @param {HTMLElement} screen @param {HTMLElement} element */
export function mountStale(screen, element) {
  const show = slot(element, (/** @type {string} */ text) => [icon("warning"), text]);
  let everConnected = false;
  /** @param {boolean} connected */
  return (connected) => {
    everConnected ||= connected;
    screen.classList.toggle("stale", !connected);
    if (connected) return show(null);
    const time = new Date().toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    if (element.hidden) show(everConnected ? `Not live: score as of ${time}. Reconnecting…` : "Connecting…");
  };
}
