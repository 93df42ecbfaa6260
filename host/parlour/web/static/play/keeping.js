// Keeping a name: its PIN, the link that takes it to another phone, and signing out.

import { html } from "../lib/dom.js";
import { drawMovingLink } from "../lib/phone/secret.js";
import { button, closeSheet, confirmSheet, entry, form, link, muted, openSheet, toast } from "../lib/phone/widgets.js";
import { get, post, remove } from "../lib/request.js";

/** @import { TableClient } from "../lib/seat/client.js" */
/** @import { Attributes, Fields } from "../lib/types.js" */

/** @param {string} label @param {Attributes} attributes */
export const pinEntry = (label, attributes) =>
  entry(label, { name: "pin", type: "password", inputmode: "numeric", minlength: 4, maxlength: 8, ...attributes });

/** @param {TableClient} table */
export const keepingLink = (table) =>
  link("Keep your name", "A PIN, or a link for your next phone", () => openKeeping(table));

/** @param {TableClient} table */
async function openKeeping(table) {
  const { has_pin: hasPin } = await get("/api/me");
  openSheet("Keep your name", () =>
    html(
      "div",
      { class: "menu" },
      hasPin
        ? link("Change your PIN", "You have one, so you can join on any phone", () => openPin(true))
        : link("Set a PIN", "To get your name back if you lose this phone", () => openPin(false)),
      link("Move to a new phone", "With a link from this one", openLink),
      button("Sign out", () => confirmSignOut(table, hasPin), "quiet"),
    ),
  );
}

/** @param {string} words */
function done(words) {
  closeSheet();
  toast(words);
}

/** @param {boolean} hasPin */
function openPin(hasPin) {
  /** @param {Fields} fields */
  async function save({ pin, again }) {
    if (pin !== again) throw new Error("The two PINs differ. Type them again.");
    await post("/api/me/pin", { pin });
    done("Your PIN is set.");
  }
  const fields = [
    pinEntry("New PIN, 4 to 8 digits", { autocomplete: "new-password", autofocus: true }),
    pinEntry("The same again", { name: "again", autocomplete: "new-password" }),
    muted("On another phone, join with your name and this. Do not use your bank card's or your phone's."),
  ];
  const drop = () => remove("/api/me/pin").then(() => done("You have no PIN now."));
  openSheet("Your PIN", () => [form(fields, "Save", save), hasPin && button("Do without one", drop, "quiet")]);
}

async function openLink() {
  const moving = await post("/api/me/link");
  const words = "Scan this with the new phone. It takes your name, record and seat, and this one is signed out.";
  openSheet("Move to a new phone", () => drawMovingLink(moving, words));
}

/** @param {TableClient} table @param {boolean} hasPin */
function confirmSignOut(table, hasPin) {
  const wayBack = hasPin
    ? "Your PIN gets your name back, on any phone."
    : "With no PIN, you get your name back by typing it on this phone, and so could whoever has the phone next.";
  confirmSheet("Sign out?", `You give up your seat. ${wayBack}`, "Sign out", () =>
    remove("/api/me").then(() => table.connect()),
  );
}
