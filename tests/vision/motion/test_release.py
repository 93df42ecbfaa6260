"""Telling a push from what only looks like one."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from parlour.vision.motion.detect.detection import Detection
from parlour.vision.motion.follow.rejoining import was_false_start
from parlour.vision.motion.follow.release import free_way_mm, was_pushed_again
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.tolerances import Tolerances


def track_of(speeds, crowd, first_frame=0, x=0):
    places = itertools.accumulate((speed / 30 for speed in speeds), initial=x)
    seen = [Detection(n / 30, complex(x), 0, 1, np.zeros(3), 1, crowd, True) for n, x in enumerate(places, first_frame)]
    track = Track(seen[0], Tolerances(radius_mm=25, width_mm=50, error_mm=0.5))
    for detection in seen[1:]:
        track.add(detection)
    return track


@pytest.mark.parametrize(("afterwards", "crowd", "is_pushed"), [(300, 0, False), (300, 1, True), (900, 0, True)])
def test_only_a_hand_or_real_speed_makes_a_second_push(afterwards, crowd, is_pushed):
    assert was_pushed_again(track_of([1000] * 8 + [10] * 4 + [afterwards] * 5, crowd)) == is_pushed


@pytest.mark.parametrize("steps_after", [1, 2, 5])
def test_an_unnoticed_repeat_of_a_frame_is_no_release(steps_after):
    track = track_of([1800] * 9 + [0] + [1800] * steps_after, 0)
    assert free_way_mm(track) == pytest.approx(60 * (9 + steps_after))


@pytest.mark.parametrize(("steps", "comes_out_at", "is_false"), [(1, 950, True), (1, 2800, False), (3, 950, False)])
def test_two_sights_are_a_start_only_if_the_puck_could_have_come_from_them(steps, comes_out_at, is_false):
    start = track_of([4000] * steps, 0)
    later = track_of([comes_out_at] * 3, 0, first_frame=steps + 5, x=start.last.place.real + 600)
    assert was_false_start(start, later) == is_false


def test_a_track_that_was_cut_short_at_its_release_keeps_its_start_through_a_knock():
    track = track_of([1500] * 2, 0)
    track.detections = track.detections[1:]
    start = track.first
    track.add(replace(track.last, time=0.1, place=track.last.place + 40j))
    assert track.first is start
