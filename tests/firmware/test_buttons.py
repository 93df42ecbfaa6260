"""Presses, holds, bounce and faults."""

import random

import pytest

from tests.support.desk import DeskBoard

TAPS = {
    "punt": {"type": "kick", "kind": "punt"},
    "field_goal": {"type": "kick", "kind": "field_goal"},
    "undo": {"type": "undo"},
    "challenge_offense": {"type": "challenge", "end": "offense"},
    "challenge_defense": {"type": "challenge", "end": "defense"},
}
TICKS_PERIOD = 1 << 30


def toggle(board, name, *spans_ms):
    """Closed for the first span, open for the second, and so on."""
    for index, ms in enumerate(spans_ms):
        board.set_button(name, index % 2 == 0)
        board.wait(ms)


def test_each_button_sends_its_event(board):
    for name in TAPS:
        board.press(name)
    assert board.events() == list(TAPS.values())


@pytest.mark.parametrize("name", ["undo", "hike"])
def test_a_press_that_bounces_at_both_ends_counts_once(board, name):
    chance = random.Random(1)

    def bounces():
        return [chance.choice([4, 8, 16]) for _ in range(2 * chance.randint(1, 4))]

    for _ in range(15):
        board.choose("offense", "run")
        board.choose("defense", "run")
        toggle(board, name, *bounces(), 60, *bounces(), 120)
    assert len(board.events()) == 15
    assert board.pulses_ms("buzzer") == []
    assert board.faults() == []


def test_a_spike_is_not_a_press(board):
    toggle(board, "undo", 0, 200, 4, 200)
    assert board.events() == []


def test_hike_leaves_within_16_ms_of_the_contact_closing(board):
    board.flip("offense", "run")
    board.flip("defense", "run")
    toggle(board, "hike", 16)
    assert [event["age_ms"] for event in board.sendings()] == [8]


def test_new_game_needs_a_hold_and_chirps_when_it_is_long_enough(board):
    board.press("new_game", 1800)
    assert (board.events(), board.pulses_ms("buzzer")) == ([], [])
    toggle(board, "new_game", 2200)
    assert board.pulses_ms("buzzer") == [40]
    toggle(board, "new_game", 0, 100)
    assert board.events() == [{"type": "new_game"}]


def test_hike_during_a_hold_of_new_game_asks_for_doubles_that_once(board):
    toggle(board, "new_game", 2200)
    board.press("hike")
    toggle(board, "new_game", 0, 100)
    board.hold("new_game")
    assert board.events() == [{"type": "new_game", "doubles": True}, {"type": "new_game"}]


def test_hike_still_works_while_new_game_is_stuck(board):
    toggle(board, "new_game", 10_200)
    board.dial(14, 7)
    board.hold("hike")
    assert board.events()[-1] == {"type": "adopt_dials"}


def test_hike_held_with_both_switches_centred_adopts_the_dials(board):
    board.dial(14, 7)
    board.press("hike")
    board.hold("hike")
    assert board.events() == [{"type": "dials", "home": 14, "away": 7}, {"type": "adopt_dials"}]


def test_hike_held_for_a_reveal_does_not_go_on_to_adopt_the_dials(board):
    board.flip("offense", "run")
    board.flip("defense", "run")
    toggle(board, "hike", 100)
    board.flip("offense", "centre")
    board.flip("defense", "centre")
    toggle(board, "hike", 2500, 100)
    assert [event["type"] for event in board.events()] == ["calls"]


def test_dials_that_show_no_number_cannot_be_adopted(board):
    board.set_wheel("home_ones", 12)
    board.hold("hike")
    assert board.events() == []


@pytest.mark.parametrize(("name", "label"), [("new_game", "NEW GAME"), ("punt", "PUNT"), ("hike", "HIKE")])
def test_a_stuck_button_is_a_fault_and_never_a_play(board, name, label):
    toggle(board, name, 10_200)
    assert board.faults() == [f"The {label} button is stuck"]
    toggle(board, name, 0, 300)
    assert (board.faults(), board.events()) == ([], [])


@pytest.mark.parametrize("span_ms", [4, 20, 60])
def test_a_chattering_button_is_a_fault_until_it_has_been_still(board, span_ms):
    toggle(board, "undo", *[span_ms] * (1400 // span_ms // 2 * 2), 0, 200)
    assert board.faults() == ["The UNDO button is chattering"]
    board.press("punt")
    board.wait(2000)
    assert board.faults() == []
    board.press("undo")
    assert board.events() == [TAPS["punt"], TAPS["undo"]]


def test_quick_taps_are_not_chatter(board):
    toggle(board, "undo", *[60, 100] * 12)
    assert (len(board.events()), board.faults()) == (12, [])


def test_a_shorted_switch_is_a_fault_and_not_ready(board):
    board.flip("defense", "both")
    board.wait(100)
    assert board.faults() == ["The defense switch reads Run and Pass at once"]
    board.flip("defense", "run")
    assert board.ready() == (False, False)


def a_little_of_everything(first_tick):
    with DeskBoard(first_tick=first_tick) as board:
        board.wait(2000)
        board.press("undo")
        board.acknowledging = False
        board.hold("new_game")
        board.dial(21, 3)
        board.acknowledging = True
        board.wait(1500)
        assert [event["type"] for event in board.events()] == ["dials", "undo", "new_game", "dials"]
        return board.received, board.edges


@pytest.mark.parametrize("wrap_at_ms", [2008, 3000, 4700], ids=["in a debounce", "in a hold", "in a resend"])
def test_nothing_changes_when_the_ticks_wrap(wrap_at_ms):
    assert a_little_of_everything(TICKS_PERIOD - wrap_at_ms) == a_little_of_everything(0)
