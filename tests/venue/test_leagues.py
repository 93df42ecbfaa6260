"""Leagues, nights, best of three, and the owner's say over a fixture.

With four entrants the rounds are Ann v Di and Bob v Cy, Ann v Cy and Bob v Di, and Ann v Bob and Cy v Di.
"""

import pytest

from parlour.games.game import Refused
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S
from parlour.venue.corrections import preview, strike

FOUR = ("Ann", "Bob", "Cy", "Di")
WEEK_S = 7 * 24 * 3600


class Competition:
    def __init__(self, club, *names, **form):
        self.club, self.id = club, club.compete(*names, **form)

    @property
    def now(self):
        return self.club.venue.tournaments.get(self.id)

    def do(self, change, *arguments):
        self.club.venue.change(lambda: change(self.id, *arguments))

    def ids(self, *names):
        return [self.club.player(name).id for name in names]

    def night(self, *names, rounds=None):
        nights = self.club.venue.nights
        self.do(
            lambda which: [nights.open(which, rounds), *(nights.check_in(which, each) for each in self.ids(*names))]
        )

    def close_night(self):
        self.do(self.club.venue.nights.close)

    def paper(self, winner, loser, *scores, stage=0):
        self.do(self.club.venue.officiating.enter_result, stage, self.ids(winner, loser), scores or [(21, 7)])
        return self.club.store.games.next_id() - 1

    def start(self, *names, at=None):
        self.do(self.club.venue.officiating.start, (0, frozenset(self.ids(*names))), at)

    def forfeit(self, loser, winner, stage=0):
        self.do(self.club.venue.officiating.forfeit, (stage, frozenset(self.ids(loser, winner))), *self.ids(loser))

    def finish(self):
        self.do(self.club.venue.tournaments.finish_league)

    @property
    def table(self):
        names = {player: entrant["name"] for player, entrant in self.now.entrants.items()}
        return " ".join(f"{names[line['player']]}{line['wins']}-{line['losses']}" for line in self.now.league.standings)

    @property
    def champion(self):
        return next(iter(self.club.names([self.now.champion])), None)


def league(club, *names, **form):
    return Competition(club, *(names or FOUR), kind="league", **form)


def strike_out(club, game_id, is_struck=True):
    return club.venue.change(lambda: strike(club.referee, game_id, is_struck=is_struck))


@pytest.fixture
def played_out(club):
    """Game 1 is Ann's win over Bob. Each has beaten those after them."""
    season = league(club, playoffs=2)
    for place, winner in enumerate(FOUR, 1):
        for loser in FOUR[place:]:
            season.paper(winner, loser)
    return season


# Nights


def test_between_nights_walk_ins_play_and_two_entrants_play_a_friendly(club):
    season = league(club)
    club.queue("Ann", "Di")
    club.play("Di")
    assert (season.table, club.records["Di"]) == ("Ann0-0 Bob0-0 Cy0-0 Di0-0", (1, 0))


def test_only_those_who_have_checked_in_are_called_and_a_missed_fixture_comes_first_next_week(two_tables):
    club, season = two_tables, league(two_tables)
    season.night("Ann", "Bob", "Cy", rounds=1)
    club.queue("Ed", "Flo")
    assert (club.seated(), club.seated("den")) == ({"Bob", "Cy"}, {"Ed", "Flo"})
    club.play("Cy")
    assert club.seated() == set()
    season.close_night()
    club.wait(WEEK_S)
    season.night(*FOUR, rounds=2)
    assert (club.seated(), club.seated("den")) == ({"Ann", "Di"}, set())


def test_closing_the_night_frees_those_called_and_lets_a_game_finish(two_tables):
    club, season = two_tables, league(two_tables)
    season.night(*FOUR)
    club.start()
    season.close_night()
    assert (club.seated(), club.seated("den")) == ({"Ann", "Di"}, set())
    club.end("Di")
    club.wait()
    assert (club.seated(), season.table) == (set(), "Di1-0 Bob0-0 Cy0-0 Ann0-1")


def test_a_night_outlasts_a_restart_but_not_the_dawn(club):
    season = league(club)
    season.night(*FOUR)
    club.restart()
    club.wait(60)
    assert club.seated() == {"Ann", "Di"}
    club.wait(24 * 3600)
    assert (club.seated(), season.now.night) == (set(), None)
    season.night()
    assert club.seated() == set()


def test_a_night_closes_at_dawn_with_its_last_game_still_on_the_table(club):
    season = league(club)
    season.night("Ann", "Di")
    club.play("Ann")
    club.wait(1)
    club.wait(24 * 3600)
    assert season.now.night is None


