// The new phone's end of a link that moves a name. Opening it changes nothing, since a chat app may do that unasked.

import { html } from "../lib/dom.js";
import { form, link, muted } from "../lib/phone/widgets.js";
import { onRefusal, post, untilAnswered } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { welcome } from "./join.js";

/** @import { PlayerView } from "../lib/protocol.js" */
/** @import { TableClient } from "../lib/seat/client.js" */

export const movingLink = () => new URLSearchParams(location.hash.slice(1)).get("move");

/** @param {HTMLElement} element @param {TableClient} table */
export function arrivingScreen(element, table) {
  const secret = { link: movingLink() };
  const card = html("section", { class: "card stack" });
  const leave = () => {
    history.replaceState(null, "", location.pathname + location.search);
    table.connect();
  };

  /** @param {PlayerView} player */
  function offer({ id, name }) {
    const held = table.player;
    const words = held && held.id !== id ? `${isolated(held.name)} is signed out of this one, and the` : "The";
    card.append(
      html("h2", {}, `Are you ${isolated(name)}?`),
      muted(`Your record and your seat come to this phone. ${words} old phone is signed out.`),
      form(null, "Use this phone", () => post("/api/move", secret).then(leave)),
    );
  }

  untilAnswered(() => post("/api/move/preview", secret)).then(
    offer,
    onRefusal((words) => card.append(html("p", { class: "problem", role: "alert" }, words))),
  );
  element.append(welcome("Welcome back."), card, link("Not now", "", leave));
}
