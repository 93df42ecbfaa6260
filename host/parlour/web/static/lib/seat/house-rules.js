// Each rule that a house may change: its name, and its [value, words] choices.

/** @import { Rules } from "../protocol.js" */
/** @import { Choices } from "../types.js" */

/** @type {Choices<boolean>} */
const ON_OFF = [
  [true, "On"],
  [false, "Off"],
];
/** @type {Choices<Rules["reward"]>} */
const CONTACT = [
  ["touch", "A touch"],
  ["majority", "Half of the puck"],
  ["inside", "All of the puck"],
];
/** @param {number} first @param {number} last @param {(value: number) => string} words @returns {Choices<number>} */
const range = (first, last, words) => Array.from({ length: last - first + 1 }, (_, n) => [first + n, words(first + n)]);
/** @param {number} count */
const yards = (count) => `${count} yard${count === 1 ? "" : "s"}`;

/** @type {Choices<Rules["big_play"]>} */
export const BIG_PLAY = [
  ["off", "Off"],
  ["touchdown", "A touchdown"],
  ["pass-touchdown", "A touchdown on a pass"],
  ["run-touchdown", "A touchdown on a run"],
  ["onside", "An onside kick"],
  ...range(1, 100, yards),
];

// Those that mean nothing against the computer at a real table, where there are no blockers and no blitz.
export const NEED_HANDS = ["blitz", "blitz_when", "max_blockers", "blocker_leaves", "blockers_on_kicks"];

/** @type {{ [Rule in Exclude<keyof Rules, "big_play" | "casual">]: [string, Choices<Rules[Rule]>] }} */
export const HOUSE_RULES = {
  start: ["Drives start at", range(1, 50, (line) => `Own ${line}`)],
  overtime_start: ["Overtime starts from", range(1, 50, (count) => `${yards(count)} out`)],
  reward: ["A target needs", CONTACT],
  hazard: ["A red zone needs", CONTACT],
  extensions: ["Target extensions", ON_OFF],
  red_zones: [
    "Red zones are live",
    [
      ["matched", "When the calls match"],
      ["always", "Always"],
    ],
  ],
  big_play_downs: [
    "The Big Play is live on",
    [
      ["all", "Every down"],
      [[1], "1st down"],
      [[2], "2nd down"],
      [[3], "3rd down"],
      [[4], "4th down"],
      [[1, 2], "1st and 2nd down"],
      [[3, 4], "3rd and 4th down"],
      [[1, 2, 3], "All but 4th down"],
    ],
  ],
  crosshairs: ["Crosshairs double a gain", ON_OFF],
  third_down: ["Third-down target", ON_OFF],
  blitz: [
    "A blitz that hits",
    [
      ["flat", "Loses 10 yards"],
      ["chart", "Goes by the chart"],
      ["off", "No blitzes"],
    ],
  ],
  blitz_when: [
    "The defense may blitz",
    [
      ["any", "On any call"],
      ["matched", "When the calls match"],
    ],
  ],
  max_blockers: ["Most blockers", range(0, 3, String)],
  blocker_leaves: [
    "A blocker leaves after",
    [
      ["gain", "A gain"],
      ["wrong-guess", "A wrong guess"],
    ],
  ],
  blockers_on_kicks: ["Blockers stay for kicks", ON_OFF],
  foul_yards: ["A foul costs", range(1, 30, yards)],
  punt: [
    "A punt",
    [
      ["fixed", "Goes 40 yards"],
      ["shot", "Is a shot"],
    ],
  ],
  kicks: [
    "Kicks are allowed on",
    [
      ["fourth", "4th down"],
      ["any", "Any down"],
    ],
  ],
  challenge: [
    "Challenging a clear ruling",
    [
      ["replay", "Shows the replay"],
      ["coin", "Goes to the coin"],
    ],
  ],
};
