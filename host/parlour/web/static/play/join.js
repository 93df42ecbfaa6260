// A name, the code on the TV unless the QR code brought it, and the name's PIN if it has one.

import { html } from "../lib/dom.js";
import { button, entry, form, link, muted, nameEntry } from "../lib/phone/widgets.js";
import { get, hasStatus, needs, post, untilAnswered } from "../lib/request.js";
import { must } from "../lib/values.js";
import { pinEntry } from "./keeping.js";

/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Fields } from "../lib/types.js" */

/** @param {HTMLElement} element @param {TableClient} table */
export function joinScreen(element, table) {
  const address = new URL(location.href);
  const codeEntry = entry("Code on the TV", {
    name: "code",
    class: "code",
    value: address.searchParams.get("code"),
    maxlength: 12,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const code = must(codeEntry.querySelector("input"));
  codeEntry.hidden = Boolean(code.value);
  // On the host itself there may be no TV to read it from.
  if (!code.value) {
    untilAnswered(() => get("/api/join")).then(
      (invitation) => (code.value ||= invitation.code ?? ""),
      () => {},
    );
  }

  const ownPin = pinEntry("Your PIN", { required: false, autocomplete: "current-password" });
  const hasPin = button("I have a PIN", askForPin, "quiet");
  ownPin.hidden = true;
  function askForPin() {
    [ownPin.hidden, hasPin.hidden] = [false, true];
  }

  /** @param {Fields} fields */
  async function join(fields) {
    try {
      await post("/api/players", fields);
    } catch (error) {
      if (hasStatus(error, 403)) codeEntry.hidden = false;
      if (needs(error, "pin")) askForPin();
      throw error;
    }
    address.searchParams.delete("code");
    history.replaceState(null, "", address);
    table.connect();
  }

  const fields = [nameEntry("Your name", { autocomplete: "nickname", enterkeyhint: "go" }), codeEntry, ownPin];
  element.append(
    welcome("Put your name on the scoreboard."),
    html("section", { class: "card stack" }, form(fields, "Join", join), hasPin),
    link("Just watching?", "Open the scoreboard", `/?table=${encodeURIComponent(table.id)}`),
  );
}

/** @param {string} words */
export const welcome = (words) =>
  html(
    "section",
    { class: "welcome" },
    html("img", { src: "/static/favicon.svg", alt: "" }),
    html("h1", {}, "Parlour Football"),
    muted(words),
  );
