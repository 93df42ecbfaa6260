// The foot of the screen: the ruling and its reason, any open question, and what to do next.

import { html } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { fitted, slot } from "../lib/slot.js";
import { withNames } from "../lib/teams.js";
import { nextSteps } from "./prompts.js";
import { soloCaption } from "./solo-caption.js";

/** @import { Awaited, OpenQuestion, PartView } from "../lib/protocol.js" */
/** @import { FindPart } from "../lib/types.js" */
/** @import { Seen } from "./prompts.js" */
/** @import { ScreenState } from "./states.js" */

const SWITCH_POSITIONS = ["Run", "Pass"];
const PROPOSAL_KEYS = ["Hike", "Pass\n+ Hike"];
/** @type {Record<string, string>} */
const ASKED = {
  challenge: "Challenge",
  answer: "Shoot again",
  undo: "Undo",
  redo: "Redo",
  correction: "Correction",
  adopt_dials: "Correction",
  count_practice: "Count it",
  new_game: "New game",
  resume: "Resume",
  shelve: "Stop the game",
};

/** @param {FindPart} part */
export function mountCaption(part) {
  const ruling = slot(part("ruling"), drawRuling);
  const question = slot(part("question"), drawQuestion);
  const prompt = slot(part("prompt"), drawPrompt);
  /** @type {ScreenState | undefined} */
  let latest;
  /** @type {Seen} */
  const seen = { blockersBefore: null, hasQrCode: null, venue: null };

  function draw() {
    if (!latest) return;
    const asked = questionOf(latest);
    prompt(asked ? null : nextSteps(latest, seen));
    question(asked);
    ruling(soloCaption(latest, seen.venue) ?? rulingOf(latest));
  }

  return {
    /** @param {ScreenState} state @param {ScreenState | null} before */
    show(state, before) {
      if (!before || before.ruling?.id !== state.ruling?.id) seen.blockersBefore = before?.blockers ?? null;
      latest = state;
      draw();
    },
    /** @param {Partial<Seen>} news */
    note(news) {
      Object.assign(seen, news);
      draw();
    },
  };
}

/** @param {ScreenState} state */
function rulingOf(state) {
  const { ruling } = state;
  if (state.missing)
    return { headline: "No such table", text: "Check the address. A table appears once it has a game." };
  if (state.byDials) return { headline: "Scoreboard", text: "The score is the one on the table's dials." };
  if (state.awaited) return awaitedOf(state, state.awaited);
  if (!ruling)
    return { headline: "Ready to play", text: "Call run or pass, slide the puck, and drive for the end zone." };
  if (ruling.proposed) return { headline: `${ruling.proposed.headline}?`, text: withNames(state, ruling.text) };
  return {
    headline: withNames(state, ruling.headline),
    text: withNames(state, ruling.text),
    tags: [ruling.overturns && "Overturned", ruling.first_down && "First down", ruling.close && "Close call"],
  };
}

// A tapped shot is shown as the ruling that it would get.
/** @param {ScreenState} state @param {Awaited} awaited */
function awaitedOf(state, { type, outcome }) {
  const [first, ...rest] = outcome.split(". ");
  const [headline, text] = type === "shot" ? [first, rest.join(". ")] : [ASKED[type] ?? "Agreed", outcome];
  return { headline: `${headline}?`, text: withNames(state, text), tags: ["Awaits agreement"] };
}

/** @param {{ headline: string, text: string, tags?: (string | false | undefined)[] }} ruling */
const drawRuling = ({ headline, text, tags = [] }) => [
  html(
    "div",
    { class: "verdict" },
    tags.some(Boolean) &&
      html(
        "div",
        { class: "tags" },
        tags.map((tag) => tag && html("span", {}, tag)),
      ),
    fitted("headline", headline),
  ),
  fitted("reason", text),
];

/** @param {ScreenState} state */
function questionOf(state) {
  if (!state.question?.options || state.awaited) return null;
  const { kind, text, options } = state.question;
  return { text: withNames(state, text), options, ...howToAnswer(kind, state.parts?.board) };
}

// `keys` name the board's control for each option.
/** @param {OpenQuestion["kind"]} kind @param {PartView | undefined} board */
function howToAnswer(kind, board) {
  if (!board?.online) return { how: "Answer on your phone", keys: [] };
  if (kind === "proposal" && board.hike_accepts) return { how: "Or correct it on a phone", keys: PROPOSAL_KEYS };
  return { how: "Centre the switch, choose, then HIKE", keys: SWITCH_POSITIONS };
}

/** @param {NonNullable<ReturnType<typeof questionOf>>} question */
const drawQuestion = ({ text, options, how, keys }) => [
  html("div", { class: "asked" }, fitted("text", text), html("div", { class: "how" }, how)),
  options.map((option, choice) =>
    html("div", { class: "option" }, keys[choice] && html("kbd", {}, keys[choice]), fitted("text", option)),
  ),
];

/** @param {string[]} steps */
const drawPrompt = (steps) => [
  html("span", { class: "next" }, icon("next")),
  fitted(
    "steps",
    steps.map((step) => html("span", { class: "step" }, step)),
  ),
];
