// A competition's fixtures: starting one, entering its result from paper, and forfeits.

import { isReal } from "../lib/games.js";
import {
  choices,
  closeSheet,
  entry,
  form,
  link,
  muted,
  name,
  nameEntry,
  openSheet,
  row,
  select,
} from "../lib/phone/widgets.js";
import { get, post } from "../lib/request.js";
import { isLive } from "../lib/situation.js";
import { isolated } from "../lib/teams.js";
import { must } from "../lib/values.js";
import { entrantOf, placeOf } from "../lib/venue/places.js";
import { outcomeOf, tableName } from "../lib/venue/words.js";
import { confirming } from "./listing.js";
import { openResult } from "./results.js";

/** @import { FixtureView, TournamentView, VenueView } from "../lib/protocol.js" */
/** @import { Choices, Fields } from "../lib/types.js" */

/** @typedef {FixtureView & { names: string[], send: (verb: string, fields: object) => Promise<unknown> }} Fixture */
// `round` is the name of the one that is listed, or empty for what comes next.
/** @typedef {{ round: string, onChange: () => void }} Listed */

const MOST_POINTS = 1_000_000;
const MOST_LISTED = 8;

/** @param {TournamentView} tournament @param {VenueView["seated"]} seated @param {Listed} shown */
export function drawFixtures(tournament, seated, shown) {
  const rounds = [...(tournament.league?.rounds ?? []), ...tournament.rounds];
  const all = rounds
    .flatMap(({ name, fixtures }) => fixtures.map((fixture) => ({ ...fixture, round: name })))
    .filter(({ players }) => players.every(Boolean))
    .map((fixture) => ({ ...fixture, place: placeOf(tournament, fixture, seated) }));
  /** @param {(typeof all)[0]} fixture */
  const urgency = ({ place, called }) => (place ? 2 : called ? 1 : 0);
  const next = all.filter(({ due }) => due).sort((one, other) => urgency(other) - urgency(one));
  const listed = shown.round ? all.filter(({ round }) => round === shown.round) : next.slice(0, MOST_LISTED);
  /** @type {Choices<string>} */
  const options = [["", "Next to be played"]];
  for (const round of rounds) options.push([round.name, round.name]);
  /** @param {string} round */
  const show = (round) => {
    shown.round = round;
    shown.onChange();
  };

  /** @param {(typeof all)[0]} view */
  function line(view) {
    const { stage, players, round, place } = view;
    const names = players.map((player) => isolated(must(entrantOf(tournament, player)).name));
    /** @type {Fixture["send"]} */
    const send = (verb, fields) =>
      post(`/api/owner/competitions/${tournament.id}/fixtures/${verb}`, { stage, players, ...fields });
    const where = place && `${place.playing ? "playing" : "up now"}, ${tableName(place.tableId)}`;
    const detail = [round, outcomeOf(view), where].filter(Boolean).join(" · ");
    return link(names.join(" v "), detail, () => openFixture({ ...view, names, send }, detail, place?.playing));
  }

  return [select("Fixtures", options, shown.round, show), listed.length ? listed.map(line) : muted("There are none.")];
}

/** @param {Fixture} fixture @param {string} detail @param {boolean | undefined} isPlaying */
function openFixture(fixture, detail, isPlaying) {
  const { names, games, due, forfeit, send } = fixture;
  const takeBack = confirming("Take the forfeit back?", "The fixture is due again.", "Take it back", () =>
    send("forfeit", { loser: null }),
  );
  openSheet(names.join(" v "), () => [
    muted(detail),
    due && [
      !isPlaying && link("Start it now", "Seats them and flips the coin, night or no night", () => openStart(fixture)),
      link("Enter a result", "It was played on paper", () => openPaperResult(fixture)),
      link("Give a forfeit", "It moves no rating", () => openForfeit(fixture)),
    ],
    forfeit && link("Take the forfeit back", "", takeBack),
    games.map(({ game_id, score }, index) =>
      link(`Game ${index + 1}: ${score.join("–")}`, "Correct it, or strike it out", async () =>
        openResult(await get(`/api/games/${game_id}`)),
      ),
    ),
  ]);
}

/** @param {Fixture} fixture */
async function openStart({ send }) {
  const idle = (await get("/api/tables")).filter((table) => isReal(table.table_id) && !isLive(table));
  /** @type {Choices<string | null>} */
  const tables = [[null, "Theirs, or any free one"]];
  for (const { table_id } of idle) tables.push([table_id, tableName(table_id)]);
  /** @type {string | null} */
  let table_id = null;
  const fields = [
    idle.length > 1 && select("Table", tables, null, (chosen) => (table_id = chosen)),
    nameEntry("Whose phone do they borrow?", { required: false }),
    muted("Leave it empty if either has a phone, or if they play on the board."),
  ];
  /** @param {Fields} typed */
  const start = ({ name }) => send("start", { table_id, phone: name.trim() || null }).then(closeSheet);
  openSheet("Start it now", () => form(fields, "Flip the coin", start));
}

/** @param {Fixture} fixture */
function openPaperResult({ names, games, best_of, send }) {
  const numbers = Array.from({ length: best_of - games.length }, (_, index) => games.length + index + 1);
  /** @param {number} number */
  const scoreEntries = (number) =>
    row(
      names.map((who, side) =>
        entry(name(best_of > 1 ? `Game ${number}: ${who}` : who), {
          name: `${number}-${side}`,
          required: number === numbers[0],
          ...{ type: "number", inputmode: "numeric", min: 0, max: MOST_POINTS },
        }),
      ),
    );
  /** @param {Fields} typed */
  function submit(typed) {
    const given = numbers
      .map((number) => [typed[`${number}-0`], typed[`${number}-1`]])
      .filter((pair) => pair.some(Boolean));
    if (!given.flat().every(Boolean)) throw new Error("Give both scores of each game that was played.");
    return send("result", { scores: given.map((pair) => pair.map(Number)), day: typed.day || null }).then(closeSheet);
  }
  const fields = [
    numbers.map(scoreEntries),
    entry("Played on, if not today", { name: "day", type: "date", required: false }),
    muted("It counts, and is rated, like a game at a table."),
  ];
  openSheet("Enter a result", () => form(fields, "Save the result", submit));
}

/** @param {Fixture} fixture */
function openForfeit({ names, players, send }) {
  /** @type {number | null} */
  let loser = null;
  /** @type {Choices<number | null>} */
  const options = players.map((player, side) => [player, name(names[side])]);
  function give() {
    if (!loser) throw new Error("Choose who forfeits.");
    return send("forfeit", { loser }).then(closeSheet);
  }
  const fields = [
    choices("Who forfeits", options, undefined, (chosen) => (loser = chosen)),
    muted("The other wins the fixture, with no points. A game in play for it is stopped."),
  ];
  openSheet("Give a forfeit", () => form(fields, "Give the forfeit", give));
}
