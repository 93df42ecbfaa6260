"""What the tracker calls, on painted frames of scripted plays."""

import math
import random
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

from parlour.errors import InputError
from parlour.virtual.camera.traits import Traits
from parlour.vision.frames import Frame
from parlour.vision.motion.reports import Hidden, Pieces, Shot, Unsure
from parlour.vision.motion.tracker import Tracker
from tests.support.edits import frozen, padded, turned, without
from tests.support.evenings.evening import HD, Evening
from tests.support.painter import WOOD, film, painted_calibration
from tests.support.slides import Play

START = 250 + 300j
DARK_SKIN = (45, 62, 95)


@pytest.fixture(scope="module")
def calibration(reference):
    return painted_calibration(reference)


@pytest.fixture
def play(reference):
    return Play(reference)


def watch(frames, calibration):
    tracker = Tracker(calibration)
    return [report for time, image in frames for report in tracker.feed(time, image)]


def calls(play, calibration, seconds=2.4, edit=lambda frames: frames, **filming):
    reports = watch(edit(film(play.run(seconds), calibration, **filming)), calibration)
    return [report for report in reports if not isinstance(report, Pieces)]


def shot(*arguments, **options):
    [report] = calls(*arguments, **options)
    assert isinstance(report, Shot), report
    return report


def reason(*arguments, **options):
    [report] = calls(*arguments, **options)
    assert isinstance(report, Unsure), report
    return report.reason


def is_at(piece, body):
    return piece.kind == body.kind and abs(complex(piece.x, piece.y) - body.place) < 2


def stops_at(way_mm):
    """When a puck that is pushed at the usual time comes to rest."""
    return 0.4 + math.sqrt(2 * way_mm / 1400 + 0.01)


def test_a_clean_shot_is_followed_from_release_to_rest(play, calibration):
    puck = play.slide("pass", START, 1690 + 480j)
    seen = shot(play, calibration)
    assert is_at(seen.puck, puck)
    assert (seen.blitz, seen.flags, seen.doubt) == (None, set(), set())
    assert 0 <= seen.decided - play.rest_time < 0.2
    assert seen.released == pytest.approx(0.55, abs=0.1)
    assert seen.speed == pytest.approx(1400 * (play.rest_time - seen.released), rel=0.05)
    for seconds, x, y in seen.path:
        assert abs(play.at(seen.released + seconds)[0][0].place - complex(x, y)) < 6
    assert all(earlier[0] < later[0] for earlier, later in pairwise(seen.path))


def test_the_picture_shows_the_puck_where_it_was_ruled(play, calibration):
    play.slide("run", START, 1400 + 480j)
    seen = shot(play, calibration, 2)
    picture = seen.picture()
    rows, columns = np.nonzero(cv2.inRange(picture, (20, 115, 220), (90, 150, 255)))
    scale = 2400 / picture.shape[1]
    assert picture.shape[0] * scale == 600
    assert (
        math.dist(((columns.mean() + 0.5) * scale, 600 - (rows.mean() + 0.5) * scale), (seen.puck.x, seen.puck.y)) < 2
    )


@pytest.mark.parametrize(
    ("aim", "flags", "doubt"),
    [
        pytest.param(2100 + 640j, {"side_wall"}, set(), id="a shallow bank"),
        pytest.param(1900 - 240j, {"side_wall"}, set(), id="a bank under the bridge"),
        pytest.param(2000 + 569j, set(), set(), id="seven millimetres clear"),
        pytest.param(2000 + 576.3j, set(), {"side_wall"}, id="a graze too fine to call"),
        pytest.param(2600 + 300j, {"back_wall"}, set(), id="the back wall"),
        pytest.param(2395 + 300j, {"back_wall"}, set(), id="a last nudge of the back wall"),
        pytest.param(2368 + 300j, set(), set(), id="just short of the back wall"),
    ],
)
def test_walls(play, calibration, aim, flags, doubt):
    puck = play.slide("run", START, aim)
    seen = shot(play, calibration, 2.5)
    assert is_at(seen.puck, puck)
    assert (seen.flags, seen.doubt) == (flags, doubt)