def test_checking_out_hands_the_table_on(club):
    season = league(club)
    season.night(*FOUR)
    season.do(club.venue.nights.check_out, *season.ids("Di"))
    assert club.seated() == {"Bob", "Cy"}


def test_a_knockout_can_be_stopped_for_the_night(club):
    cup = Competition(club, *FOUR)
    club.play("Ann")
    cup.close_night()
    assert club.seated() == set()
    cup.night("Bob", "Cy")
    assert club.seated() == {"Bob", "Cy"}


def test_two_who_have_just_met_do_not_stay_on_for_their_second_leg(club):
    league(club, "Ann", "Bob", "Cy", legs=2).night("Ann", "Bob", "Cy")
    met = []
    while seated := club.seated():
        met.append(seated)
        club.play(min(seated))
    assert met == [{"Bob", "Cy"}, {"Ann", "Cy"}, {"Ann", "Bob"}] * 2


def test_clearing_a_table_calls_a_second_leg_that_was_waiting_at_once(two_tables):
    club, season = two_tables, league(two_tables, legs=2)
    season.night(*FOUR)
    club.start("den")
    club.play("Ann")
    assert club.seated() == set()
    club.send("owner", "shelve")
    club.catch_up()
    assert club.seated() == {"Ann", "Di"}


def test_open_competitions_take_turns_and_each_game_counts_for_one(club):
    season, cup = league(club), Competition(club, "Ann", "Di")
    season.night(*FOUR)
    club.play("Ann")
    assert (season.table, cup.champion, club.seated()) == ("Ann1-0 Bob0-0 Cy0-0 Di0-1", None, {"Ann", "Di"})
    club.play("Di")
    assert (season.table, cup.champion, club.seated()) == ("Ann1-0 Bob0-0 Cy0-0 Di0-1", "Di", {"Bob", "Cy"})


# Best of three


@pytest.mark.parametrize("winners", ["Di Di", "Ann Di Di"])
def test_a_best_of_three_keeps_its_table_until_one_has_two(club, winners):
    season = league(club, best_of=3)
    season.night(*FOUR)
    for winner in winners.split():
        assert club.seated() == {"Ann", "Di"}
        club.play(winner)
    assert (season.table, club.seated()) == ("Di1-0 Bob0-0 Cy0-0 Ann0-1", {"Bob", "Cy"})


def test_the_next_game_is_offered_only_once_the_last_shot_can_no_longer_be_challenged(club):
    Competition(club, "Ann", "Bob", best_of=3)
    club.start()
    club.end("Ann")
    assert club.venue.view()["seated"]["main"]["fixture"] is None
    club.wait()
    assert club.venue.view()["seated"]["main"]["fixture"]["round"] == "Final, game 2"


def test_a_winner_who_checks_out_leaves_the_loser_time_to_challenge(club):
    season = league(club, best_of=3)
    season.night(*FOUR)
    club.start()
    club.end("Ann")
    season.do(club.venue.nights.check_out, *season.ids("Ann"))
    assert club.seated() == {"Di"}
    club.wait()
    assert club.seated() == {"Bob", "Cy"}


def test_a_borrowed_phone_is_kept_for_the_next_game(club):
    cup, lender = Competition(club, "Ann", "Bob", best_of=3), club.player("Cy")
    for name in ("Ann", "Bob"):
        club.seating.players.sign_out(club.player(name))
    cup.do(club.venue.officiating.start, (0, frozenset(cup.ids("Ann", "Bob"))), None, "Cy")
    club.end("Ann")
    club.wait()
    club.tap("Cy", "new_game")
    club.end("Ann")
    club.wait()
    assert (cup.champion, club.seating.tables_of(lender)) == ("Ann", [])


def test_a_correction_that_settles_it_in_two_voids_the_third(club):
    cup = Competition(club, "Ann", "Bob", best_of=3)
    _, second, third = map(club.play, ("Ann", "Bob", "Bob"))
    club.correct(second, "Ann")
    assert (cup.champion, club.venue.records.game(third)["void"], club.records["Ann"]) == ("Ann", True, (2, 0))


def test_a_shelved_first_game_can_be_finished_as_the_decider(club):
    cup = Competition(club, "Ann", "Bob", best_of=3)
    first = club.start()
    club.play("Ann")
    club.play("Bob")
    club.send("owner", "resume", game_id=first)
    club.end("Ann")
    assert (cup.champion, club.records["Ann"]) == ("Ann", (2, 1))


# The owner


