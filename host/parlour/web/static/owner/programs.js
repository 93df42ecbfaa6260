// Other programs: the tokens that let them in, and the webhooks that call them.

import { html } from "../lib/dom.js";
import { copyable } from "../lib/phone/secret.js";
import { button, choices, confirmSheet, form, link, muted, name, nameEntry, openSheet } from "../lib/phone/widgets.js";
import { get, post, remove } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { dateAndTime } from "../lib/venue/words.js";
import { closeAndRefresh, listing, refreshAll } from "./listing.js";
import { drawWebhook, openNewWebhook } from "./webhooks.js";

/** @import { TokenView } from "../lib/protocol.js" */
/** @import { Choices, Fields } from "../lib/types.js" */

/** @type {Choices<TokenView["scope"]>} */
const SCOPES = [
  ["read", "Read"],
  ["run", "Run the venue"],
];
const MEANINGS = {
  read: "It can read the tables, players, exports and the camera's pictures, and change nothing.",
  run: "It can also run competitions, correct games, free seats, and rename or remove players. It cannot set up the host, make tokens or give a name to a phone.",
};

function openNewToken() {
  /** @type {TokenView["scope"]} */
  let scope = "read";
  const meaning = muted(MEANINGS[scope]);
  const mayDo = choices("It may", SCOPES, scope, (chosen) => {
    scope = chosen;
    meaning.textContent = MEANINGS[chosen];
  });
  /** @param {Fields} fields */
  async function make({ name }) {
    const { token } = await post("/api/owner/tokens", { name, scope });
    openSheet("Copy the token", (close) => [
      html("p", {}, "It is shown only this once."),
      copyable("The token", token),
      muted("The program sends it with each request, in the header “Authorization: Bearer” followed by the token."),
      button("Done", close, "primary"),
    ]);
    await refreshAll();
  }
  openSheet("New token", () =>
    form([nameEntry("What is it for?", { autofocus: true }), mayDo, meaning], "Make it", make),
  );
}

/** @param {TokenView} token */
function drawToken({ id, name: called, scope, made_at, used_at }) {
  const when = used_at ? `used ${dateAndTime(used_at)}` : `made ${dateAndTime(made_at)}`;
  return link(name(called), `${scope === "run" ? "Runs the venue" : "Reads"} · ${when}`, () =>
    confirmSheet("Revoke the token?", `${isolated(called)} stops working at once.`, "Revoke", () =>
      remove(`/api/owner/tokens/${id}`).then(closeAndRefresh),
    ),
  );
}

export const drawPrograms = () =>
  listing(
    "Other programs",
    () => Promise.all([get("/api/owner/webhooks"), get("/api/owner/tokens")]),
    ([webhooks, tokens]) => [
      webhooks.map(drawWebhook),
      link("New webhook", "Flash the lights, or call a program, at each score", openNewWebhook),
      tokens.map(drawToken),
      link("New token", "For a program that reads the records or runs the venue", openNewToken),
    ],
  );