def test_a_gentle_bounce_whose_way_back_is_not_seen(reference, calibration):
    play = Play(reference, friction=350)
    puck = play.slide("run", 600 + 300j, 2386 + 300j)
    seen = shot(play, calibration, 4.1, lambda frames: without(play.rest_time - 0.17, play.rest_time - 0.06)(frames))
    assert "back_wall" in puck.happened & seen.flags


@pytest.mark.parametrize("aim", [3300 + 350j, 2900 + 900j], ids=["over the back wall", "over a side wall"])
def test_a_puck_that_leaves_the_table(play, calibration, aim):
    play.slide("run", START, aim, jumps=True)
    seen = shot(play, calibration, 1.9)
    assert (seen.puck, seen.flags, seen.event()["puck"]) == (None, {"off_table"}, None)


def test_a_puck_that_stops_under_the_bridge(play, calibration):
    play.slide("pass", START, 1120 + 330j)
    seen = shot(play, calibration, 2.2)
    assert seen.puck == Hidden("pass")
    assert seen.decided > play.rest_time


def test_a_puck_that_only_just_clears_the_bridge_is_waited_for(play, calibration):
    puck = play.slide("pass", START, 1285 + 330j)
    assert is_at(shot(play, calibration, 2).puck, puck)


def test_a_slow_slide_on_a_waxed_table(reference, calibration):
    play = Play(reference, friction=350)
    puck = play.slide("run", START, 1400 + 330j)
    assert is_at(shot(play, calibration, 3.3).puck, puck)


@pytest.mark.parametrize(("at", "late"), [(0.95, False), (1.45, True)])
def test_a_blitz_is_late_by_when_its_push_began(play, calibration, at, late):
    puck = play.slide("run", 250 + 450j, 2000 + 470j)  # at the scrimmage line at 1.09 s
    blitz = play.slide("blitz", 2250 + 200j, 300 + 230j, at=at, skin=DARK_SKIN)
    seen = shot(play, calibration, at + 2)
    assert is_at(seen.puck, puck)
    assert is_at(seen.blitz, blitz)
    assert seen.flags == ({"blitz_late"} if late else set())
    assert seen.blitz_path[-1][1:] == (seen.blitz.x, seen.blitz.y)


@pytest.mark.parametrize("at", [0.35, 0.75], ids=["under the bridge", "in the open"])
def test_a_collision(play, calibration, at):
    puck = play.slide("pass", START, 2000 + 300j)
    play.slide("blitz", 2200 + 318j, 250 + 318j, at=at)
    seen = shot(play, calibration, 3)
    assert "blitz" in puck.happened
    assert "collision" in seen.flags - seen.doubt


def test_a_puck_that_has_only_just_stopped_is_struck_by_the_blitz_and_not_taken(play, calibration):
    puck = play.slide("pass", START, 1500 + 300j)
    play.slide("blitz", 2200 + 310j, 1100 + 310j, at=1.25)
    seen = shot(play, calibration, 3.2)
    assert "blitz" in puck.happened
    assert "collision" in seen.flags


def test_something_that_only_drifts_towards_the_offense_is_no_blitz(play, calibration):
    play.slide("run", 250 + 450j, 2000 + 470j)
    play.drift("blitz", 1900 + 150j, -155, at=0.9, seconds=0.6)
    assert shot(play, calibration, 2.6).blitz is None


def test_pucks_that_pass_close_by_have_not_collided(play, calibration):
    play.slide("pass", START, 2000 + 300j)
    play.slide("blitz", 2200 + 360j, 600 + 360j, at=0.35)
    assert shot(play, calibration).flags == set()


def test_with_no_blitz_piece_and_no_bridge_the_other_puck_blitzes(reference):
    pieces = {kind: reference.pieces[kind] for kind in ("run", "pass")}
    table = reference.model_copy(update={"pieces": pieces, "bridge": None})
    play = Play(table)
    puck, blitz = play.slide("run", 250 + 450j, 1800 + 470j), play.slide("pass", 2200 + 200j, 600 + 230j, at=0.4)
    seen = shot(play, painted_calibration(table))
    assert is_at(seen.puck, puck)
    assert is_at(seen.blitz, blitz)


