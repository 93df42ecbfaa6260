// Starting a game: one tap to flip the coin, or one more for the rules.

import { fill, html } from "../dom.js";
import { isReal, TABLE_GAME } from "../games.js";
import { choices, form, link, muted, numberEntry, openSheet, select, stack } from "../phone/widgets.js";
import { get } from "../request.js";
import { isLive } from "../situation.js";
import { region } from "../slot.js";
import { SIDES } from "../teams.js";
import { entriesOf } from "../values.js";
import { BIG_PLAY, HOUSE_RULES, NEED_HANDS } from "./house-rules.js";

/** @import { Length, Rules, State, TableState } from "../protocol.js" */
/** @import { Level, Levels } from "../replies.js" */
/** @import { Child, Choices, Fields } from "../types.js" */
/** @import { TableClient } from "./client.js" */

/** @typedef {{ level: Level, length: Length, house: Partial<Rules> }} ChosenRules */

/** @type {ChosenRules} */
const USUAL = { level: "high-school", length: { points: 21 }, house: {} };
const LEVEL_NOTES = {
  basic: "The short rules: no Big Play and no third-down target.",
  "high-school": "The most forgiving: a touch on a target counts.",
  college: "Half of the puck must be on a target.",
  pro: "All of the puck must be on a target, and red zones are always live.",
};
/** @type {Choices<boolean>} */
const STYLES = [
  [false, "Secret"],
  [true, "Casual"],
];
const STYLE_NOTES = {
  secret: "Both sides call Run or Pass before each slide.",
  casual: "Just slide. Your puck is your call, and the referee draws the defense's.",
};

/** @param {Partial<Rules>} rules @param {Rules} usual @returns {Partial<Rules>} */
const differences = (rules, usual) =>
  Object.fromEntries(entriesOf(rules).filter(([key, value]) => `${value}` !== `${usual[key]}`));

/** @param {number} count @param {string} word */
const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

/** @param {ChosenRules} settings @param {Levels} levels */
function describe({ level, length, house }, levels) {
  const { casual: _, ...others } = differences(house, levels[level].rules);
  const changes = Object.keys(others).length;
  return [
    levels[level].name,
    length.points ? `first to ${length.points}` : `${plural(length.possessions ?? 1, "possession")} each a quarter`,
    ...(changes ? [plural(changes, "house rule")] : []),
  ].join(" · ");
}

// A game against the computer has no blockers and no blitz, though nobody chose that.
/** @param {TableState} state @returns {ChosenRules} */
function rulesOf({ settings, computer }) {
  const { max_blockers: _blockers, blitz: _blitz, ...chosen } = settings.house;
  return computer ? { ...settings, house: chosen } : settings;
}

// It offers the rules of the game on the table, if there is one, and at a real table a casual game.
/** @param {State | null} state @param {(settings: ChosenRules) => Promise<unknown>} start */
export function chooseNewGame(state, start, hasComputer = false) {
  const isAtRealTable = Boolean(state && isReal(state.table_id));
  const shelving = state && isLive(state) ? " This game is shelved." : "";
  const note = `The coin decides who is Home, and Away has the ball first.${shelving}`;
  return openRules(
    "New game",
    state?.game === TABLE_GAME ? rulesOf(state) : USUAL,
    muted(note),
    "Flip the coin",
    start,
    { mayBeCasual: isAtRealTable, hasHands: !(isAtRealTable && hasComputer) },
  );
}

/** @param {TableClient} table */
export function openNewGame(table) {
  const hasComputer = SIDES.some((side) => table.seats[side]?.computer);
  return chooseNewGame(table.state, (settings) => table.move("new_game", settings), hasComputer);
}

// A sheet of rules that starts from `last`, above other `fields`. `submit` is given the settings and those fields.
/**
 * @param {string} title
 * @param {ChosenRules} last
 * @param {Child} fields
 * @param {string} label
 * @param {(settings: ChosenRules, typed: Fields) => Promise<unknown>} submit
 */
export async function openRules(title, last, fields, label, submit, { mayBeCasual = true, hasHands = true } = {}) {
  const levels = await get("/api/levels");
  const settings = { ...last, house: differences(last.house, levels[last.level].rules) };
  openSheet(title, (close) => {
    const change = () => drawRules(rules, settings, levels, hasHands ? [] : NEED_HANDS);
    const rules = stack(link("Change the rules", describe(settings, levels), change));
    const limits = !hasHands && muted("The computer has no hands, so neither side has blockers or a blitz.");
    /** @param {Fields} typed */
    const start = (typed) => {
      const unit = settings.length.points ? "points" : "possessions";
      const length = { [unit]: Number(typed.length ?? settings.length[unit]) };
      return submit({ ...settings, length }, typed).then(close);
    };
    const element = form([mayBeCasual && drawStyles(settings), rules, fields, limits], label, start);
    element.classList.add("new-game");
    return element;
  });
}

/** @param {ChosenRules} settings */
function drawStyles({ house }) {
  const note = muted();
  const explain = () => (note.textContent = STYLE_NOTES[house.casual ? "casual" : "secret"]);
  /** @param {boolean} casual */
  const choose = (casual) => {
    house.casual = casual;
    explain();
  };
  explain();
  return [choices("Calls", STYLES, Boolean(house.casual), choose), note];
}

/** @param {HTMLElement} element @param {ChosenRules} settings @param {Levels} levels @param {string[]} leftOut */
function drawRules(element, settings, levels, leftOut) {
  const [amount, byLevel] = [html("div"), stack()];
  const [showAmount, showRules] = [amount, byLevel].map(region);
  const house = html("details", {}, html("summary", {}, "House rules"));

  /** @param {keyof Rules} key @param {string} label @param {Choices<unknown>} options */
  function rule(key, label, options) {
    const chosen = settings.house[key] ?? levels[settings.level].rules[key];
    return select(label, options, chosen, (value) => Object.assign(settings.house, { [key]: value }));
  }

  function update() {
    const { points, possessions } = settings.length;
    showAmount(settings.length, () =>
      points
        ? numberEntry("Points", "length", points, 1, 999)
        : numberEntry("Each a quarter", "length", possessions ?? 1, 1, 99),
    );
    showRules(settings.level, () => {
      const offered = entriesOf(HOUSE_RULES).filter(([key]) => !leftOut.includes(key));
      fill(house, house.firstChild, stack(offered.map(([key, [label, options]]) => rule(key, label, options))));
      return [rule("big_play", "Big Play", BIG_PLAY), house];
    });
    note.textContent = LEVEL_NOTES[settings.level];
  }

  /** @param {Partial<ChosenRules>} change */
  const set = (change) => {
    Object.assign(settings, change);
    update();
  };
  const { points = 21, possessions = 1 } = settings.length;
  /** @type {Choices<Length>} */
  const lengths = [
    [{ points }, "First to"],
    [{ possessions }, "Possessions"],
  ];
  /** @type {Choices<Level>} */
  const names = entriesOf(levels).map(([level, { name }]) => [level, name]);
  const note = muted();
  element.replaceChildren(
    choices("Level", names, settings.level, (level) => set({ level })),
    note,
    html(
      "div",
      { class: "length" },
      choices("Length", lengths, settings.length, (length) => set({ length })),
      amount,
    ),
    byLevel,
  );
  update();
}
