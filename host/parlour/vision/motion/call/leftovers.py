"""Whether the offense's puck met another that was lying about, when no knock shows it.

Struck squarely, the other goes on as the puck would have, and may be the one that was followed.
"""

import numpy as np

from parlour.vision.motion.call.causes import SETS_OFF_S
from parlour.vision.motion.call.course import Course
from parlour.vision.motion.follow.attempt import Attempt
from parlour.vision.motion.follow.tracks import Track

# A piece is watched only once a shot is noticed, which may be this long after it was struck.
_LEFT_WITHIN_S = 0.6
# Two pucks that have just met can be traced back to within this many radii of each other.
_TOGETHER_RADII = 3.5


def met_a_leftover(course: Course, attempt: Attempt) -> bool:
    pucks = (track for track, reading in attempt.struck.items() if reading.fits_well)
    return _moved_one(course, attempt) or any(_parted_from(track, course, attempt) for track in pucks)


def _moved_one(course: Course, attempt: Attempt) -> bool:
    """Beyond the player's side, where no hand is about, it is enough that one has left its place."""
    layout, start = attempt.instruments.layout, course.track.backward()
    reach_mm = 2 * (course.radius_mm + course.tolerances.contact_mm)
    before = np.linspace(start.time - SETS_OFF_S, start.time, 20)
    times = np.concatenate([before, course.times])
    places = np.concatenate([[layout.rebounded(start.at(time)) for time in before.tolist()], course.places])
    for leftover in attempt.leftovers:
        is_beyond = not layout.is_own_side(leftover.place, course.puck.direction)
        if is_beyond and not leftover.is_in_place and not leftover.hand_at and leftover.piece.kind != "blitz":
            passed_at = times[np.abs(places - leftover.place) < reach_mm]
            if (passed_at < leftover.in_place_at + _LEFT_WITHIN_S).any():
                return True
    return False


def _parted_from(track: Track, course: Course, attempt: Attempt) -> bool:
    """On the player's side: whether a second puck was on the move from where the first then was."""
    radius_mm = course.radius_mm
    has_lain_there = any(
        each.is_in_place and abs(each.place - track.last.place) < radius_mm for each in attempt.leftovers
    )
    if has_lain_there or not attempt.instruments.layout.is_own_side(track.first.place, course.puck.direction):
        return False
    start = track.backward()
    before = [(time, start.at(time)) for time in np.linspace(start.time - SETS_OFF_S, start.time, 20).tolist()]
    seen = [(each.time, each.place) for each in track.until(course.track.first.time + SETS_OFF_S)]
    return any(abs(place - course.at(time)) < _TOGETHER_RADII * radius_mm for time, place in before + seen)