def test_oval_pucks_on_wood_through_a_wide_lens_upside_down_at_sixty_frames(maple):
    play = Play(maple)
    puck = play.slide("pass", 200 + 200j, 1470 + 300j, spin=5, skin=DARK_SKIN)
    seen = shot(play, painted_calibration(maple, WOOD, barrel=-0.2, upside_down=True), 2, fps=60)
    assert is_at(seen.puck, puck)
    assert abs((seen.puck.heading - math.degrees(puck.heading) + 90) % 180 - 90) < 5


def test_a_puck_smeared_by_a_long_exposure(play, calibration):
    puck = play.slide("run", START, 2200 + 250j)
    assert is_at(shot(play, calibration, exposure_s=0.03).puck, puck)


def test_a_smeared_brown_puck_on_wood_is_no_shadow(maple):
    tan = maple.pieces["run"].model_copy(update={"color": "#7a4c30"})
    table = maple.model_copy(update={"pieces": maple.pieces | {"run": tan}})
    play = Play(table)
    puck = play.slide("run", 200 + 100j, 2000 + 120j)
    assert is_at(shot(play, painted_calibration(table, WOOD), exposure_s=0.009).puck, puck)


def test_a_hand_that_is_the_colour_of_the_table_still_carries(maple):
    play = Play(maple)
    play.carry("pass", 240 + 100j, 760 + 100j)
    assert calls(play, painted_calibration(maple, WOOD), 1.6) == []


def test_a_bounce_under_the_bridge_after_a_collision(play, calibration):
    puck = play.slide("pass", 200 + 240j, 2250 + 240j)
    play.slide("blitz", 2280 + 212j, 200 + 228j, at=0.44)
    seen = shot(play, calibration, 2.8)
    assert puck.happened == {"blitz", "side_wall"}
    assert seen.flags == {"collision", "side_wall"}


def test_a_puck_left_under_the_bridge_does_not_claim_the_next_shot(play, calibration):
    play.slide("run", 250 + 150j, 1100 + 100j)
    puck = play.slide("run", 250 + 450j, 1500 + 450j, at=1.9)
    first, second = calls(play, calibration, 3.7)
    assert first.puck == Hidden("run")
    assert is_at(second.puck, puck)


def test_a_blitz_puck_that_is_met_as_it_leaves_the_hand_is_never_ruled_a_clean_shot(play, calibration):
    puck = play.slide("pass", START, 2350 + 300j)
    play.slide("blitz", 2100 + 310j, 400 + 310j, at=1.07)
    assert "got in the way" in reason(play, calibration, 3.6)
    assert "blitz" in puck.happened


def test_something_that_is_no_puck_does_not_spoil_the_shot_that_strikes_it(reference, calibration):
    green = reference.pieces["pass"].model_copy(update={"color": "#20e020"})
    as_filmed = reference.model_copy(update={"pieces": reference.pieces | {"pass": green}})
    play = Play(as_filmed)
    play.put("pass", 1700 + 330j)
    puck = play.slide("run", START, 2000 + 300j)
    *_, seen = (
        report
        for report in watch(film(play.run(2.8), replace(calibration, table=as_filmed)), calibration)
        if not isinstance(report, Pieces)
    )
    assert "pass" in puck.happened
    assert is_at(seen.puck, puck)


def decoding(frames, calibration):
    """The reports, and the numbers of the frames that were looked at."""
    tracker, looked_at = Tracker(calibration), set()

    class Watched(Frame):
        @property
        def image(self):
            looked_at.add(round(self.time * 30))
            return super().image

    return [each for time, image in frames for each in tracker.watch(Watched(time, image))], looked_at


def test_an_onlookers_shadow_is_not_worth_following(reference):
    evening = Evening(reference, Traits(heads=True), shots=["clean"], size=HD)
    frames = evening.frames(evening.seconds + 1, evening.seconds + 4)
    reports, looked_at = decoding(frames, evening.calibration)
    assert [report.pieces for report in reports] == [()]
    assert len(looked_at) <= 20


