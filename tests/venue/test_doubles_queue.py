"""Pairs in the queue, and the queue at a doubles table."""

import pytest

from parlour.games.game import Refused
from parlour.seating import doubles

HOME, AWAY = ["Ann", "Bob"], ["Cy", "Di"]


def ask(club, name, partner):
    club.venue.join_queue(club.player(name), partner)


def pair_up(club, first, second):
    club.player(second)
    ask(club, first, second)
    ask(club, second, first)


def waiting(club):
    places = club.venue.view()["queue"]
    return [" & ".join(each["name"] for each in (place, place.get("partner")) if each) for place in places]


def finish(club, winner):
    club.end(winner)
    club.wait()


def test_both_losers_give_way_to_the_next_two(four):
    four.queue("Ed", "Flo", "Gus")
    finish(four, "Ann")
    assert (four.sides(), waiting(four)) == ([HOME, ["Ed", "Flo"]], ["Gus"])


def test_a_loser_cannot_stay_on_by_changing_partners_or_because_the_other_left(four):
    four.queue("Ed", "Flo")
    four.end("Ann")
    doubles.change_partners(four.seating, "main", four.player("Cy"))
    four.leave("Di")
    four.wait()
    assert four.seated() == {*HOME, "Ed", "Flo"}


def test_a_pair_has_one_place_and_makes_a_singles_table_doubles(club):
    club.sit("Ann", "Cy")
    club.start()
    club.queue("Ed", "Gus", "Hal")
    pair_up(club, "Flo", "Ed")
    assert waiting(club) == ["Ed & Flo", "Gus", "Hal"]
    club.restart()
    finish(club, "Ann")
    assert (club.sides(), waiting(club)) == ([["Ann", "Gus"], ["Ed", "Flo"]], ["Hal"])


def test_a_pair_is_never_split_and_keeps_its_place(four):
    four.queue("Gus")
    pair_up(four, "Ed", "Flo")
    four.queue("Hal")
    finish(four, "Ann")
    assert (four.sides(), waiting(four)) == ([HOME, ["Gus", "Hal"]], ["Ed & Flo"])
    four.play("Gus")
    assert four.sides() == [["Ed", "Flo"], ["Gus", "Hal"]]


def test_nobody_with_a_phone_is_seated_without_agreeing(four):
    four.player("Flo")
    ask(four, "Ed", "Flo")
    assert four.venue.view()["queue"][0]["invited"]["name"] == "Flo"
    finish(four, "Ann")
    assert four.sides() == [HOME, ["Ed"]]


def test_a_guest_comes_on_their_partners_phone_but_never_from_another_seat(two_tables):
    club = two_tables
    club.sit_doubles(HOME, AWAY, at="den", guests=["Di"])
    club.start("den")
    ask(club, "Ed", "Flo")
    ask(club, "Gus", "Di")
    assert club.sides() == [["Ed", "Flo"], ["Gus"]]
    club.leave("Ed")
    assert club.seated() == {"Gus"}


def test_whoever_is_left_by_their_partner_waits_alone(four):
    pair_up(four, "Ed", "Flo")
    four.venue.leave_queue(four.player("Ed"))
    assert four.venue.view()["queue"] == [four.player("Flo").view()]
    with pytest.raises(Refused, match="your own name"):
        ask(four, "Gus", "gus")
    assert waiting(four) == ["Flo"]


def test_partners_who_are_drawn_against_each_other_are_put_on_opposite_sides(club):
    club.sit_doubles(HOME, [])
    club.draw(*HOME)
    assert club.sides() == [["Ann"], ["Bob"]]
    with pytest.raises(Refused, match="for a fixture"):
        doubles.set_table(club.seating, "main", club.player("Ann"), doubles=True)
    club.send("board", "new_game", doubles=True)
    assert "shooter" not in club.state()