def test_the_owner_starts_a_fixture_between_nights_and_it_is_played_out(club):
    season = league(club, best_of=3)
    club.queue("Ed", "Flo", "Gus")
    season.start("Cy", "Di")
    assert club.state()["settings"]["level"] == "pro"
    club.end("Di")
    club.restart()
    club.wait()
    club.play("Di")
    assert (season.table, club.seated()) == ("Di1-0 Ann0-0 Bob0-0 Cy0-1", {"Gus"})


def test_half_a_fixture_keeps_no_table_once_its_players_have_gone(club):
    season = league(club, best_of=3)
    season.start("Cy", "Di")
    club.end("Di")
    club.wait(KEPT_BETWEEN_GAMES_S)
    assert club.seated() == set()
    season.night("Cy", "Di")
    club.play("Di")
    assert season.table.startswith("Di1-0")


def test_starting_a_fixture_disturbs_no_game(two_tables):
    club, season = two_tables, league(two_tables)
    club.sit("Ann", "Ed")
    club.start()
    with pytest.raises(Refused, match="Ann is in the middle of a game"):
        season.start("Ann", "Di")
    with pytest.raises(Refused, match="already in play"):
        season.start("Bob", "Cy", at="main")
    season.start("Bob", "Cy")
    assert club.seated("den") == {"Bob", "Cy"}


def test_a_paper_result_is_a_rated_game_that_can_be_corrected(club):
    season = league(club)
    game = season.paper("Di", "Ann", (10, 7))
    assert (season.table.split()[0], club.records) == ("Di1-0", {"Di": (1, 0), "Ann": (0, 1)})
    club.restart()
    club.venue.correct_score(game, {"home": 3})
    assert (season.table.split()[0], club.referee.table_ids()) == ("Ann1-0", ["main"])


@pytest.mark.parametrize(
    ("scores", "reason"), [([(21, 7), (7, 7)], "cannot end level"), ([(21, 7)] * 3, "settled before game 3")]
)
def test_a_paper_result_that_cannot_be_is_refused_whole(club, scores, reason):
    season = league(club, best_of=3)
    with pytest.raises(Refused, match=reason):
        season.paper("Ann", "Di", *scores)
    assert club.venue.records.games(10) == []


@pytest.mark.parametrize("how", ["paper", "forfeit"])
def test_settling_a_fixture_stops_its_game(club, how):
    season = league(club)
    season.night(*FOUR)
    club.start()
    getattr(season, how)("Ann", "Di")
    assert (club.state()["phase"], club.seated()) == ("idle", {"Bob", "Cy"})


def test_a_forfeit_moves_no_rating_and_is_taken_back_until_the_next_round_begins(club):
    cup = Competition(club, "Ann", "Bob", "Cy")
    fixture, take_back = (0, frozenset(cup.ids("Bob", "Cy"))), club.venue.officiating.take_back_forfeit
    cup.forfeit("Bob", "Cy")
    assert (club.seated(), club.records) == ({"Ann", "Cy"}, {})
    cup.do(take_back, fixture)
    assert club.seated() == {"Bob", "Cy"}
    cup.forfeit("Cy", "Bob")
    club.start()
    with pytest.raises(Refused, match=r"too late.*Final: Ann v Bob"):
        cup.do(take_back, fixture)


def test_a_struck_game_is_played_again_and_counting_it_again_voids_the_replay(club):
    season = league(club, "Ann", "Bob")
    season.night("Ann", "Bob")
    first = club.play("Ann")
    assert strike_out(club, first) == []
    assert (season.champion, club.records, club.seated()) == (None, {}, {"Ann", "Bob"})
    with pytest.raises(Refused, match="struck out"):
        club.send("owner", "undo")
    replay = club.play("Bob")
    assert season.champion == "Bob"
    assert [game["game_id"] for game in strike_out(club, first, is_struck=False)] == [replay]
    assert (season.champion, club.records["Ann"]) == ("Ann", (1, 0))


# Leaving, arriving and ending


def test_one_who_withdraws_keeps_their_results_loses_the_rest_and_is_not_seeded(club):
    season = league(club, playoffs=2)
    season.paper("Ann", "Bob")
    season.paper("Ann", "Cy")
    club.venue.withdraw(club.player("Ann"), season.id)
    season.paper("Cy", "Bob")
    season.finish()
    assert (season.table, list(map(club.names, season.now.due))) == ("Ann2-1 Di1-0 Cy1-1 Bob0-2", [{"Di", "Cy"}])
    with pytest.raises(Refused, match="standings are final"):
        club.venue.reinstate(club.player("Ann"), season.id)


def test_withdrawing_from_the_play_offs_leaves_the_standings_and_the_seeding(club):
    season = league(club, playoffs=2)
    season.paper("Di", "Bob")
    season.finish()
    table = season.table
    club.venue.remove_player(club.player("Di"))
    assert (season.table, season.champion) == (table.replace("Di", "Former player"), "Ann")


