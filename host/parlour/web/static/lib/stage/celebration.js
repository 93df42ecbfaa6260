// A few seconds of the team's colours, for a score, a turnover, half time, overtime or the win.

import { html } from "../dom.js";
import { isOn } from "../preferences.js";
import { breakBetween, cheerFor } from "../situation.js";
import { fitted, slot } from "../slot.js";
import { drawLogo, teamOf, teamStyle } from "../teams.js";
import { must } from "../values.js";

/** @import { State } from "../protocol.js" */
/** @import { Action, TeamLook } from "../types.js" */

/** @typedef {{ kind: keyof typeof LASTS_MS, team: TeamLook, shout: string, lead?: string, detail?: string }} Occasion */

const LASTS_MS = { turnover: 2600, score: 3800, win: 6500, break: 4500 };
/** @type {Record<string, string>} */
const BREAKS = { half: "Half time", regulation: "Overtime" };
const CONFETTI = 30;

/** @param {HTMLElement} element */
export function mountCelebration(element) {
  const show = slot(element, draw);
  let timer = 0;

  function stop() {
    clearTimeout(timer);
    show(null);
  }

  // Whether there is anything to celebrate. `then` follows a celebration that runs its course.
  /** @param {State} state @param {State} before @param {Action} then */
  function start(state, before, then) {
    const pause = breakOf(state, before);
    const occasions = isOn("celebrations") ? [playOf(state, Boolean(pause)), pause].filter(Boolean) : [];
    if (occasions.length) showEach(occasions, then);
    return occasions.length > 0;
  }

  /** @param {Occasion[]} occasions @param {Action} then */
  function showEach([occasion, ...later], then) {
    show(occasion ?? null);
    if (occasion) timer = setTimeout(() => showEach(later, then), LASTS_MS[occasion.kind]);
    else then();
  }

  return { start, stop };
}

/** @param {State} state @param {boolean} bringsBreak @returns {Occasion | null} */
function playOf(state, bringsBreak) {
  const { ruling, winner, score } = state;
  if (ruling?.result && winner) {
    const points = [score.home, score.away].sort((a, b) => b - a).join("–");
    return { kind: "win", team: teamOf(state, winner), shout: "Victory", detail: ` ${points}` };
  }
  const kind = ruling && cheerFor(ruling);
  if (!kind) return null;
  const { side } = must(ruling.highlight);
  /** @type {Occasion} */
  const occasion = { kind, team: teamOf(state, side), shout: ruling.headline };
  if (kind === "score") return { ...occasion, detail: ` +${ruling.points}` };
  // A turnover wins the ball only if play goes straight on.
  return { ...occasion, lead: state.possession === side && !bringsBreak ? "Ball to " : "Forced by " };
}

/** @param {State} state @param {State} before @returns {Occasion | null} */
function breakOf(state, before) {
  const shout = state.ruling?.result && BREAKS[breakBetween(before, state) ?? ""];
  return shout ? { kind: "break", team: teamOf(state, must(state.possession)), shout, lead: "Ball to " } : null;
}

/** @param {Occasion} occasion */
const draw = ({ kind, team, shout, lead, detail }) =>
  html(
    "div",
    { class: "banner", "data-occasion": kind, style: teamStyle(team) },
    (kind === "score" || kind === "win") && Array.from({ length: CONFETTI }, drawConfetti),
    drawLogo(team.logo),
    html("div", { class: "words" }, fitted("shout", shout), fitted("who", lead, html("bdi", {}, team.name), detail)),
    drawLogo(team.logo),
  );

const drawConfetti = () =>
  html("i", {
    style: {
      left: `${100 * Math.random()}%`,
      "animation-delay": `${-2 * Math.random()}s`,
      "animation-duration": `${1.4 + 1.4 * Math.random()}s`,
    },
  });
