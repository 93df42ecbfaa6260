// Finding a player, helping them to a new phone, and renaming or removing the name.

import { html } from "../lib/dom.js";
import { drawMovingLink } from "../lib/phone/secret.js";
import {
  button,
  confirmSheet,
  form,
  link,
  muted,
  name,
  nameEntry,
  openSheet,
  tick,
  toast,
} from "../lib/phone/widgets.js";
import { get, post, remove } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { closeAndRefresh, listing, refreshAll } from "./listing.js";

/** @import { ListedPlayer } from "../lib/replies.js" */
/** @import { Fields } from "../lib/types.js" */

const FIND = "Find a name";

/** @param {ListedPlayer} player */
const describe = ({ has_phone, has_joined }) => (has_phone ? "" : has_joined ? "Signed out" : "Has never joined");

export function drawPlayers() {
  const search = html("input", {
    type: "search",
    placeholder: FIND,
    "aria-label": FIND,
    dir: "auto",
    oninput: refreshAll,
  });
  const load = () => get(`/api/owner/players?${new URLSearchParams({ search: search.value })}`);
  /** @param {ListedPlayer[]} players */
  const draw = (players) => [
    players.map((player) => link(name(player.name), describe(player), () => open(player))),
    !players.length && muted("Nobody found."),
    button("Allow a barred name", openAllow, "quiet"),
  ];
  return listing("Players", load, draw, html("div", { class: "entry" }, search));
}

function openAllow() {
  /** @param {Fields} fields */
  async function allow(fields) {
    await post("/api/owner/names/allow", fields).then(closeAndRefresh);
    toast("Anyone can join under it now.");
  }
  const note = muted("Parlour keeps no list of the names that are barred, so type it as it was.");
  openSheet("Allow a barred name", () => form([nameEntry("Name", { autofocus: true }), note], "Allow it", allow));
}

/** @param {ListedPlayer} player */
function open(player) {
  const path = `/api/owner/players/${player.id}`;
  const who = isolated(player.name);
  async function move() {
    const moving = await post(`/api/owner/players/${player.id}/link`);
    const words = `Have ${who} scan this. Their phone takes the name and its record, and any other is signed out.`;
    openSheet("Move to a new phone", () => drawMovingLink(moving, words));
  }
  const signOut = () =>
    confirmSheet(
      "Sign the phone out?",
      `${who} keeps their seat, and shares their opponent's phone for a fixture. They can join again on their own.`,
      "Sign it out",
      () => remove(`${path}/phone?keep=true`).then(closeAndRefresh),
    );
  const forgetPin = () =>
    confirmSheet("Forget the PIN?", `${who} can then set a new one on their phone.`, "Forget it", () =>
      remove(`${path}/pin`).then(closeAndRefresh),
    );
  async function erase() {
    const { seated } = await get("/api/venue");
    const isPlaying = Object.values(seated).some(
      ({ players, playing }) => playing && players.some(({ id }) => id === player.id),
    );
    const words = [
      isPlaying && `${who} is in the middle of a game, and loses their seat. `,
      `${who} is signed out, and becomes "Former player" in every game. It cannot be undone. `,
      "Nobody can join under the name for 30 days.",
    ];
    confirmSheet("Remove the name?", words, "Remove", () => remove(path).then(closeAndRefresh));
  }
  const renaming = [
    nameEntry("Name", { value: player.name }),
    muted("It changes in past games too."),
    tick("Bar the old name for 30 days", true, "bar"),
  ];
  openSheet("Player", () => [
    form(renaming, "Rename", ({ name, bar }) =>
      post(`${path}/name?bar=${Boolean(bar)}`, { name }).then(closeAndRefresh),
    ),
    player.has_joined && link("Move to a new phone", "If the old one is lost", move),
    player.has_phone && link("Sign the phone out", "If it is flat", signOut),
    player.has_pin && link("Forget the PIN", "If someone else may know it", forgetPin),
    link("Remove the name", "From every game and list", erase),
  ]);
}