def test_few_frames_are_decoded_until_a_puck_slides(play, calibration):
    puck = play.slide("run", START, 1900 + 300j, at=3.0)
    reports, looked_at = decoding(film(play.run(5), calibration), calibration)
    assert [is_at(report.puck, puck) for report in reports if not isinstance(report, Pieces)] == [True]
    assert len(looked_at & set(range(30, 84))) <= 7
    assert all(looked_at & {number, number + 1} for number in range(100, 135))


class TestBlockers:
    @pytest.mark.parametrize(("x", "flags"), [(1650, {"blocker_down"}), (1975, set())], ids=["toppled", "nudged"])
    def test_struck_by_the_puck(self, play, calibration, x, flags):
        play.slide("run", START, 2000 + 300j)
        blocker = play.put("blocker", x + 322j)
        seen = shot(play, calibration)
        assert "run" in blocker.happened
        assert seen.flags == flags
        [after] = seen.blockers
        assert after.fallen == blocker.fallen
        assert abs(complex(after.x, after.y) - blocker.place) < 8

    def test_one_that_is_sent_far_is_not_surely_standing(self, reference, calibration):
        play = Play(reference, 881)
        play.slide("run", 441 + 134j, 2349 + 161j, 1.074)
        play.put("blocker", 1973 + 152j)
        seen = shot(play, calibration, 3.6)
        assert "blocker_down" in seen.flags | seen.doubt

    def test_one_already_lying_is_not_knocked_down(self, play, calibration):
        play.slide("run", START, 2000 + 300j)
        lying = play.put("blocker", 1800 + 322j, fallen=True, heading=1.5)
        seen = shot(play, calibration)
        assert "run" in lying.happened
        assert seen.flags == set()

    def test_one_toppled_by_the_blitz_puck_does_not_count(self, play, calibration):
        play.slide("run", 250 + 470j, 1800 + 470j)
        play.slide("blitz", 2250 + 200j, 600 + 200j, at=0.4)
        play.put("blocker", 1700 + 170j)
        seen = shot(play, calibration)
        assert [blocker.fallen for blocker in seen.blockers] == [True]
        assert seen.flags == set()

    def test_one_taken_by_a_hand_does_not_count(self, play, calibration):
        play.slide("run", START, 1800 + 300j)
        play.reach(2100 + 500j, at=1.0, take=play.put("blocker", 2100 + 500j))
        seen = shot(play, calibration)
        assert (seen.flags, seen.blockers) == (set(), ())

    def test_what_rests_on_the_table_is_told_when_it_changes(self, play, calibration):
        play.reach(2100 + 500j, at=1.0, take=play.put("blocker", 2100 + 500j))
        play.reach(1700 + 300j, at=1.0, direction=1j, leave=play.put("run", -500, present=False))
        told = [
            [piece.kind for piece in report.pieces] for report in watch(film(play.run(2.4), calibration), calibration)
        ]
        assert (told[0], told[-1]) == (["blocker"], ["run"])
        assert len(told) <= 3


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(lambda play: play.slide("run", START, START + 170), id="fumbled"),
        pytest.param(lambda play: play.carry("run", START, START + 550), id="carried"),
        pytest.param(lambda play: play.drift("run", 400 + 24j, 700, 0.3, 0.6), id="fingertips along the rail"),
        pytest.param(lambda play: play.slide("run", 2200 + 300j, -700 + 300j), id="slid back, and off the end wall"),
        pytest.param(lambda play: play.slide("blitz", START, 2000 + 300j), id="the blitz puck sent to the defense"),
        pytest.param(lambda play: play.slide("run", 1500 + 300j, 2200 + 300j), id="passed on from the middle"),
        pytest.param(lambda play: play.reach(600 + 300j, 0.8, 1, take=play.put("run", 600 + 300j)), id="fetched"),
    ],
)
def test_what_is_no_shot(play, calibration, script):
    script(play)
    assert calls(play, calibration) == []


def test_a_puck_slid_back_so_hard_that_it_rebounds_through_the_bridge_is_asked_about(play, calibration):
    play.slide("run", 2200 + 300j, -4000 + 300j)
    assert "leave the hand" in reason(play, calibration, 3.2)


