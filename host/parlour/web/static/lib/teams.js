// How a team looks, with defaults for whatever its players have not chosen.

import { LOGOS } from "./logos.js";

/** @import { SeatView, Team } from "./protocol.js" */
/** @import { TeamLook, WithTeams } from "./types.js" */

export { drawLogo, LOGOS } from "./logos.js";

/** @type {Team[]} */
export const SIDES = ["home", "away"];

// Each stands out on the turf and on the night background.
export const COLORS = [
  { name: "Blue", color: "#2f7df6" },
  { name: "Orange", color: "#f0562e" },
  { name: "Red", color: "#d61f3c" },
  { name: "Gold", color: "#ffc933" },
  { name: "Purple", color: "#8b4fe8" },
  { name: "Teal", color: "#19c2c9" },
  { name: "Pink", color: "#f25cae" },
  { name: "Lime", color: "#a4e03c" },
  { name: "Navy", color: "#24408f" },
  { name: "Silver", color: "#d3dae6" },
];

const DEFAULTS = {
  home: { name: "Home", color: "#2f7df6", logo: "shield" },
  away: { name: "Away", color: "#f0562e", logo: "bolt" },
};
// White stays above the 3:1 contrast that large type needs on anything darker than this.
const LIGHT_LUMINANCE = 0.29;
const LONGEST_IN_A_SENTENCE = 20;
const LONGEST_OF_A_PAIR = 12;
// A pair takes a plural verb, which for most of these is the same less its s.
const SIDE_AND_VERB = /\b(Home|Away)( (?:is|has|wins|wants|calls|picks|challenges))?\b/g;
/** @type {Record<string, string>} */
const PLURALS = { " is": " are", " has": " have" };

/** @param {Team} side @returns {Team} */
export const otherSide = (side) => (side === "home" ? "away" : "home");

// A side's seats: none, one, or in doubles two.
/** @param {SeatView | null} seat */
export const membersOf = (seat) => [seat, seat?.partner].filter(Boolean);

/** @param {string} color */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5]
    .map((at) => parseInt(color.slice(at, at + 2), 16) / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > LIGHT_LUMINANCE ? "#0a0f1a" : "#ffffff";
}

// When both choose one colour, Away changes its shirt.
/** @param {WithTeams | null} state @param {Team} side @returns {TeamLook} */
export function teamOf(state, side) {
  const chosen = state?.teams?.[side] ?? {};
  let color = chosen.color ?? DEFAULTS[side].color;
  if (side === "away" && color === teamOf(state, "home").color) {
    color = DEFAULTS[color === DEFAULTS.away.color ? "home" : "away"].color;
  }
  const logo = chosen.logo && LOGOS.includes(chosen.logo) ? chosen.logo : DEFAULTS[side].logo;
  return { side, name: chosen.name ?? DEFAULTS[side].name, color, ink: inkOn(color), logo };
}

// For an element's `style`.
/** @param {TeamLook} team */
export const teamStyle = ({ color, ink }) => ({ "--team": color, "--ink": ink });

// The referee's sentences say Home and Away. Each name is isolated, so that one
// written right to left turns nothing else.
/** @param {WithTeams | null} state @param {string} text */
export const withNames = (state, text) =>
  text.replace(SIDE_AND_VERB, (_, word, verb = "") => {
    const team = state?.teams?.[word === "Home" ? "home" : "away"];
    const names = (team?.players ?? [team?.name]).filter(Boolean);
    if (names.length < 2) return (names.length ? inSentence(names[0]) : word) + verb;
    return names.map((name) => inSentence(name, LONGEST_OF_A_PAIR)).join(" & ") + (PLURALS[verb] ?? verb.slice(0, -1));
  });

/** @param {string} name */
export const inSentence = (name, longest = LONGEST_IN_A_SENTENCE) => isolated(shortened(name, longest));

/** @param {string} name @param {number} longest */
function shortened(name, longest) {
  const letters = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment) : [...name];
  return letters.length > longest
    ? `${letters
        .slice(0, longest - 1)
        .join("")
        .trim()}…`
    : name;
}

// A name inside a sentence, where one written right to left must turn nothing else.
/** @param {string} text */
export const isolated = (text) => `\u2068${text}\u2069`;
/** @param {string} sentence */
export const hasName = (sentence) => sentence.includes("\u2068");
