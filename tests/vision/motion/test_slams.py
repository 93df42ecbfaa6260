"""Pucks that are sent far too hard, and come back down the table."""

import pytest

from tests.support.painter import painted_calibration
from tests.support.slides import Play
from tests.vision.motion.test_shots import is_at, reason, shot


@pytest.fixture(scope="module")
def calibration(reference):
    return painted_calibration(reference)


@pytest.mark.parametrize(
    ("friction", "start", "aim", "at"),
    [
        pytest.param(1241, 246 + 168j, 7494 + 606j, 1.252, id="far down the table by the first look"),
        pytest.param(1217, 258 + 157j, 12530 + 545j, 1.271, id="crisp at five metres a second"),
        pytest.param(1093, 378 + 386j, 6511 + 457j, 1.04, id="slowly back through the bridge"),
        pytest.param(1113, 385 + 120j, 8051 + 265j, 1.188, id="back through it as quickly as a blitz"),
    ],
)
def test_a_slammed_puck_is_followed_to_its_rest(reference, calibration, friction, start, aim, at):
    play = Play(reference, friction)
    puck = play.slide("pass", start, aim, at)
    seen = shot(play, calibration, 4.6)
    assert (seen.flags, seen.blitz) == ({"back_wall"}, None)
    assert is_at(seen.puck, puck)


def test_one_that_is_too_quick_to_have_stopped_under_the_bridge_is_asked_about(reference, calibration):
    play = Play(reference, 968)
    play.slide("pass", 416 + 216j, 2971 + 1671j, 1.163, jumps=True)
    assert "out of sight" in reason(play, calibration, 3)


def test_a_quick_puck_is_picked_up_where_it_was_awaited(reference, calibration):
    play = Play(reference, 900)
    puck = play.slide("run", 250 + 340j, 3800 + 250j, 1.05)
    assert is_at(shot(play, calibration, 4).puck, puck)