def test_a_champion_who_had_a_walkover_keeps_the_title_on_leaving(club):
    season = league(club, "Ann", "Bob", "Cy")
    season.paper("Ann", "Bob")
    for name in ("Cy", "Ann"):
        club.venue.withdraw(club.player(name), season.id)
        assert season.champion == "Ann"


def test_a_champion_by_forfeit_keeps_the_title_on_leaving(club):
    cup = Competition(club, "Ann", "Bob")
    cup.forfeit("Bob", "Ann")
    club.venue.withdraw(club.player("Ann"), cup.id)
    assert cup.champion == "Ann"


def test_adding_one_who_has_withdrawn_is_not_passed_over_in_silence(club):
    season = league(club)
    club.venue.withdraw(club.player("Di"), season.id)
    with pytest.raises(Refused, match="Put them back"):
        club.venue.enter_by_name("Di", season.id)


def test_removing_a_player_changes_no_league_that_is_closed(club):
    season = league(club)
    club.venue.close_tournament(season.id)
    club.venue.remove_player(club.player("Di"))
    assert season.table.count("0-0") == 4


def test_a_late_entrant_meets_everyone_and_results_stand(played_out):
    played_out.club.venue.enter_by_name("Ed", played_out.id)
    assert played_out.table == "Ann3-0 Bob2-1 Cy1-2 Ed0-0 Di0-3"
    assert [played_out.club.names(pair) >= {"Ed"} for pair in played_out.now.due] == [True] * 4


def test_play_offs_wait_for_the_owner_and_for_games_in_play(club):
    season = league(club, "Ann", "Bob", playoffs=4)
    season.night("Ann", "Bob", rounds=1)
    club.start()
    with pytest.raises(Refused, match=r"still being played \(Round 1: Ann v Bob"):
        season.finish()
    club.end("Bob")
    club.wait()
    assert (season.now.phase, club.seated()) == ("playing", set())
    season.finish()
    club.play("Ann")
    assert (season.table, season.champion) == ("Bob1-0 Ann0-1", "Ann")


def test_a_correction_that_changes_who_qualified_voids_the_play_offs(played_out):
    club = played_out.club
    played_out.finish()
    final = played_out.paper("Bob", "Ann", stage=1)
    assert preview(club.referee, lambda: strike(club.referee, 1)) == []
    club.correct(4, "Cy")
    assert (played_out.table, played_out.champion) == ("Ann3-0 Cy2-1 Bob1-2 Di0-3", None)
    assert club.venue.records.game(final)["void"]
    club.correct(4, "Bob")
    assert played_out.champion == "Bob"


def test_no_event_at_the_table_voids_the_play_offs_by_changing_a_margin(two_tables):
    club, season = two_tables, league(two_tables, "Ann", "Bob", "Cy", playoffs=2)
    season.paper("Ann", "Bob", (28, 7))
    season.paper("Bob", "Cy", (28, 14))
    season.start("Ann", "Cy", at="den")
    game = club.end("Cy", at="den")
    season.finish()
    season.paper("Cy", "Ann", stage=1)
    with pytest.raises(Refused, match=r"would void later games of the tournament \(Final: Ann v Cy"):
        club.send("owner", "correction", "den", score=club.score_for(game, "Cy", 21, 20))
    club.send("owner", "correction", "den", score=club.score_for(game, "Cy", 27, 14))
    assert season.champion == "Cy"


def test_final_standings_are_reopened_only_before_a_play_off_game(played_out):
    club = played_out.club
    played_out.finish()
    final = played_out.paper("Bob", "Ann", stage=1)
    with pytest.raises(Refused, match="play-offs have begun"):
        played_out.do(club.venue.tournaments.reopen_league)
    strike_out(club, final)
    strike_out(club, 1)
    with pytest.raises(Refused, match="standings are final"):
        played_out.paper("Bob", "Ann")
    played_out.do(club.venue.tournaments.reopen_league)
    played_out.paper("Bob", "Ann")
    assert played_out.table.startswith("Bob3-0")


# Guests


def test_a_friendly_against_a_guest_moves_no_rating_even_once_they_join(club):
    club.sit("Ann")
    club.seating.sit("main", club.player("Ann"), guest="Nobody")
    game = club.play("Ann")
    club.seating.join("Nobody", "")
    club.correct(game, "Ann", points=35)
    assert (club.records, club.venue.records.game(game)["with_guest"]) == ({}, True)
    club.play("Ann")
    assert club.records == {"Ann": (1, 0), "Nobody": (0, 1)}
