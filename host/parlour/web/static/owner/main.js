// The owner's page.

import { nextPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { button, link } from "../lib/phone/widgets.js";
import { get, messageOf, remove, untilAnswered } from "../lib/request.js";
import { must } from "../lib/values.js";
import { drawResults, drawTables } from "./games.js";
import { drawJoining } from "./joining.js";
import { drawPlayers } from "./players.js";
import { drawPrograms } from "./programs.js";
import { drawSignIn, openChangePassword } from "./sign-in.js";
import { drawVenue, exportLink } from "./venue.js";
import { drawVideo } from "./video.js";

const main = must(document.querySelector("main"));

async function draw() {
  const { has_password, signed_in } = await untilAnswered(() => get("/api/owner"));
  if (!signed_in) return main.replaceChildren(...drawSignIn(has_password, draw));
  const next = nextPage();
  if (next) return location.replace(next);
  const signOut = () => remove("/api/owner/session").then(() => location.reload());
  main.replaceChildren(
    html("header", { class: "top" }, html("h1", {}, "Owner"), button("Sign out", signOut, "quiet")),
    link("Set up the table", "Camera, calibration and the live picture", "/setup"),
    drawJoining(),
    drawTables(),
    ...drawVenue(),
    drawPlayers(),
    drawResults(),
    drawVideo(),
    drawPrograms(),
    exportLink(),
    link("Change the password", "", openChangePassword),
  );
}

draw().catch((error) => main.replaceChildren(html("p", { class: "problem" }, messageOf(error))));
