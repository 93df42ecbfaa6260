// Every table at a glance, with the competitions and the queue.

import { tablePage } from "../lib/addresses.js";
import { byId, html } from "../lib/dom.js";
import { sitAsIn, teamsIn } from "../lib/doubles.js";
import { drawField } from "../lib/field.js";
import { GAME_NAMES, TABLE_GAME } from "../lib/games.js";
import { get, poll } from "../lib/request.js";
import { downAndDistance, isLive, period } from "../lib/situation.js";
import { region } from "../lib/slot.js";
import { SIDES, teamOf } from "../lib/teams.js";
import { drawTeam, queuePanel } from "../lib/venue/boards.js";
import { watchVenue } from "../lib/venue/places.js";
import { tableName } from "../lib/venue/words.js";
import { drawInBrief } from "./competition.js";

/** @import { TableSummary, Team } from "../lib/protocol.js" */

const ASK_EVERY_MS = 1000;

/** @type {Map<string, { element: HTMLElement, show: ReturnType<typeof region> }>} */
const tiles = new Map();

/** @param {TableSummary} table */
function statusOf(table) {
  if (isLive(table)) return [period(table), downAndDistance(table)].filter(Boolean).join(" · ") || "In play";
  return table.phase === "over" ? "Final" : "Free";
}

/** @param {TableSummary} table */
function drawTable(table) {
  const { table_id, real, game, seats, score, phase } = table;
  const isNewPair = !sitAsIn(seats, table.teams);
  const isWaiting = !isLive(table) && (isNewPair || phase === "idle");
  /** @param {Team} side */
  const line = (side) =>
    html(
      "div",
      { class: "side" },
      isWaiting && !seats[side]
        ? html("span", { class: "rank" }, "Open seat")
        : drawTeam(teamOf(isWaiting ? { teams: teamsIn(seats) } : table, side)),
      isLive(table) &&
        table.possession === side &&
        html("span", { class: "ball", role: "img", "aria-label": "has the ball" }),
      !isWaiting && html("b", {}, score[side]),
    );
  const title = real ? tableName(table_id) : game === TABLE_GAME ? "Virtual table" : game && GAME_NAMES[game];
  return [
    html("h2", {}, html("span", {}, title), html("small", {}, isWaiting && isNewPair ? "Up next" : statusOf(table))),
    SIDES.map(line),
    drawField(isWaiting ? { teams: teamsIn(seats) } : table, { aspect: 4.4 }),
    html("p", {}, (!isWaiting && table.headline) || "\u00a0"),
  ];
}

// Each tile stays where it is, so that a click or the keyboard's focus is never lost.
/** @param {TableSummary[]} tables */
function showTables(tables) {
  for (const [id, { element }] of tiles) {
    if (tables.some(({ table_id }) => table_id === id)) continue;
    element.remove();
    tiles.delete(id);
  }
  tables.forEach((table, place) => {
    if (!tiles.has(table.table_id)) {
      const element = html("a", { class: "panel tile", href: tablePage("/", table.table_id) });
      byId("tables").insertBefore(element, byId("tables").children[place] ?? null);
      tiles.set(table.table_id, { element, show: region(element) });
    }
    tiles.get(table.table_id)?.show(table, () => drawTable(table));
  });
}

const [showCompetitions, showQueue] = [byId("competitions"), byId("queue")].map(region);
const brackets = () => [...document.querySelectorAll(".wide")];
watchVenue((venue) => {
  const { competitions, queue, seated, up_next } = venue;
  const scrolled = new Map(brackets().map((each) => [each.getAttribute("data-competition"), each.scrollLeft]));
  showCompetitions([competitions, seated, up_next], () => competitions.map((each) => drawInBrief(each, venue)));
  for (const each of brackets()) each.scrollTo(scrolled.get(each.getAttribute("data-competition")) ?? 0, 0);
  showQueue([queue, seated, up_next], () => queuePanel(venue));
});
poll(() => get("/api/tables").then(showTables), ASK_EVERY_MS);