class TestHands:
    def test_a_puck_snatched_just_after_it_stops_counts(self, play, calibration):
        aim = 1700 + 400j
        play.reach(aim, at=stops_at(abs(aim - START)) + 0.08, take=play.slide("run", START, aim))
        seen = shot(play, calibration)
        assert abs(complex(seen.puck.x, seen.puck.y) - aim) < 5

    def test_a_puck_caught_while_it_moves_has_no_fair_call(self, play, calibration):
        play.reach(1800 + 300j, at=stops_at(1750) - 0.535, take=play.slide("run", START, 2000 + 300j))
        assert "hand" in reason(play, calibration, 3.1)

    def test_a_puck_that_passes_under_a_hand_untouched_counts(self, play, calibration):
        puck = play.slide("run", START, 2100 + 300j)
        play.reach(1600 + 260j, at=1.0, stay=0.3, height=120)
        assert is_at(shot(play, calibration).puck, puck)


class TestLeftovers:
    def test_they_are_not_the_shot(self, play, calibration):
        for kind, place in (("run", 1900 + 370j), ("pass", 1600 + 150j), ("blitz", 600 + 450j)):
            play.put(kind, place)
        puck = play.slide("run", START, 1900 + 300j)
        seen = shot(play, calibration)
        assert is_at(seen.puck, puck)
        assert (seen.blitz, seen.flags) == (None, set())

    @pytest.mark.parametrize("place", [1700 + 320j, 1100 + 310j], ids=["in the open", "under the bridge"])
    def test_one_in_the_way_leaves_no_fair_call(self, play, calibration, place):
        play.put("pass", place)
        play.slide("run", START, 2000 + 300j)
        assert "left" in reason(play, calibration, 2.8)

    def test_two_shots_in_a_row(self, play, calibration):
        first, second = play.slide("run", START, 1500 + 200j), play.slide("pass", 250 + 450j, 1500 + 450j, at=2.0)
        one, two = calls(play, calibration, 3.8)
        assert is_at(one.puck, first)
        assert is_at(two.puck, second)


class TestDroppedFrames:
    def test_every_picture_sent_twice(self, play, calibration):
        puck = play.slide("run", START, 2100 + 640j)
        seen = shot(play, calibration, 2.5, edit=padded)
        assert is_at(seen.puck, puck)
        assert (seen.flags, seen.doubt) == ({"side_wall"}, set())

    @pytest.mark.parametrize("seed", range(3))
    def test_frames_whose_times_are_blurred_by_a_network(self, play, calibration, seed):
        chance, puck = random.Random(seed), play.slide("run", START, 2200 + 300j)

        def jittered(frames):
            return ((time + chance.uniform(-0.013, 0.013), image) for time, image in frames)

        assert is_at(shot(play, calibration, edit=jittered).puck, puck)

    @pytest.mark.parametrize("edit", [without(1.3, 1.6), frozen(1.3, 1.6)], ids=["missing", "repeated"])
    def test_a_gap_in_an_undisturbed_slide_does_no_harm(self, play, calibration, edit):
        puck = play.slide("run", START, 2000 + 300j)
        assert is_at(shot(play, calibration, edit=edit).puck, puck)

    @pytest.mark.parametrize(
        "edit", [without(1.4, 2.1), frozen(1.1, 2.0), without(0.3, 0.85)], ids=["a bounce", "long", "the release"]
    )
    def test_a_gap_that_hides_too_much_leaves_no_fair_call(self, play, calibration, edit):
        play.slide("run", START, 2600 + 300j)
        assert "dropped frames" in reason(play, calibration, 2.7, edit=edit)


