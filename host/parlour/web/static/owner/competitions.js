// The open competitions, and opening another.

import { fill } from "../lib/dom.js";
import { choices, link, name, nameEntry, stack } from "../lib/phone/widgets.js";
import { get, post } from "../lib/request.js";
import { openRules } from "../lib/seat/new-game.js";
import { newsOf } from "../lib/venue/words.js";
import { listing } from "./listing.js";

/** @import { Format } from "../lib/protocol.js" */
/** @import { ChosenRules } from "../lib/seat/new-game.js" */
/** @import { Child, Choices, Fields } from "../lib/types.js" */

/** @type {ChosenRules} */
const USUAL = { level: "pro", length: { points: 21 }, house: {} };
/** @type {Choices<1 | 3>} */
const LENGTHS = [
  [1, "One game"],
  [3, "Best of three"],
];

/** @param {number} id */
const pageOf = (id) => `/owner?competition=${id}`;

/** @param {string} title @param {string} called @param {Format} format @param {Child} questions */
function openNew(title, called, format, questions) {
  const fields = [
    nameEntry("Name", { value: called }),
    choices("Each fixture", LENGTHS, 1, (games) => (format.best_of = games)),
    questions,
  ];
  /** @param {ChosenRules} settings @param {Fields} fields */
  const open = async (settings, { name }) =>
    location.assign(pageOf((await post("/api/owner/competitions", { name, settings, format })).id));
  return openRules(title, USUAL, fields, "Take entries", open);
}

function openNewKnockout() {
  /** @type {Format} */
  const format = { kind: "knockout" };
  /** @type {Choices<boolean>} */
  const spans = [
    [false, "In one go"],
    [true, "Over several nights"],
  ];
  const span = choices("Played", spans, false, (byNights) => (format.by_nights = byNights));
  return openNew("New tournament", "Tournament", format, span);
}

function openNewLeague() {
  /** @type {Format} */
  const format = { kind: "league", playoffs: 4 };
  /** @type {Choices<1 | 2>} */
  const legs = [
    [1, "Once"],
    [2, "Twice"],
  ];
  /** @type {Choices<0 | 2 | 4 | 8>} */
  const sizes = [
    [0, "None"],
    [2, "Top 2"],
    [4, "Top 4"],
    [8, "Top 8"],
  ];
  const playoffLength = stack();
  /** @param {0 | 2 | 4 | 8} size */
  const choosePlayoffs = (size) => {
    format.playoffs = size;
    const choose = (/** @type {1 | 3} */ games) => (format.playoff_best_of = games);
    fill(playoffLength, size > 0 && choices("Each play-off", LENGTHS, format.playoff_best_of ?? 1, choose));
  };
  choosePlayoffs(4);
  return openNew("New league", "League", format, [
    choices("Everyone meets", legs, 1, (times) => (format.legs = times)),
    choices("Play-offs", sizes, 4, choosePlayoffs),
    playoffLength,
  ]);
}

export function drawCompetitions() {
  const load = async () =>
    (await get("/api/venue")).competitions.map((each) => ({
      id: each.id,
      called: each.name,
      about: newsOf(each),
    }));
  return listing("Competitions", load, (open) => [
    open.map(({ id, called, about }) => link(name(called), about, pageOf(id))),
    link("New league", "Everyone meets over several nights, and then play-offs", openNewLeague),
    link("New tournament", "Single elimination, seeded by rating", openNewKnockout),
  ]);
}
