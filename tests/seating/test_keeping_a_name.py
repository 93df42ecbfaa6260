"""A name's record stays with its player. A browser is known here by the hash of its token."""

import pytest

from parlour.errors import InputError
from parlour.games.game import Refused
from parlour.seating import moving, renaming
from parlour.seating.barred_names import BARRED_S
from parlour.seating.errors import Needs, NotFound, TooOften
from parlour.seating.pins import FIRST_WAIT_S, FREE_GUESSES
from parlour.seating.players import HANDOVER_S
from parlour.seating.tokens import hash_of
from tests.support.club import Club
from tests.support.store import dump

STRANGER = hash_of("")
PIN = "270419"


@pytest.fixture
def club(tmp_path):
    """Ann has beaten Bob, on the browser `anns_phone`."""
    with Club(tmp_path) as club:
        club.anns_phone = join(club, "Ann")
        club.sit("Ann", "Bob")
        club.play("Ann")
        yield club


def join(club, name, browser=STRANGER):
    return hash_of(club.seating.join(name, browser)[1])


def holder(club, browser):
    return (player := club.seating.players.with_token(browser)) and player.name


def test_a_name_that_was_signed_out_is_kept_for_its_own_browser(club):
    club.seating.sign_out(ann := club.player("Ann"))
    with pytest.raises(Refused, match="taken"):
        join(club, "ann")
    with pytest.raises(Refused, match="taken"):
        club.seating.sit("main", club.player("Bob"), guest="Ann")
    lent_to_cy = join(club, "Cy", club.anns_phone)
    club.restart()
    assert club.seating.join("Ann", lent_to_cy)[0] == ann


def test_a_name_with_nothing_to_it_is_free_again_and_a_guest_may_take_up_their_own(club):
    club.seating.sign_out(club.player("Cy"))
    assert holder(club, join(club, "Cy")) == "Cy"
    club.leave("Bob")
    club.seating.sit("main", club.player("Ann"), guest="Di")
    club.play("Di")
    assert holder(club, join(club, "Di")) == "Di"


@pytest.mark.parametrize("late_s", [HANDOVER_S, -3600])
def test_a_released_name_is_open_only_briefly_and_never_again_to_the_lost_phone(club, late_s):
    club.seating.players.release(club.player("Ann"))
    club.time += late_s
    for browser in (STRANGER, club.anns_phone):
        with pytest.raises(Refused, match="taken"):
            join(club, "Ann", browser)


def test_a_name_with_a_pin_always_needs_it(club):
    players, ann = club.seating.players, club.player("Ann")
    players.pins.choose(ann, PIN)
    for leave in (club.seating.sign_out, players.release):
        leave(ann)
        with pytest.raises(Needs, match="PIN"):
            join(club, "Ann", club.anns_phone)
    assert players.pins.is_right(ann, "٢٧٠ ٤١٩")
    assert PIN not in f"{dump(club.store)}"


@pytest.mark.parametrize("pin", ["", "123", "135792468", "12a4", "²⁴⁶⁸", "0000", "1234", "987654"])
def test_a_pin_that_is_no_use_is_refused(club, pin):
    with pytest.raises(InputError, match="PIN"):
        club.seating.players.pins.choose(club.player("Ann"), pin)


@pytest.mark.slow
def test_the_wait_after_wrong_pins_doubles_outlasts_a_restart_and_spares_a_link(club):
    ann = club.player("Ann")
    club.seating.players.pins.choose(ann, PIN)
    assert not any(club.seating.players.pins.is_right(ann, "1111") for _ in range(FREE_GUESSES))
    for wait_s in (FIRST_WAIT_S, 2 * FIRST_WAIT_S):
        club.restart()
        with pytest.raises(TooOften) as refusal:
            club.seating.players.pins.is_right(ann, PIN)
        assert refusal.value.wait_s == wait_s
        club.time += wait_s
        assert not club.seating.players.pins.is_right(ann, "1111")
    assert moving.with_link(club.seating, club.seating.players.new_link(ann), STRANGER)[0] == ann
    club.time += 4 * FIRST_WAIT_S
    assert [club.seating.players.pins.is_right(ann, pin) for pin in (PIN, "1111", PIN)] == [True, False, True]


def test_a_link_moves_the_name_and_its_seat_once(club):
    link = club.seating.players.new_link(ann := club.player("Ann"))
    assert link not in f"{dump(club.store)}"
    _, token = moving.with_link(club.seating, link, STRANGER)
    assert (holder(club, hash_of(token)), holder(club, club.anns_phone)) == ("Ann", None)
    assert club.seating.sides_of("main", ann)
    with pytest.raises(NotFound, match="has been used"):
        moving.with_link(club.seating, link, STRANGER)


def test_a_link_that_is_opened_on_the_old_phone_costs_no_seat(club):
    moving.with_link(club.seating, club.seating.players.new_link(club.player("Ann")), club.anns_phone)
    assert club.seated() == {"Ann", "Bob"}


@pytest.mark.parametrize("what", ["time", "a newer link", "a release", "a removal"])
def test_a_link_is_ended_by(club, what):
    players, ann = club.seating.players, club.player("Ann")
    link = players.new_link(ann)
    ends = {"a newer link": players.new_link, "a release": players.release, "a removal": club.venue.remove_player}
    ends.get(what, lambda _: club.wait(HANDOVER_S))(ann)
    with pytest.raises(NotFound):
        players.with_link(link)


@pytest.mark.parametrize("how", ["removed", "renamed"])
def test_a_rude_name_cannot_come_straight_back(club, how):
    rude = club.player("Rude Word")
    club.venue.remove_player(rude) if how == "removed" else renaming.rename(club.seating, rude, "Cy")
    club.restart()
    for name in ("Rude Word", "RUDEWORD", "rude.word!"):
        with pytest.raises(Refused, match="cannot be used"):
            join(club, name)
    club.leave("Bob")
    with pytest.raises(Refused, match="cannot be used"):
        club.seating.sit("main", club.player("Ann"), guest="Rude Word")
    assert "rude" not in f"{dump(club.store)}".lower()
    club.time += BARRED_S
    assert club.player("Rude Word").id != rude.id


def test_the_owner_can_rename_with_no_bar_or_lift_one(club):
    renaming.rename(club.seating, club.player("Ann"), "Ann B", bar=False)
    club.venue.remove_player(club.player("Bob"))
    club.seating.players.barred.lift("bob")
    assert [holder(club, join(club, name)) for name in ("Ann", "Bob")] == ["Ann", "Bob"]
    with pytest.raises(NotFound, match="not barred"):
        club.seating.players.barred.lift("Bob")
