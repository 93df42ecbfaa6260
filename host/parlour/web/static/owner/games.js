// The tables as they stand: freeing seats, undoing and correcting with nobody's consent.

import { teamsIn } from "../lib/doubles.js";
import { isReal, TABLE_GAME } from "../lib/games.js";
import { form, link, muted, nameEntry, openSheet } from "../lib/phone/widgets.js";
import { get, post } from "../lib/request.js";
import { situationForm } from "../lib/seat/situation-form.js";
import { isLive } from "../lib/situation.js";
import { isolated, membersOf, SIDES, teamOf, withNames } from "../lib/teams.js";
import { closeAndRefresh, listing, refreshAll } from "./listing.js";
import { askFirst, drawFreeing } from "./seats.js";

/** @import { Score, SeatsView, TableState } from "../lib/protocol.js" */
/** @import { OwnerTable } from "../lib/replies.js" */
/** @import { WithTeams } from "../lib/types.js" */

/** @param {WithTeams & { score: Score }} game */
export const scoreLine = (game) =>
  SIDES.map((side) => `${isolated(teamOf(game, side).name)} ${game.score[side]}`).join(", ");

/** @param {OwnerTable} table */
function describe({ state, seats }) {
  if (state?.game) return `${scoreLine(state)} · ${state.phase === "over" ? "final" : "in play"}`;
  const seated = SIDES.map((side) => seats[side] && isolated(teamOf({ teams: teamsIn(seats) }, side).name)).filter(
    Boolean,
  );
  return seated.length ? `Seated: ${seated.join(", ")}` : "Free";
}

export function drawTables() {
  const load = async () => (await get("/api/owner/tables")).map((table) => [table.table_id, describe(table)]);
  return listing("Tables", load, (tables) =>
    tables.map(([id, words]) => link(`Table ${id}`, words, () => openTable(id))),
  );
}

/** @param {string} id */
async function openTable(id) {
  const table = (await get("/api/owner/tables")).find(({ table_id }) => table_id === id);
  if (!table) return refreshAll();
  const { state, seats } = table;
  const path = `/api/owner/tables/${encodeURIComponent(id)}`;
  /** @param {string} type @param {object} [fields] */
  const act = (type, fields) => post(`${path}/events`, { type, play: state?.play, ...fields }).then(closeAndRefresh);
  /** @param {TableState} state */
  const correct = (state) =>
    openSheet("Set the situation", () => situationForm(state, "Set it", (changes) => act("correction", changes)));
  const clear = () => act("shelve");
  const stop = () =>
    askFirst("Stop their game?", "It is still being played. It goes on the shelf, to be resumed.", "Stop it", clear);
  const isTableGame = state?.game === TABLE_GAME;
  openSheet(`Table ${id}`, () => [
    muted(describe(table)),
    isTableGame && [
      link("Set the situation", "Score, ball, down and distance", () => correct(state)),
      state.undo && link("Undo", withNames(state, state.undo), () => act("undo")),
      state.redo && link("Redo", withNames(state, state.redo), () => act("redo")),
    ],
    mayStart(table) && link("Start their game", "Flips the coin for those seated", () => startGame(path, seats)),
    state?.game && link("Clear the table", "An unfinished game is shelved", isLive(state) ? stop : clear),
    drawFreeing(path, seats),
  ]);
}

/** @param {OwnerTable} table */
const mayStart = ({ table_id, state, seats }) =>
  seats.home && seats.away && !(state && isLive(state)) && isReal(table_id);

/** @param {string} path @param {SeatsView} seats */
function startGame(path, seats) {
  /** @param {string} [phone] */
  const start = (phone) => post(`${path}/start`, phone ? { phone } : {}).then(closeAndRefresh);
  if (SIDES.some((side) => membersOf(seats[side]).some((seat) => seat.has_phone))) return start();
  const fields = [
    nameEntry("Whose phone do they borrow?", { required: false, autofocus: true }),
    muted("A player who has joined. Leave it empty if they play on the board."),
  ];
  openSheet("Start their game", () => form(fields, "Flip the coin", ({ name }) => start(name.trim())));
}
