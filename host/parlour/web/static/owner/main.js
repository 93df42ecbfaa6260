// The owner's page.

import { nextPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { button, link } from "../lib/phone/widgets.js";
import { get, messageOf, remove, untilAnswered } from "../lib/request.js";
import { must } from "../lib/values.js";
import { drawCompetition } from "./competition.js";
import { drawCompetitions } from "./competitions.js";
import { drawTables } from "./games.js";
import { drawJoining } from "./joining.js";
import { drawPlayers } from "./players.js";
import { drawPrograms } from "./programs.js";
import { drawQueue } from "./queue.js";
import { drawResults } from "./results.js";
import { drawSeasons, exportLink } from "./seasons.js";
import { drawSignIn, openChangePassword } from "./sign-in.js";
import { drawVideo } from "./video.js";

const main = must(document.querySelector("main"));

async function draw() {
  const { has_password, signed_in } = await untilAnswered(() => get("/api/owner"));
  if (!signed_in) return main.replaceChildren(...drawSignIn(has_password, draw));
  const next = nextPage();
  if (next) return location.replace(next);
  const competition = Number(new URLSearchParams(location.search).get("competition"));
  if (competition) {
    const back = html("a", { class: "button quiet", href: "/owner" }, "Back");
    const top = html("header", { class: "top" }, html("h1", {}, "Owner"), back);
    return main.replaceChildren(top, drawCompetition(competition));
  }
  const signOut = () => remove("/api/owner/session").then(() => location.reload());
  main.replaceChildren(
    html("header", { class: "top" }, html("h1", {}, "Owner"), button("Sign out", signOut, "quiet")),
    link("Set up the table", "Camera, calibration and the live picture", "/setup"),
    drawJoining(),
    drawTables(),
    drawCompetitions(),
    drawQueue(),
    drawPlayers(),
    drawResults(),
    drawSeasons(),
    drawVideo(),
    drawPrograms(),
    exportLink(),
    link("Change the password", "", openChangePassword),
  );
}

draw().catch((error) => main.replaceChildren(html("p", { class: "problem" }, messageOf(error))));
