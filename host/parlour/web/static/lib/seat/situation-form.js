// One form for the score, who has the ball, the spot, the down and the distance.

import { html } from "../dom.js";
import { choices, enabledSoon, form, name, numberEntry, row } from "../phone/widgets.js";
import { SIDES, teamOf, withNames } from "../teams.js";
import { must } from "../values.js";

/** @import { Score, TableState, Team } from "../protocol.js" */
/** @import { Choices, Fields, WithTeams } from "../types.js" */

const MIDFIELD = 50;
const GOAL = 100;
const MOST_POINTS = 1_000_000;
/** @type {Choices<number>} */
const DOWNS = ["1st", "2nd", "3rd", "4th"].map((words, n) => [n + 1, words]);
/** @type {Choices<boolean>} */
const HALVES = [
  [true, "Own"],
  [false, "Opponent's"],
];

/** @param {WithTeams & { score: Score }} game */
export const scoreEntries = (game) =>
  row(SIDES.map((side) => numberEntry(name(teamOf(game, side).name), side, game.score[side], 0, MOST_POINTS)));

/** @param {Fields} fields */
export const scoreIn = (fields) => ({ home: Number(fields.home), away: Number(fields.away) });

// `submit` is given a correction. One that changes only the score leaves the down, and calls that are in, as they are.
/** @param {TableState} state @param {string} label @param {(correction: object) => unknown} submit */
export function situationForm(state, label, submit) {
  const chosen = { possession: state.possession, down: state.down, isOwnHalf: state.ball <= MIDFIELD };

  /** @type {Choices<Team>} */
  const teams = SIDES.map((side) => [side, name(teamOf(state, side).name)]);
  const spot = row(
    choices("Ball on", HALVES, chosen.isOwnHalf, (isOwnHalf) => (chosen.isOwnHalf = isOwnHalf)),
    numberEntry("Yard line", "line", Math.min(state.ball, GOAL - state.ball), 1, MIDFIELD),
  );
  const series = row(
    choices("Down", DOWNS, chosen.down, (down) => (chosen.down = down)),
    numberEntry("To go", "to_go", state.to_go, 1, 99),
  );
  for (const element of [spot, series]) element.classList.add("length");

  const warning = html("p", { class: "note", role: "status", hidden: true });
  return form(
    [
      scoreEntries(state),
      choices("Who has the ball", teams, chosen.possession, (side) => (chosen.possession = side)),
      spot,
      series,
      warning,
    ],
    label,
    (fields) => {
      // A slip of the thumb must not end a game, so that takes a second press.
      const ending = endingOf(state, scoreIn(fields));
      const isNews = ending !== warning.textContent;
      Object.assign(warning, { textContent: ending, hidden: !ending });
      if (ending && isNews) return enabledSoon(must(warning.closest("form")?.querySelector("button")));
      const ball = chosen.isOwnHalf ? Number(fields.line) : GOAL - Number(fields.line);
      const { possession, down } = chosen;
      return submit({
        score: scoreIn(fields),
        possession,
        ball,
        down,
        to_go: Math.min(Number(fields.to_go), GOAL - ball),
      });
    },
  );
}

// A game of quarters is never ended by its score alone.
/** @param {TableState} state @param {Score} score */
function endingOf(state, { home, away }) {
  const { points } = state.settings.length;
  if (state.phase === "over" || !points || Math.max(home, away) < points || home === away) return "";
  const winner = withNames(state, home > away ? "Home wins" : "Away wins");
  return `That ends the game: ${winner} ${Math.max(home, away)} to ${Math.min(home, away)}. Press again if you mean it.`;
}
