"""Four seats: who may take them, whose game it is, and what each phone may do."""

import pytest

from parlour.games.game import Refused
from parlour.referee.session import IDLE_S
from parlour.seating import doubles, renaming
from parlour.seating.errors import NotAllowed
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S
from parlour.seating.solo import SoloControls
from tests.support.club import Club
from tests.support.nights import dump
from tests.support.plays import piece

HOME, AWAY = ["Ann", "Bob"], ["Cy", "Di"]


def teams(club):
    return [team["name"] for team in club.state()["teams"].values()]


def shoot(club):
    club.send("console", "calls", offense="run", defense="pass")
    club.send("console", "shot", puck=piece("middle"))


def call(club, name, call, side=None):
    club.tap(name, "call", call=call, side=side)


# Sitting down


def test_nobody_is_given_a_partner_unasked(club):
    club.sit("Ann", "Cy")
    with pytest.raises(Refused, match="Both seats are taken"):
        club.sit("Bob")
    with pytest.raises(NotAllowed):
        doubles.set_table(club.seating, "main", club.player("Bob"), doubles=True)
    doubles.set_table(club.seating, "main", club.player("Cy"), doubles=True)
    club.sit("Bob", "Di")
    assert club.sides() == [HOME, AWAY]
    with pytest.raises(Refused, match="All four seats are taken"):
        club.sit("Ed")
    with pytest.raises(Refused, match="partners have to leave"):
        doubles.set_table(club.seating, "main", club.player("Cy"), doubles=False)


def test_a_game_in_play_keeps_its_form(club):
    club.sit("Ann", "Cy")
    club.start()
    with pytest.raises(Refused, match="Finish or stop"):
        doubles.set_table(club.seating, "main", club.player("Ann"), doubles=True)


def test_changing_partners_goes_through_every_pairing(club):
    club.sit_doubles(HOME, AWAY)
    partners = []
    for _ in range(3):
        doubles.change_partners(club.seating, "main", club.player("Di"))
        partners.append(club.sides()[0][1])
    assert (partners, club.sides()) == (["Cy", "Di", "Bob"], [HOME, AWAY])


def test_a_guest_cannot_be_planted_on_a_side_that_has_a_phone(club):
    club.sit_doubles(["Ann"], ["Cy"])
    with pytest.raises(Refused, match="phone of its own"):
        club.seating.sit("main", club.player("Ann"), "away", "Mole")
    club.seating.sit("main", club.player("Cy"), guest="Di")
    with pytest.raises(Refused, match="Di has a seat already"):
        club.seating.sit("main", club.player("Ann"), guest="Di")


def test_a_guest_who_joins_takes_their_side_off_the_opponents_phone(club):
    club.sit_doubles(HOME, [], guests=["Bob"])
    for name in AWAY:
        club.seating.sit("main", club.player("Ann"), guest=name)
    club.start()
    assert club.seating.sides_of("main", club.player("Ann")) == ("home", "away")
    club.seating.sit("main", club.seating.join("Di", "")[0])
    assert [club.seating.sides_of("main", club.player(name)) for name in ("Ann", "Di")] == [("home",), ("away",)]
    assert club.sides() == [HOME, AWAY]
    assert not club.tap("Ann", "shelve")


def test_a_guest_is_not_left_on_the_phone_of_someone_who_has_wandered_off(club):
    club.sit_doubles(["Ann"], ["Ed"])
    club.wait(KEPT_BETWEEN_GAMES_S)
    club.seating.sit("main", club.player("Ann"), "away", "Cy")
    assert (club.sides(), club.seating.sides_of("main", club.player("Ann"))) == ([["Ann"], ["Cy"]], ("home", "away"))


def test_the_computer_gives_up_its_seat_when_the_table_is_set_for_doubles(club):
    SoloControls(club.seating).play_computer("main", club.player("Ann"), "beginner", {})
    club.end("Ann")
    doubles.set_table(club.seating, "main", club.player("Ann"), doubles=True)
    club.sit("Bob", "Cy", "Di")
    assert club.seated() == {*HOME, *AWAY}


def test_only_their_own_phone_frees_a_guests_seat(club):
    club.sit_doubles(HOME, AWAY, guests=["Bob"])
    for name, guest in (("Cy", "Bob"), ("Cy", "Di")):
        with pytest.raises(NotAllowed):
            doubles.unseat_guest(club.seating, "main", club.player(name), club.player(guest))
    doubles.unseat_guest(club.seating, "main", club.player("Ann"), club.player("Bob"))
    assert club.sides() == [["Ann"], AWAY]


def test_the_computer_does_not_play_doubles(club):
    club.sit_doubles(HOME, [])
    with pytest.raises(Refused, match="does not play doubles"):
        SoloControls(club.seating).play_computer("main", club.player("Ann"), "beginner", {})
    with pytest.raises(Refused, match="at a real table"):
        club.send("console", "new_game", "virtual-1", doubles=True)


# Which games are doubles


def test_the_board_alone_starts_doubles_only_when_it_asks(club):
    club.send("console", "new_game", level="pro")
    club.send("board", "new_game", doubles=True)
    assert (club.state()["settings"]["level"], club.state()["shooter"]) == ("pro", 0)
    club.start()
    assert "shooter" not in club.state()


