// The phone's page: joining, the home screen, or the game that this phone has a seat in.

import { nextPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { isVirtual } from "../lib/games.js";
import { closeSheet, link, muted, stack } from "../lib/phone/widgets.js";
import { TableClient } from "../lib/seat/client.js";
import { must } from "../lib/values.js";
import { calledTo } from "../lib/venue/places.js";
import { arrivingScreen, movingLink } from "./arriving.js";
import { gameScreen } from "./game.js";
import { homeScreen, isAtTable } from "./home.js";
import { joinScreen } from "./join.js";
import { followVenue } from "./turn.js";

/** @import { Action } from "../lib/types.js" */

const main = must(document.querySelector("main"));
const table = new TableClient(new URLSearchParams(location.search).get("table") ?? "main", draw);
/** @type {{ screen: unknown, update: Action | void } | undefined} */
let shown;

/** @param {HTMLElement} element */
function nowhereScreen(element) {
  element.append(stack(html("h1", {}, "No such table"), muted("It may have closed."), link("Main table", "", "/play")));
}

// A screen fills the page once, and may return the way to bring it up to date.
/** @template T @param {(element: HTMLElement, table: T) => Action | void} screen @param {T} client */
function show(screen, client) {
  if (shown?.screen !== screen) {
    closeSheet();
    main.replaceChildren();
    shown = { screen, update: screen(main, client) };
  }
  shown.update?.();
}

function draw() {
  const next = nextPage();
  if (movingLink()) return show(arrivingScreen, table);
  if (!table.player) return show(joinScreen, table);
  if (next) return location.replace(next);
  if (isVirtual(table.id)) return location.replace(`/virtual${location.search}`);
  if (!isAtTable(table)) return show(nowhereScreen, table);
  const isCalledAway = table.state.phase === "over" && calledTo(table);
  const isTheirs = table.sides.length && !table.isNewToGame && !isCalledAway && !table.state.drill;
  if (isTheirs && table.hasGame()) return show(gameScreen, table);
  show(homeScreen, table);
}

// A link that is opened where this page already is changes only what follows the #.
addEventListener("hashchange", () => location.reload());
followVenue(table);
table.connect();
