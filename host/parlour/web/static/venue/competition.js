// One competition: its entrants, or its bracket, standings and fixtures.

import { competitionPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { drawPeople } from "../lib/venue/boards.js";
import { drawBracket } from "../lib/venue/bracket.js";
import { callsOf, drawCalls, drawRounds } from "../lib/venue/fixtures.js";
import { panel } from "../lib/venue/panel.js";
import { drawStandings } from "../lib/venue/standings.js";
import { describeFormat, describeRules, stateOf } from "../lib/venue/words.js";

/** @import { TournamentView, VenueView } from "../lib/protocol.js" */

/** @param {TournamentView} tournament @param {VenueView["seated"]} seated */
function drawKnockout(tournament, seated) {
  const { id, name, settings, rounds, entrants, league, phase } = tournament;
  if (phase === "entries") return panel(name, `Taking entries · ${describeRules(settings)}`, drawPeople(entrants));
  return (
    rounds.length > 0 &&
    panel(
      name,
      league ? "Play-offs" : describeRules(settings),
      html("div", { class: "wide", tabindex: 0, "data-competition": id }, drawBracket(tournament, seated)),
    )
  );
}

// As it stands tonight.
/** @param {TournamentView} tournament @param {VenueView} venue */
export function drawInBrief(tournament, venue) {
  const { id, name, league, rounds } = tournament;
  const calls = rounds.length ? [] : callsOf(venue, id);
  const more = html("a", { class: "more", href: competitionPage(id) }, "Every fixture");
  return [
    drawKnockout(tournament, venue.seated),
    league &&
      html(
        "div",
        { class: "columns" },
        panel(name, stateOf(tournament), drawStandings(tournament, league), more),
        calls.length > 0 && panel("Tonight", null, drawCalls(venue, calls)),
      ),
  ];
}

/** @param {TournamentView} tournament */
export function drawInFull(tournament) {
  const { name, league, settings } = tournament;
  document.title = `${name} · Parlour`;
  const about = html("p", {}, `${describeFormat(tournament)} · ${describeRules(settings)}`);
  return [
    drawKnockout(tournament, {}),
    league &&
      html(
        "div",
        { class: "columns" },
        panel(name, stateOf(tournament), about, drawStandings(tournament, league)),
        panel("Fixtures", null, drawRounds(tournament, league.rounds)),
      ),
  ];
}