def test_those_who_sit_during_a_nameless_game_fill_its_four_places(club):
    game = club.send("board", "new_game", doubles=True)
    club.sit("Ann", "Cy", "Bob", "Di")
    assert (teams(club), club.players_of(game)) == (["Ann & Bob", "Cy & Di"], {*HOME, *AWAY})


def test_a_rematch_after_the_partners_have_gone_is_singles(four):
    four.end("Ann")
    four.leave("Bob", "Cy")
    four.tap("Ann", "new_game", **four.state()["settings"])
    assert (set(teams(four)), "shooter" in four.state()) == ({"Ann", "Di"}, False)
    with pytest.raises(Refused, match="Both seats are taken"):
        four.sit("Bob")


def test_partners_whose_seats_have_lapsed_are_left_out_until_they_sit_again(club):
    club.sit_doubles(HOME, AWAY)
    club.wait(KEPT_BETWEEN_GAMES_S)
    club.sit("Ann", "Cy")
    game = club.start()
    assert (club.players_of(game), club.state()["shooter"]) == ({"Ann", "Cy"}, 0)
    club.sit("Bob")
    assert teams(club) == ["Ann & Bob", "Cy"]


def test_a_table_that_four_have_walked_away_from_is_for_singles_again(club):
    club.sit_doubles(HOME, AWAY)
    club.wait(KEPT_BETWEEN_GAMES_S)
    club.sit("Ed", "Flo")
    club.start()
    assert (teams(club), "shooter" in club.state()) == (["Ed", "Flo"], False)


# A game belongs to those who played it


def test_a_partner_who_leaves_keeps_the_game_and_their_turn(four):
    four.leave("Ann")
    with pytest.raises(Refused, match="kept for Ann"):
        four.sit("Ed")
    call(four, "Bob", "run")
    call(four, "Di", "run")
    assert four.state()["phase"] == "shot"
    four.sit("Ann")
    assert (four.state()["teams"]["home"]["players"], four.players_of(1)) == (HOME, {*HOME, *AWAY})


def test_a_game_that_all_four_have_left_is_shelved_for_the_next_to_sit(four):
    four.leave(*HOME, *AWAY)
    four.sit("Ed")
    assert (four.state()["phase"], four.seating.places("main")) == ("idle", 1)


def test_a_shelved_game_comes_back_with_its_pairs_and_its_turn(four):
    shoot(four)
    four.wait(IDLE_S)
    four.sit_doubles(["Di", "Bob"], ["Ann"])
    with pytest.raises(Refused, match="once they are all seated"):
        four.tap("Ann", "resume")
    four.sit("Cy")
    four.tap("Ann", "resume")
    assert (four.sides(), four.state()["shooter"]) == ([HOME, AWAY], 1)


def test_no_game_comes_back_under_a_partner_who_was_not_in_it(club):
    club.sit("Ann", "Cy")
    singles = club.start()
    club.send("owner", "shelve")
    club.sit_doubles(HOME, [])
    with pytest.raises(Refused, match="not in that game"):
        club.send("owner", "resume", game_id=singles)
    club.sit("Di")
    club.play("Ann")
    club.leave("Di")
    club.sit("Ed")
    with pytest.raises(Refused, match="not in that game"):
        club.send("board", "undo")


def test_seats_and_turn_outlast_a_restart(tmp_path):
    with Club(tmp_path, journal=tmp_path / "journal.sqlite") as club:
        club.sit_doubles(HOME, AWAY, guests=["Di"])
        club.start()
        shoot(club)
        before = club.seating.seats_view("main"), club.state()
    with Club(tmp_path, journal=tmp_path / "journal.sqlite") as club:
        assert (club.seating.seats_view("main"), club.state()) == before


def test_a_partners_name_is_changed_and_forgotten_everywhere(tmp_path):
    with Club(tmp_path, journal=tmp_path / "journal.sqlite") as club:
        club.send("board", "new_game", doubles=True)
        club.sit("Ann", "Cy", "Rudeword", "Di")
        club.end("Ann")
        club.start()
        renaming.rename(club.seating, club.player("Ann"), "Anna")
        club.venue.remove_player(club.player("Rudeword"))
        assert teams(club) == ["Anna & Former player", "Cy & Di"]
        assert club.venue.records.game(1)["teams"]["home"]["name"] == "Anna & Former player"
    assert "Rudeword" not in str(dump(tmp_path / "journal.sqlite"))


# Calls and consent


def test_either_opponent_can_agree_and_a_partner_cannot(four):
    shoot(four)
    assert not four.tap("Ann", "undo")
    assert not four.tap("Bob", "undo")
    request = four.services.controls.requests.at("main")
    with pytest.raises(Refused, match="other player to agree"):
        four.services.controls.answer_request("main", four.player("Ann"), request.id, True)
    four.services.controls.answer_request("main", four.player("Di"), request.id, True)
    assert four.state()["shooter"] == 0


def test_a_call_goes_with_the_phone_that_made_it(four):
    call(four, "Bob", "run")
    four.leave("Ann")
    assert four.services.controls.calls.of("main", "home") == "run"
    four.sit("Ann")
    four.leave("Bob")
    assert four.services.controls.calls.of("main", "home") is None
