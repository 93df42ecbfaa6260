// Between games, or while others play: the two seats, starting a game, and what else there is to do.

import { cameraWatches } from "../lib/camera.js";
import { html } from "../lib/dom.js";
import { namesOf, turnOf } from "../lib/doubles.js";
import { button, link, muted, name, stack } from "../lib/phone/widgets.js";
import { openNewGame } from "../lib/seat/new-game.js";
import { drawScore } from "../lib/seat/score.js";
import { shareButton } from "../lib/seat/share.js";
import { isLive } from "../lib/situation.js";
import { region } from "../lib/slot.js";
import { highScoreWatcher } from "../lib/solo/high-scores.js";
import { isolated, membersOf, SIDES, teamOf } from "../lib/teams.js";
import { calledTo } from "../lib/venue/places.js";
import { drawCompetitions } from "./competitions.js";
import { drawFormat, partnersAt } from "./doubles.js";
import { keepingLink } from "./keeping.js";
import { LINKS } from "./links.js";
import { openProfile } from "./profile.js";
import { drawSeatPlan, hasRoom } from "./seats.js";
import { drawDrill, drawSoloChoices, hasTableToThemself } from "./solo.js";
import { drawQueue, placeInQueue } from "./turn.js";

/** @import { PlayerView, ShelvedGame, State } from "../lib/protocol.js" */
/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Child } from "../lib/types.js" */

/** @typedef {TableClient & { state: State, player: PlayerView }} JoinedClient */

/** @param {TableClient} table @returns {table is JoinedClient} */
export const isAtTable = (table) => Boolean(table.state && table.player);

/** @param {HTMLElement} element @param {JoinedClient} table */
export function homeScreen(element, table) {
  const parts = [html("header", { class: "top" }), ...[1, 2, 3, 4, 5].map(() => html("section", { class: "stack" }))];
  const [top, challenge, seats, turn, shelf, solo] = parts.map(region);
  const boardsOf = highScoreWatcher(table.id, table.onChange);
  element.append(...parts, stack(html("h3", {}, "More"), keepingLink(table), drawLinks()));
  return () => {
    const { state, player, sides, venue } = table;
    const inPlay = isLive(state);
    top(player, () => [
      html("h1", {}, table.id === "main" ? "Parlour" : `Table ${table.id}`),
      button(name(player.name), () => openProfile(table), "profile", { "aria-label": "Your name and colors" }),
    ]);
    const { drill } = state;
    const boards = drill ? boardsOf(drill) : null;
    challenge([drill, boards], () => drill && drawDrill(table, drill, boards));
    const mayPlayAlone = !inPlay && !drill?.due && hasTableToThemself(table);
    solo([mayPlayAlone, cameraWatches(state)], () => mayPlayAlone && drawSoloChoices(table));
    const game = inPlay && [state.score, state.game && state.situation, state.teams, turnOf(state)];
    // A seat that looks open to someone in the queue is being kept for the first of them.
    const isWaiting = !inPlay && hasRoom(table) && placeInQueue(table) > 0;
    seats([table.seats, sides, game, calledTo(table), isWaiting], () => !isWaiting && drawSeats(table, inPlay));
    turn([venue, inPlay, hasRoom(table)], () => [drawQueue(table, !inPlay && hasRoom(table)), drawCompetitions(table)]);
    shelf([state.shelved, table.seats, sides, inPlay], () => !inPlay && drawShelf(table));
  };
}

export const drawLinks = () => LINKS.map(({ href, title, detail }) => link(title, detail, href));

/** @param {JoinedClient} table @param {boolean} inPlay */
function drawSeats(table, inPlay) {
  const { seats, player } = table;
  const isSeated = table.sides.length > 0;
  const round = isSeated && calledTo(table)?.round;
  const isShort = isSeated && (seats.doubles ? partnersAt(table) < SIDES.length : !seats[table.opponent]);
  const isGuest = !isSeated && SIDES.some((side) => membersOf(seats[side]).some((seat) => seat.player === player.id));
  /** @param {Child[]} children */
  const card = (...children) => html("div", { class: "card stack" }, children);
  const nowPlaying = inPlay && table.hasGame() && [html("h3", {}, "Now playing"), drawScore(table)];
  const sit = () => table.sit();
  const full = seats.doubles ? "All four seats are taken" : "Both seats are taken";
  if (isGuest)
    return [nowPlaying, card(html("h2", {}, "You have a seat"), button("Play on this phone", sit, "primary"))];
  if (inPlay && !hasRoom(table)) return [nowPlaying, muted(`${full}.`)];
  const wanted = seats.doubles ? "Who's playing doubles?" : "Who's your opponent?";
  const heading = isSeated ? (isShort ? wanted : round || "Game on") : hasRoom(table) ? "Ready to play?" : full;
  const howToJoin = seats.doubles
    ? muted("They scan the code on the TV, or share a phone that has a seat.")
    : [muted("They scan the code on the TV, or you both use this phone."), shareButton(table)];
  return [
    nowPlaying,
    card(
      html("h2", {}, inPlay ? "Is this your game?" : heading),
      drawSeatPlan(table),
      !isSeated && hasRoom(table) && !inPlay && button("Take a seat", sit, "primary"),
      !isSeated && inPlay && muted("Tap your side to put your name on it."),
      isShort && howToJoin,
      round && button("Flip the coin", () => table.move("new_game"), "primary"),
      isSeated && !round && !inPlay && button("Start a game", () => openNewGame(table), isShort ? "" : "primary"),
      isSeated && !round && !inPlay && drawFormat(table),
      isSeated && !round && button("Leave my seat", table.leave, "quiet"),
    ),
  ];
}

// The shelved games that those seated may take up again.
/** @param {TableClient & { state: State }} table */
export function drawShelf(table) {
  const seated = SIDES.flatMap((side) => membersOf(table.seats[side]).map((seat) => seat.name));
  /** @param {ShelvedGame} game */
  const isOurs = ({ teams }) =>
    SIDES.every((side) => namesOf(teams[side]).every((each) => !each || seated.includes(each)));
  const games = table.sides.length ? table.state.shelved.filter(isOurs) : [];
  /** @param {ShelvedGame} game */
  const describe = (game) => SIDES.map((side) => `${isolated(teamOf(game, side).name)} ${game.score[side]}`).join(", ");
  return games.map((game) => link("Resume", describe(game), () => table.move("resume", { game_id: game.game_id })));
}
