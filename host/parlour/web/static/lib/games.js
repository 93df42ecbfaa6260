// The three games.

/** @import { CardState, State } from "./protocol.js" */

// Where a game was played whose result the owner entered.
export const PAPER = "(paper)";
export const TABLE_GAME = "parlour-football";

/** @type {Record<string, string>} */
export const GAME_NAMES = {
  [TABLE_GAME]: "Parlour Football",
  "that-football-game": "That Football Game",
  "card-bowl": "Card Bowl",
};

// Doubles has a leaderboard of its own.
/** @type {Record<string, string>} */
export const BOARD_NAMES = { [TABLE_GAME]: GAME_NAMES[TABLE_GAME], doubles: "Doubles", ...GAME_NAMES };

/** @param {State | null | undefined} state @returns {state is CardState} */
export const isCardGame = (state) => Boolean(state?.game && state.game !== TABLE_GAME);

// Null unless the game is the table game.
/** @param {State} state */
export const houseRules = (state) => (state.game === TABLE_GAME ? state.settings.house : null);

/** @param {string} tableId */
export const isVirtual = (tableId) => tableId.startsWith("virtual-");

// Whether a slide is ruled on with no hike. On a virtual table the puck appears only after one.
/** @param {State} state */
export const isCasual = (state) => Boolean(houseRules(state)?.casual) && !isVirtual(state.table_id);

// Whether it is a table that people stand at.
/** @param {string} tableId */
export const isReal = (tableId) => !isVirtual(tableId) && !tableId.startsWith("cards-");
