import math
from functools import cache

import cv2
import numpy as np
import pytest

from parlour.errors import InputError
from parlour.vision.photos import read_photo
from parlour.vision.rest.chroma import ChromaMeter
from parlour.vision.rest.gauge import PuckGauge
from parlour.vision.sighting import Piece
from tests.support.rendered import CASES, path_of, true_calibration, without_print
from tests.support.stills import Still
from tests.vision.test_tremble import shifted

SKIN = (125, 155, 215)
PLACES = [(1500, 120), (1800, 330), (2100, 480), (2230, 180)]


@pytest.fixture(scope="module")
def offset():
    """The coarsest camera: two millimetres a pixel."""
    return true_calibration("offset")


@pytest.fixture
def gauge(offset):
    return PuckGauge(offset)


@cache
def laced_puck():
    return Still(true_calibration("offset")).puck("run", 1800, 330).photo()


def off_by(piece, x, y):
    return math.dist((piece.x, piece.y), (x, y))


def through_a_codec(photo):
    """Keeps the colour of the first pixel in each four, and gives it to them all."""
    return cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_BGR2YUV_I420), cv2.COLOR_YUV2BGR_I420)


@pytest.mark.parametrize("laces", [None, (0, 1), (3, -2)], ids=["no print", "just off centre", "far off centre"])
@pytest.mark.parametrize("capped", [True, False], ids=["capped", "one piece"])
def test_the_first_puck_is_measured_by_its_outline(offset, gauge, capped, laces):
    photo = Still(offset).puck("run", 1800, 330, capped=capped, laces=laces).photo()
    piece = gauge.measure([photo], "pass", 1806, 325)
    assert off_by(piece, 1800, 330) < min(0.7, piece.uncertainty)
    assert piece.uncertainty < 1


def test_path_traced_pucks_without_their_laces():
    errors, honest = [], []
    for camera in ("centre", "offset", "maple"):
        gauge = PuckGauge(true_calibration(camera))
        for case in (case for case in CASES if case["camera"] == camera and case["tag"] not in ("bumped", "covered")):
            photo = without_print(case)
            for puck in (piece for piece in case["pieces"] if piece["kind"] != "blocker"):
                piece = gauge.measure([photo], puck["kind"], puck["x"] - 5, puck["y"] + 4)
                errors.append(off_by(piece, puck["x"], puck["y"]))
                assert errors[-1] < max(1, piece.uncertainty)
                honest.append(errors[-1] < piece.uncertainty)
    assert np.median(errors) < 0.5
    assert np.mean(honest) > 0.85


@pytest.mark.parametrize("hint", [None, 150, 70])
def test_an_oval_has_its_heading_whatever_the_hint(hint):
    maple = true_calibration("maple")
    photo = Still(maple).puck("run", 1700, 420, heading=160, capped=False, laces=None).photo()
    piece = PuckGauge(maple).measure([photo], "run", 1694, 425, hint)
    assert off_by(piece, 1700, 420) < 0.6
    assert piece.heading == pytest.approx(160, abs=2)


def test_a_trembling_camera_moves_nothing(gauge):
    frames = [shifted(laced_puck(), *shift) for shift in [(-0.5, 0.4), (0.6, -0.8), (1.5, -1.2)]]
    assert off_by(gauge.measure(frames, "run", 1800, 330), 1800, 330) < 0.4


def test_a_frame_in_which_the_puck_still_creeps_is_left_out(offset):
    creeping = Still(offset).puck("run", 1799, 330).photo()
    alone, after = (PuckGauge(offset).measure([*before, laced_puck()], "run", 1800, 330) for before in ([], [creeping]))
    assert after == alone


def test_still_frames_are_averaged(offset):
    chance = np.random.default_rng(0)
    frames = [cv2.add(laced_puck(), chance.normal(0, 14, laced_puck().shape), dtype=cv2.CV_8U) for _ in range(4)]
    one, four = (PuckGauge(offset).measure(each, "run", 1800, 330) for each in (frames[-1:], frames))
    assert four.uncertainty < one.uncertainty


def test_colour_that_a_codec_has_displaced_is_put_back(gauge):
    photo = read_photo(path_of(next(case for case in CASES if case["camera"] == "offset")))
    assert ChromaMeter().offset([photo]).tolist() == [0, 0]
    assert ChromaMeter().offset([coded := through_a_codec(photo)]).tolist() == [0.5, 0.5]
    misled = ChromaMeter()
    misled.offset([photo])
    assert misled.offset([coded] * 5).tolist() == [0.5, 0.5]
    assert off_by(gauge.measure([through_a_codec(laced_puck())], "run", 1800, 330), 1800, 330) < 0.4


def test_a_centred_print_is_trusted_once_it_has_proved_itself(offset, gauge):
    pieces = [gauge.measure([Still(offset).puck("run", *place).photo()], "run", *place) for place in PLACES]
    assert off_by(pieces[-1], *PLACES[-1]) < pieces[-1].uncertainty < 0.4 < pieces[-2].uncertainty


def test_one_puck_seen_again_and_again_proves_nothing(gauge):
    assert min(gauge.measure([laced_puck()], "run", 1800, 330).uncertainty for _ in range(5)) > 0.4


def test_a_print_that_is_off_centre_is_never_trusted(offset, gauge):
    for place in PLACES:
        piece = gauge.measure([Still(offset).puck("run", *place, laces=(1.2, 0)).photo()], "run", *place)
        assert off_by(piece, *place) < 0.5


def test_a_finger_over_the_edge(offset, gauge):
    photo = Still(offset).puck("run", 1800, 330).sheet((1600, 321, 1787, 339), SKIN).photo()
    piece = gauge.measure([photo], "run", 1796, 333)
    assert off_by(piece, 1800, 330) < min(0.8, piece.uncertainty)


def test_a_neighbour_that_touches(offset, gauge):
    photo = Still(offset).puck("run", 1846, 330).puck("run", 1800, 330).photo()
    piece = gauge.measure([photo], "run", 1805, 330, neighbours=[Piece("run", 1846, 330, 0.5, (0, 0))])
    assert off_by(piece, 1800, 330) < min(0.6, piece.uncertainty)


@pytest.mark.parametrize(
    "draw",
    [
        lambda still: still,
        lambda still: still.blocker(1800, 330),
        lambda still: still.blocker(1800, 330, lying=30),
        lambda still: still.sheet((1600, 321, 1810, 339), SKIN),
        lambda still: still.sheet((1600, 290, 1822, 370), SKIN),
        lambda still: still.sheet((1780, 310, 1820, 350), (0, 0, 0), 0, opacity=0.4, blur_px=2),
        lambda still: still.disc(1800, 330, 66, (30, 130, 200)),
    ],
    ids=["nothing", "blocker", "fallen blocker", "finger", "hand", "shadow", "drink"],
)
def test_what_is_not_a_puck(offset, gauge, draw):
    assert gauge.measure([draw(Still(offset)).photo()], "run", 1800, 330) is None


def test_a_place_off_the_table_has_no_puck(gauge):
    assert gauge.measure([laced_puck()], "run", 9000, 330) is None
    assert gauge.measure([laced_puck()], "run", math.nan, 330) is None


def test_bad_requests_are_named(gauge):
    with pytest.raises(InputError, match="without a picture"):
        gauge.measure([], "run", 1800, 330)
    with pytest.raises(InputError, match="no blocker puck"):
        gauge.measure([laced_puck()], "blocker", 1800, 330)
    with pytest.raises(InputError, match="640x360"):
        gauge.measure([laced_puck()[::2, ::2]], "run", 1800, 330)
