// This phone's table: the latest that the host has said of it, and the moves that can be made there.

import { tablePath } from "../addresses.js";
import { namesOf, playerUp, sitAsIn, turnOf } from "../doubles.js";
import { TABLE_GAME } from "../games.js";
import { layoutCache } from "../layouts.js";
import { post, remove } from "../request.js";
import { listen } from "../socket.js";
import { inSentence, membersOf, otherSide, teamOf, withNames } from "../teams.js";

/**
 * @import {
 *   GameEvent, PhoneView, PlayerView, RequestView, SeatsView, State, TableState, Team, VenueView,
 * } from "../protocol.js"
 */
/** @import { Layout } from "../types.js" */

/** @typedef {TableClient & { state: TableState }} GameClient */

export class TableClient {
  device = "phone";
  hasHeard = false;
  /** @type {State | null} */
  state = null;
  /** @type {PlayerView | null} */
  player = null;
  /** @type {Team[]} */
  sides = [];
  /** @type {SeatsView} */
  seats = { home: null, away: null };
  /** @type {PhoneView["secrets"]} */
  secrets = {};
  /** @type {Layout | null} */
  layout = null;
  /** @type {VenueView} */
  venue = { queue: [], tournament: null, seated: {}, results: 0, competitions: [], up_next: [], season: null };
  #hangUp = () => {};
  #layoutOf;

  /** @param {string} id @param {() => void} onChange */
  constructor(id, onChange) {
    this.id = id;
    this.path = tablePath(id);
    this.onChange = onChange;
    this.#layoutOf = layoutCache(id);
  }

  /** @returns {`/api/tables/${string}/me` | `/api/virtual/tables/${string}`} */
  get stream() {
    return `${this.path}/me`;
  }

  // A socket keeps the cookies that it opened with, so joining needs a new one.
  connect() {
    this.#hangUp();
    this.#hangUp = listen(this.stream, (view) => this.#take(view));
  }

  /** @param {PhoneView} view */
  #take(view) {
    if (view.state?.game_id !== this.state?.game_id) this.layout = null;
    Object.assign(this, view);
    this.hasHeard = true;
    if (this.hasGame() && !this.layout) this.#loadLayout(this.state);
    this.onChange();
  }

  /** @param {TableState} state */
  async #loadLayout(state) {
    const layout = await this.#layoutOf(state);
    if (!layout || this.layout || state.game_id !== this.state?.game_id) return;
    this.layout = layout;
    this.onChange();
  }

  /** @returns {this is { state: TableState }} */
  hasGame() {
    return this.state?.game === TABLE_GAME;
  }

  get isShared() {
    return this.sides.length > 1;
  }

  get opponent() {
    return otherSide(this.sides[0]);
  }

  // Whether the game on the table is over, and was played by others than those who sit here now, or otherwise.
  get isNewToGame() {
    const { state, seats } = this;
    if (state?.phase !== "over") return false;
    if (state.computer && !seats[state.computer.side]) return true;
    return !sitAsIn(seats, state.teams) || Boolean(seats.doubles) !== "shooter" in state;
  }

  // What one seat has asked the other to agree to.
  get request() {
    return this.secretsOf(this.sides[0])?.request ?? null;
  }

  /** @param {Team} side */
  secretsOf(side) {
    const secrets = this.secrets[side];
    return secrets && "has_called" in secrets ? secrets : null;
  }

  // In doubles, the seat of whoever has this down for a side, if they are in it.
  /** @param {Team} side */
  seatUp(side) {
    const turn = this.state && turnOf(this.state);
    const name = this.state && turn !== null && namesOf(this.state.teams[side])[turn];
    return membersOf(this.seats[side]).find((seat) => seat.name === name);
  }

  // Whether a side's call falls to this phone: its player's own, or the partner's when they have none.
  /** @param {Team} side */
  hasTurn(side) {
    const seat = this.seatUp(side);
    return this.holds(side) && (!seat?.has_phone || seat.holder === this.player?.id);
  }

  // Whether this down is for the phone's own player, and nobody else would take "you" to mean them.
  /** @param {Team} side */
  isUp(side) {
    if (!this.holds(side) || this.isShared) return false;
    return !this.seats.doubles || this.seatUp(side)?.player === this.player?.id;
  }

  // Whoever has this down for a side, for use in a sentence.
  /** @param {Team} side */
  playerOf(side) {
    const name = this.state && playerUp(this.state, side);
    return name ? inSentence(name) : this.nameOf(side);
  }

  /** @param {Team | null} side */
  holds = (side) => side !== null && this.sides.includes(side);
  /** @param {Team} side */
  team = (side) => teamOf(this.state, side);
  /** @param {Team} side */
  nameOf = (side) => this.words(side === "home" ? "Home" : "Away");
  /** @param {Team} side @param {string} deed such as "wins" */
  says = (side, deed) => this.words(`${side === "home" ? "Home" : "Away"} ${deed}`);
  /** @param {string} text */
  words = (text) => withNames(this.state, text);

  /** @param {GameEvent["type"] | "call"} type @param {object} [fields] */
  move = (type, fields) => post(`${this.path}/events`, { type, play: this.state?.play, ...fields });
  /** @param {GameEvent["type"]} type @param {object} fields */
  preview = (type, fields) => post(`${this.path}/preview`, { type, play: this.state?.play, ...fields });
  /** @param {RequestView} request @param {boolean} agree */
  consent = (request, agree) => post(`${this.path}/requests/${request.id}`, { agree });
  /** @param {{ side?: Team, guest?: string }} [form] */
  sit = (form) => post(`${this.path}/seats`, form);
  leave = () => remove(`${this.path}/seats`);
}
