"""What happens just after the release or just beyond the bridge, where the camera has few clear sights of the puck."""

import pytest

from parlour.vision.motion.reports import Hidden
from tests.support.painter import painted_calibration
from tests.support.slides import Play
from tests.vision.motion.test_shots import calls, is_at, reason, shot


@pytest.fixture(scope="module")
def calibration(reference):
    return painted_calibration(reference)


@pytest.mark.parametrize(
    ("friction", "start", "aim", "at"),
    [
        pytest.param(989, 627 + 102j, 1695 - 343j, 1.256, id="under the hand's follow-through"),
        pytest.param(1085, 659 + 461j, 2055 + 1080j, 1.226, id="as it goes under the bridge"),
        pytest.param(924, 229 + 422j, 2640 + 1063j, 1.165, id="so soon that it might be the push"),
        pytest.param(858, 482 + 56j, 1297 + 18j, 1.141, id="glancing, under the bridge"),
        pytest.param(1105, 263 + 40j, 1135 - 31j, 1.007, id="glancing, out of the hand"),
    ],
)
def test_an_early_bank_is_called(reference, calibration, friction, start, aim, at):
    play = Play(reference, friction)
    puck = play.slide("run", start, aim, at)
    assert "side_wall" in shot(play, calibration, 4.2).flags & puck.happened


@pytest.mark.parametrize(
    ("friction", "start", "aim", "at", "leftover"),
    [
        pytest.param(1448, 639 + 288j, 2014 + 74j, 1.153, ("pass", 1346 + 176j), id="squarely"),
        pytest.param(1358, 663 + 221j, 1958 + 362j, 1.137, ("run", 1302 + 288j), id="squarely, and of its colour"),
        pytest.param(819, 354 + 254j, 1960 + 81j, 1.185, ("run", 1484 + 118j), id="and slides on after the call"),
        pytest.param(1241, 217 + 209j, 1534 + 263j, 1.295, ("run", 477 + 227j), id="squarely, at the release"),
        pytest.param(1020, 194 + 394j, 1491 + 418j, 1.063, ("run", 502 + 363j), id="aside, at the release"),
        pytest.param(880, 396 + 400j, 1775 + 335j, 1.285, ("run", 771 + 360j), id="and comes out after the call"),
    ],
)
def test_a_leftover_that_is_struck_is_never_ruled_as_the_shot(
    reference, calibration, friction, start, aim, at, leftover
):
    play = Play(reference, friction)
    play.slide("run", start, aim, at)
    play.put(*leftover)
    assert "left on the table" in reason(play, calibration, 3.6)


def test_a_puck_that_is_met_as_it_comes_out(reference, calibration):
    play = Play(reference, 897)
    play.slide("run", 716 + 293j, 1574 + 539j, 1.093)
    play.slide("blitz", 2164 + 210j, 510 + 735j, 1.219)
    assert "collision" in shot(play, calibration, 3.8).flags


@pytest.mark.parametrize(
    ("friction", "run", "blitz"),
    [
        pytest.param(990, (647 + 209j, 1981 + 222j, 1.229), (1984 + 372j, 545 + 36j, 1.343), id="as it comes out"),
        pytest.param(845, (696 + 233j, 2264 + 465j, 1.064), (2172 + 318j, 251j, 0.726), id="under the bridge"),
    ],
)
def test_a_blitz_that_an_unseen_shot_sends_back_is_proposed_as_a_collision(
    reference, calibration, friction, run, blitz
):
    play = Play(reference, friction)
    play.slide("run", *run)
    play.slide("blitz", *blitz)
    [unsure] = calls(play, calibration, 3.6)
    assert "blitz puck struck" in unsure.reason
    assert unsure.proposal.flags == {"collision"}


def test_pucks_that_cross_on_the_way_back_to_their_players_are_no_collision(reference, calibration):
    play = Play(reference, 900)
    play.slide("run", 2000 + 150j, 400 + 150j)
    play.slide("blitz", 300 + 450j, 1900 + 450j, 0.45)
    assert calls(play, calibration, 3) == []


def test_a_puck_that_hugs_the_wall_and_stops_under_the_bridge_is_called(reference, calibration):
    play = Play(reference, 965)
    play.slide("run", 382 + 47j, 1130 - 8j, 1.078)
    seen = shot(play, calibration, 3.2)
    assert (seen.puck, seen.flags) == (Hidden("run"), {"side_wall"})


@pytest.mark.parametrize(
    ("friction", "start", "aim", "at"),
    [
        pytest.param(983, 325 + 32j, 1072 - 29j, 1.102, id="pushed into it"),
        pytest.param(778, 302 + 27j, 1416 + 2j, 1.015, id="set down beside it"),
    ],
)
def test_a_wall_that_is_brushed_at_the_release_is_a_doubt(reference, calibration, friction, start, aim, at):
    play = Play(reference, friction)
    puck = play.slide("run", start, aim, at)
    assert shot(play, calibration, 3.2).doubt == puck.happened == {"side_wall"}


def test_pucks_of_one_colour_that_pass_at_the_bridge_are_not_mixed_up(reference):
    table = reference.model_copy(update={"pieces": {"run": reference.pieces["run"], "pass": reference.pieces["pass"]}})
    play = Play(table, 1000)
    puck = play.slide("run", 300 + 400j, 2000 + 360j)
    play.slide("run", 2150 + 400j, 200 + 230j, 0.41)
    seen = shot(play, painted_calibration(table), 2.8)
    assert not seen.flags
    assert is_at(seen.puck, puck)