class TestLightAndCamera:
    @pytest.mark.parametrize(
        "light",
        [
            pytest.param(lambda time: np.array([0.35, 0.45, 0.55]) + 0.45 * (1 - time / 2.4), id="dusk"),
            pytest.param(lambda time: 1 + 0.15 * np.sign(np.sin(time * np.array([19, 13, 29]))), id="a television"),
        ],
    )
    def test_a_change_of_light_is_no_object(self, play, calibration, light):
        puck = play.slide("pass", START, 1900 + 330j)
        seen = shot(play, calibration, light=light)
        assert is_at(seen.puck, puck)
        assert seen.flags == seen.doubt == set()

    @pytest.mark.parametrize("lamp", [(0.65, 0.9, 1.08), (1.08, 0.95, 0.72)], ids=["warm", "cold"])
    def test_a_table_calibrated_under_a_coloured_lamp(self, play, calibration, lamp):
        puck = play.slide("pass", 250 + 450j, 1600 + 470j)
        blitz = play.slide("blitz", 2250 + 200j, 800 + 230j, at=0.4)
        tinted = replace(calibration, empty=cv2.transform(calibration.empty, np.diag(lamp)))
        frames = film(play.run(2.3), calibration, light=lambda time: lamp)
        [seen] = [report for report in watch(frames, tinted) if not isinstance(report, Pieces)]
        assert is_at(seen.puck, puck)
        assert is_at(seen.blitz, blitz)

    def test_an_hour_of_evening_sun_that_creeps_over_the_table(self, play, calibration):
        columns = np.linspace(0, 1, calibration.empty.shape[1], dtype=np.float32)[None, :, None]

        def light(minutes):
            sun = 1 / (1 + np.exp((minutes / 85 - columns) * 40))
            return (1 - minutes / 120) * (1 + sun * np.float32([0.05, 0.3, 0.5]))

        tracker = Tracker(calibration)
        for minutes in range(60):
            reports = tracker.feed(60.0 * minutes, cv2.convertScaleAbs(calibration.empty * light(minutes)))
            assert (tracker.state, [report for report in reports if report.pieces]) == ("ready", [])
        puck = play.slide("pass", START, 1700 + 330j)
        dusk = light(60)
        frames = film(play.run(2.1), calibration, light=lambda time: dusk)
        reports = [report for time, image in frames for report in tracker.feed(3600 + time, image)]
        [seen] = [report for report in reports if not isinstance(report, Pieces)]
        assert is_at(seen.puck, puck)

    def test_the_hard_edge_of_a_passing_shadow_is_no_hand(self, play, calibration):
        columns = np.arange(calibration.empty.shape[1])[None, :, None]
        play.slide("run", START, 1100 + 330j)
        seen = shot(play, calibration, 2.1, light=lambda time: np.where(columns > 60 + 420 * time, 0.58, 1))
        assert seen.puck == Hidden("run")

    def test_a_blocker_is_found_in_a_patch_of_new_glare(self, play, calibration):
        glare = calibration.empty.copy()
        glare[150:250, 800:870] = cv2.add(glare[150:250, 800:870], (45, 45, 45, 0))
        play.put("blocker", 1900 + 310j)
        [told] = watch(film(play.run(0.6), replace(calibration, empty=glare)), calibration)
        assert [piece.kind for piece in told.pieces] == ["blocker"]

    def test_after_a_bump_it_finds_the_table_again(self, play, calibration):
        puck = play.slide("run", START, 1900 + 330j, at=0.7)
        assert is_at(shot(play, calibration, 2.6, edit=turned(0.5, since=0.1)).puck, puck)

    def test_a_bump_during_a_shot_leaves_no_fair_call(self, play, calibration):
        play.slide("run", START, 1900 + 330j)
        assert "camera moved" in reason(play, calibration, edit=turned(0.5, since=1.4))

    @pytest.mark.parametrize(
        ("state", "spoil"),
        [
            ("too_dark", lambda image: image // 16),
            ("no_colour", lambda image: cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)),
            ("blocked", lambda image: np.full_like(image, 120)),
            (
                "moved",
                lambda image: cv2.resize(
                    np.random.default_rng(0).integers(0, 255, (20, 50, 3), np.uint8), image.shape[1::-1]
                ),
            ),
        ],
    )
    def test_it_says_why_it_cannot_rule_and_recovers(self, calibration, state, spoil):
        tracker, states = Tracker(calibration), []
        for second, image in enumerate([calibration.empty, spoil(calibration.empty), calibration.empty]):
            tracker.feed(2.0 * second, image)
            states.append(tracker.state)
        assert states == ["ready", state, "ready"]

    def test_another_resolution_is_refused(self, calibration):
        with pytest.raises(InputError, match="640x480, but the calibration was made at 1120x400"):
            Tracker(calibration).feed(0, np.zeros((480, 640, 3), np.uint8))
