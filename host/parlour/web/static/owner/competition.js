// Running one competition: its entrants, its nights, and ending it.

import { competitionPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { button, closeSheet, form, link, muted, name, nameEntry, openSheet, select } from "../lib/phone/widgets.js";
import { get, post, remove, untilAnswered } from "../lib/request.js";
import { region } from "../lib/slot.js";
import { isolated } from "../lib/teams.js";
import { must } from "../lib/values.js";
import { watchVenue } from "../lib/venue/places.js";
import { drawStandings } from "../lib/venue/standings.js";
import { describeFormat, describeRules, newsOf } from "../lib/venue/words.js";
import { drawFixtures } from "./fixtures.js";
import { confirming } from "./listing.js";

/** @import { Entrant, TournamentView, VenueView } from "../lib/protocol.js" */
/** @import { Choices } from "../lib/types.js" */
/** @import { Listed } from "./fixtures.js" */

/** @param {TournamentView} tournament */
const pathOf = ({ id }) => `/api/owner/competitions/${id}`;
/** @param {string} title */
const heading = (title) => html("h3", {}, title);

/** @param {number} id */
export function drawCompetition(id) {
  const element = html("section", { class: "stack competition" });
  const show = region(element);
  /** @type {VenueView | undefined} */
  let venue;
  /** @type {Listed} */
  const listed = { round: "", onChange: update };
  function update() {
    const [tournament, seated] = [venue?.competitions.find((each) => each.id === id), venue?.seated ?? {}];
    show([tournament, seated, listed.round], () =>
      tournament ? draw(tournament, seated, listed) : muted("It has been closed."),
    );
  }
  watchVenue(async (latest, isFirst) => {
    venue = latest;
    update();
    // A restart of the host signs the owner out.
    if (isFirst && !(await untilAnswered(() => get("/api/owner"))).signed_in) location.reload();
  });
  return element;
}

/** @param {TournamentView} tournament @param {VenueView["seated"]} seated @param {Listed} listed */
function draw(tournament, seated, listed) {
  const { id, phase, entrants, settings, league } = tournament;
  const path = pathOf(tournament);
  const start = () => post(`${path}/start`);
  const close = () => remove(path).then(() => location.assign("/owner"));
  const isLeague = tournament.format.kind === "league";
  const drawLabel = isLeague ? "Draw the fixtures" : "Draw the bracket";
  return [
    html("h2", {}, name(tournament.name)),
    link(newsOf(tournament), `${describeFormat(tournament)} · ${describeRules(settings)}`, competitionPage(id)),
    phase === "playing" && drawNight(tournament),
    phase !== "entries" && drawFixtures(tournament, seated, listed),
    league && [
      heading("Standings"),
      html("div", { class: "card standings-card" }, drawStandings(tournament, league, { links: false })),
      drawEnding(tournament),
    ],
    heading("Players"),
    entrants.map((entrant) => drawEntrant(tournament, entrant)),
    (phase === "entries" || (league && !league.final)) && button("Add a player", () => openEntry(tournament)),
    phase === "entries" && button(drawLabel, start, "primary", { disabled: entrants.length < 2 }),
    button(
      isLeague ? "Close the league" : "Close the tournament",
      confirming(
        "Close it for good?",
        "It leaves the screens, and cannot be played on. Its results are kept.",
        "Close it",
        close,
      ),
      "quiet",
    ),
  ];
}

/** @param {TournamentView} tournament */
function drawNight(tournament) {
  const { has_nights, night, entrants } = tournament;
  const path = `${pathOf(tournament)}/night`;
  const text = "Nobody else is called until you open another. A fixture that has begun is played out.";
  const close = button(
    "Close the night",
    confirming("Close the night?", text, "Close it", () => remove(path)),
  );
  if (!has_nights) return close;
  if (!night) return button("Open a night", () => openNight(tournament), "primary");
  const playing = entrants.filter(({ withdrawn }) => !withdrawn);
  /** @param {Entrant} entrant */
  const toggle = ({ id, name: called, checked_in }) =>
    button(name(called), () => (checked_in ? remove : post)(`${path}/${id}`), "toggle", {
      "aria-pressed": `${checked_in}`,
    });
  return [
    heading(`Checked in: ${playing.filter((each) => each.checked_in).length} of ${playing.length}`),
    html("div", { class: "toggles", role: "group", "aria-label": "Checked in" }, playing.map(toggle)),
    roundsOf(tournament).length > 1 && button("Change tonight's rounds", () => openNight(tournament)),
    close,
  ];
}

// Those that a night can stop short of. Play-offs are never held back.
/** @param {TournamentView} tournament */
const roundsOf = ({ league, rounds }) => (league ? (league.final ? [] : league.rounds) : rounds);

/** @param {TournamentView} tournament */
function openNight(tournament) {
  const all = roundsOf(tournament);
  let rounds = tournament.night?.rounds ?? null;
  const open = () => post(`${pathOf(tournament)}/night`, { rounds }).then(closeSheet);
  if (all.length < 2) return open();
  const first = all.findIndex(({ fixtures }) => fixtures.some(({ due }) => due));
  /** @type {Choices<number | null>} */
  const options = [[null, "As far as time allows"]];
  for (const [index, round] of all.entries())
    if (index >= first || index + 1 === rounds) options.push([index + 1, `To the end of ${round.name}`]);
  const fields = [
    select("Play", options, rounds, (chosen) => (rounds = chosen)),
    muted("Those who check in are called, with any fixture that they missed before. Walk-ins get the spare tables."),
  ];
  openSheet("Tonight", () => form(fields, tournament.night ? "Change it" : "Open the night", open));
}

/** @param {TournamentView} tournament */
function drawEnding(tournament) {
  const [league, path] = [must(tournament.league), `${pathOf(tournament)}/final-standings`];
  if (league.final) {
    const text = "League fixtures can be played again, and any play-offs are drawn afresh.";
    return button(
      "Reopen the standings",
      confirming("Reopen them?", text, "Reopen", () => remove(path)),
      "quiet",
    );
  }
  const unplayed = league.rounds.flatMap(({ fixtures }) => fixtures).filter(({ due }) => due).length;
  const label = tournament.format.playoffs ? "Start the play-offs" : "End the league";
  const text = `The standings become final.${unplayed ? ` Fixtures left unplayed, which count for nobody: ${unplayed}.` : ""}`;
  const finish = confirming(`${label}?`, text, label, () => post(path));
  return tournament.phase === "playing" && button(label, finish, unplayed ? "" : "primary");
}

/** @param {TournamentView} tournament */
function openEntry(tournament) {
  const late = tournament.league ? " The rounds are dealt again, and every result stands." : "";
  const fields = [nameEntry("Name", { autofocus: true }), muted(`With no phone, they share their opponent's.${late}`)];
  openSheet("Add a player", () =>
    form(fields, "Add", (typed) => post(`${pathOf(tournament)}/entrants`, typed).then(closeSheet)),
  );
}

/** @param {TournamentView} tournament @param {Entrant} entrant */
function drawEntrant(tournament, { id, name: called, seed, withdrawn }) {
  const [path, who] = [`${pathOf(tournament)}/entrants/${id}`, isolated(called)];
  if (withdrawn)
    return link(
      name(called),
      "Withdrawn",
      confirming("Put back?", `${who} is in again.`, "Put back", () => post(path)),
    );
  const text = !seed
    ? `${who} is taken off the list.`
    : tournament.rounds.length
      ? `The next opponent of ${who} goes through.`
      : `${who} loses every fixture that is left, and misses any play-offs.`;
  const detail = seed && !tournament.league && `Seed ${seed}`;
  return link(
    name(called),
    detail,
    confirming("Withdraw?", text, "Withdraw", () => remove(path)),
  );
}
