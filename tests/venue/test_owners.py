"""A result belongs to those who played it, whatever becomes of the seats."""

import pytest

from parlour.games.game import Refused
from parlour.referee.session import IDLE_S
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S
from parlour.store.errors import JournalError
from tests.support.store import refuse_writes


@pytest.fixture
def handed_on(club):
    """Ann has beaten Bob 28-14 in game 1, which is still on the table, and Cy has been given Bob's seat."""
    club.sit("Ann", "Bob")
    club.start()
    club.queue("Cy")
    club.end("Ann")
    club.wait()
    assert club.seated() == {"Ann", "Cy"}
    return club


def test_a_game_has_its_players_and_their_names_from_its_first_update(club):
    club.sit("Ann", "Bob")
    seen = []
    club.referee.listen(lambda update: seen.append((update.state["teams"]["home"]["name"], club.players_of(1))))
    club.start()
    assert seen == [("Ann", {"Ann", "Bob"})]


def test_a_mistyped_score_is_refused_and_does_not_reopen_the_game_under_the_next_player(handed_on):
    with pytest.raises(Refused, match="would not be over"):
        handed_on.correct(1, "Ann", points=18)
    assert (handed_on.state()["phase"], handed_on.records) == ("over", {"Ann": (1, 0), "Bob": (0, 1)})


def test_a_corrected_result_stays_with_its_players(handed_on):
    handed_on.correct(1, "Bob")
    assert (handed_on.records, handed_on.seated()) == ({"Bob": (1, 0), "Ann": (0, 1)}, {"Ann", "Cy"})


@pytest.mark.parametrize(
    ("source", "type", "fields"),
    [("board", "undo", {}), ("owner", "undo", {}), ("console", "correction", {"score": {"home": 18}})],
)
def test_nothing_else_reopens_it_under_the_next_player_either(handed_on, source, type, fields):
    with pytest.raises(Refused, match="Someone who was not in that game"):
        handed_on.send(source, type, **fields)
    assert handed_on.records == {"Ann": (1, 0), "Bob": (0, 1)}


def test_a_game_that_is_corrected_on_its_table_the_next_day_keeps_its_date(club):
    club.sit("Ann", "Bob")
    game = club.play("Ann")
    played_at = club.venue.records.game(game)["played_at"]
    club.wait(24 * 3600)
    club.correct(game, "Bob")
    assert club.venue.records.game(game)["played_at"] == played_at


def test_a_game_is_reopened_for_its_own_players(club):
    club.sit("Ann", "Bob")
    club.play("Ann")
    club.send("board", "undo")
    club.end("Bob")
    assert club.records == {"Bob": (1, 0), "Ann": (0, 1)}


def test_once_its_players_have_gone_only_the_owner_reopens_it(club):
    club.sit("Ann", "Bob")
    club.play("Ann")
    club.wait(KEPT_BETWEEN_GAMES_S)
    with pytest.raises(Refused, match="only the owner"):
        club.send("board", "undo")
    club.send("owner", "undo")
    assert (club.state()["phase"], club.seated()) == ("calls", {"Ann", "Bob"})


def test_a_game_that_ended_with_nobody_seated_never_gains_players(club):
    game = club.play("home")
    club.send("owner", "undo")
    club.sit("Cy", "Di")
    club.end("home")
    assert (club.players_of(game), club.records) == (set(), {})


def test_a_seat_that_is_left_in_mid_game_is_kept_for_its_player(club):
    club.sit("Ann", "Bob")
    club.start()
    club.leave("Bob")
    with pytest.raises(Refused, match="kept for Bob"):
        club.sit("Cy")
    club.sit("Bob")
    club.end("Ann")
    assert club.records == {"Ann": (1, 0), "Bob": (0, 1)}


def test_a_game_that_both_have_left_is_shelved_for_the_next_to_sit_down(club):
    club.sit("Ann", "Bob")
    game = club.start()
    club.leave("Ann", "Bob")
    club.sit("Cy", "Di")
    assert [each["game_id"] for each in club.state()["shelved"]] == [game]
    with pytest.raises(Refused, match="Someone who was not in that game"):
        club.send("console", "resume")
    club.play("Cy")
    assert club.records == {"Cy": (1, 0), "Di": (0, 1)}


def test_those_who_went_home_without_leaving_their_seats_are_not_rated_for_the_next_game(club):
    club.sit("Ann", "Bob")
    club.play("Ann")
    club.wait(KEPT_BETWEEN_GAMES_S - 30)
    club.sit("Ann")
    club.wait(30)
    game = club.play("home")
    assert (club.players_of(game), club.records) == ({"Ann"}, {"Ann": (1, 0), "Bob": (0, 1)})


def test_whoever_starts_a_game_on_their_phone_is_there(club):
    club.sit("Ann", "Bob")
    club.wait(KEPT_BETWEEN_GAMES_S)
    club.tap("Bob", "new_game")
    assert club.players_of(1) == {"Bob"}
    club.sit("Ann")
    assert club.players_of(1) == {"Ann", "Bob"}


def test_a_refused_start_takes_nobody_s_seat_and_flips_no_coin(club):
    club.sit("Ann", "Bob")
    club.wait(KEPT_BETWEEN_GAMES_S)
    seats = club.seating.seats.at("main")
    for _ in range(10):
        with pytest.raises(Refused, match="level"):
            club.seating.start_game("main", {"level": "hard"})
        assert club.seating.seats.at("main") == seats


def test_a_seat_that_could_not_be_saved_is_not_taken(club):
    club.player("Ann")
    refuse_writes(club.store)
    with pytest.raises(JournalError):
        club.sit("Ann")
    assert not club.seating.seats.is_taken("main")


def test_seats_that_lapse_beside_a_finished_game_go_to_the_queue(club):
    club.sit("Ann", "Bob")
    club.play("Ann")
    club.queue("Cy", "Di", "Ed")
    club.wait(1)
    assert club.seated() == {"Ann", "Cy"}
    club.wait(KEPT_BETWEEN_GAMES_S)
    assert club.seated() == {"Di", "Ed"}


def test_the_queue_is_never_sent_to_a_mistyped_table(club):
    club.sit("Ann", "Bob")
    club.start()
    with pytest.raises(Refused):
        club.send("console", "undo", at="mian")
    club.send("console", "dials", at="mian", home=0, away=0)
    club.queue("Cy", "Di")
    assert club.seated("mian") == set()


def test_the_queue_is_sent_to_a_table_once_its_board_is_online(club):
    club.sit("Ann", "Bob")
    club.start()
    club.queue("Cy", "Di")
    club.referee.report("patio", "board", {"online": True})
    club.catch_up()
    assert club.seated("patio") == {"Cy", "Di"}


def test_a_challenge_that_nobody_answers_does_not_keep_the_table_for_good(club):
    club.sit("Ann", "Bob")
    club.start()
    club.queue("Cy")
    club.send("console", "correction", score={"away": 14})
    club.send("console", "calls", offense="run", defense="pass")
    club.send("console", "shot", puck={"x": 2215, "y": 340})
    club.tap("Ann", "challenge")
    club.wait(KEPT_BETWEEN_GAMES_S - 1)
    assert "Cy" not in club.seated()
    club.wait(1)
    assert "Cy" in club.seated()


def test_a_shelved_game_comes_back_with_its_own_players_on_their_own_sides(club):
    club.sit("Ann", "Bob")
    game = club.start()
    club.wait(IDLE_S)
    club.sit("Bob", "Ann")
    club.send("console", "resume")
    assert {side: seat.occupant for side, seat in club.seating.seats.at("main").items()} == club.store.lineups.of(game)
