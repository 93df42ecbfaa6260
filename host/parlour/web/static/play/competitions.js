// A card for each open competition: entering it, checking in, and how this player stands.

import { competitionPage } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { button, confirmSheet, link, muted } from "../lib/phone/widgets.js";
import { post, remove } from "../lib/request.js";
import { isolated } from "../lib/teams.js";
import { must } from "../lib/values.js";
import { entrantOf, fixturesOf } from "../lib/venue/places.js";
import { describeFormat, describeRules, newsOf, ordinal } from "../lib/venue/words.js";

/** @import { Entrant, TournamentView } from "../lib/protocol.js" */
/** @import { Child } from "../lib/types.js" */
/** @import { JoinedClient } from "./home.js" */

/** @param {JoinedClient} table */
export const drawCompetitions = ({ venue, player }) =>
  venue.competitions.map((tournament) =>
    html(
      "section",
      { class: "card stack", "aria-label": tournament.name },
      html("h2", {}, html("bdi", {}, tournament.name)),
      drawCompetition(tournament, entrantOf(tournament, player.id)),
    ),
  );

/** @param {TournamentView} tournament @param {Entrant | undefined} own @returns {Child} */
function drawCompetition(tournament, own) {
  const { id, phase, entrants, settings, league, night, rounds } = tournament;
  const path = `/api/competitions/${id}`;
  const leave = () => remove(`${path}/entry`);
  if (phase === "entries") {
    return [
      muted(`${describeFormat(tournament)} · ${describeRules(settings)} · ${entrants.length} entered`),
      own
        ? [muted("You are in. The owner starts it."), button("Drop out", leave, "quiet")]
        : button("Enter", () => post(`${path}/entry`), "primary"),
    ];
  }
  const isIn = own && !own.withdrawn && phase === "playing" && stillToPlay(tournament, own).length > 0;
  const cost =
    league && !league.final ? "You lose every fixture that you have left." : "Your next opponent goes through.";
  return [
    muted(statusOf(tournament, own)),
    isIn && night && !own.checked_in && button("Check in", () => post(`${path}/check-in`), "primary"),
    rounds.length ? link("See the bracket", "", "/tables") : link("Standings and fixtures", "", competitionPage(id)),
    isIn && own.checked_in && button("Check out", () => remove(`${path}/check-in`), "quiet"),
    isIn && !own.checked_in && button("Withdraw", () => confirmSheet("Withdraw?", cost, "Withdraw", leave), "quiet"),
  ];
}

/** @param {TournamentView} tournament @param {Entrant} own */
const stillToPlay = ({ league, rounds }, own) =>
  fixturesOf(league && !league.final ? league.rounds : rounds, own.id).filter(({ winner }) => !winner);

/** @param {TournamentView} tournament @param {Entrant | undefined} own */
function statusOf(tournament, own) {
  /** @param {number} id */
  const nameOf = (id) => isolated(must(entrantOf(tournament, id)).name);
  const { champion, league, rounds, has_nights, night } = tournament;
  if (tournament.phase === "over") return champion === own?.id ? "You are the champion!" : newsOf(tournament);
  if (!own) return "It is under way.";
  if (own.withdrawn) return "You have withdrawn.";
  /** @param {{ players: (number | null)[] }} fixture */
  const opponentIn = ({ players }) => players.find((id) => id && id !== own.id);
  const last = fixturesOf(rounds, own.id).at(-1);
  if (last?.winner) return `You went out to ${nameOf(last.winner)}.`;
  if (last) {
    const opponent = opponentIn(last);
    const when = has_nights && !night ? ", on the next night" : "";
    return `${last.round}: ${opponent ? `you play ${nameOf(opponent)}${when}` : "your opponent is still to come"}.`;
  }
  const { place, wins, losses } = must(league?.standings.find(({ player }) => player === own.id));
  const standing = `You ${league?.final ? "finished" : "are"} ${ordinal(place)}, at ${wins}–${losses}.`;
  const left = stillToPlay(tournament, own);
  if (!left.length) return standing;
  if (!own.checked_in) return `${standing} ${night ? "Check in to be called tonight." : `${left.length} to play.`}`;
  const opponents = new Set(left.filter(({ called }) => called).map((each) => nameOf(must(opponentIn(each)))));
  if (!opponents.size) return `${standing} You are checked in, with nobody to play just now.`;
  return `${standing} Tonight you play ${new Intl.ListFormat("en").format(opponents)}. Keep this page open: it buzzes.`;
}
