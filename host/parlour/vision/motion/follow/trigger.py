"""Whether a look at one frame in several shows what may be a shot, so that every frame is worth following."""

import itertools

from parlour.vision.motion.detect.detection import Detection, detect
from parlour.vision.motion.detect.overview import Overview
from parlour.vision.motion.follow.layout import Layout
from parlour.vision.motion.follow.linking import is_same_puck, moving_blobs, new_pucks
from parlour.vision.motion.follow.pucks import Instruments
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.plan import Mask

# The frame before may be a repeat, so up to this many are looked at.
_EARLIER_FRAMES = 2
# A puck that is found again this near has not moved.
_UNMOVED_MM = 2.5
# It is still worth following at this share of the slowest release, and after it has been unseen for this long.
_SLOWEST_SHARE, _UNSEEN_S = 0.5, 0.11
# A puck this near the bridge may be under it by the next look.
_LAST_CHANCE_MM = 300
# A puck is followed from this long ago, or half as long if there will be more sights of it. One that has just crossed
# the bridge may have met a blitz there, so it is followed from about when it went in, within these limits. It was this
# many times quicker on its way under.
_BACK_S, _CROSSED_BACK_S, _JUST_CROSSED_MM, _QUICKER = 0.12, (0.55, 1.1), 400, 2.0
# A slammed puck gets much further than that between two looks.
_JUST_CROSSED_S = 0.3


def seconds_to_go_back(overview: Overview, last_look: Overview, changed: Mask, instruments: Instruments) -> float:
    """Zero unless something like a puck has come down the table since the frame before."""
    pucks = new_pucks(overview, moving_blobs(overview, changed))
    return max((_seconds_back(puck, instruments) for puck in pucks if not _lay_there(puck, last_look)), default=0)


def is_promising(track: Track, now: float, instruments: Instruments, went_back_at: float) -> bool:
    """Whether it may yet turn out to be the offense's puck. Going back over repeated frames may give only one sight."""
    if not any(each.is_alone for each in track.since(now - _UNSEEN_S)):
        return False
    if not track.detections[1:]:
        return track.last.time == now and (now == went_back_at or _is_last_chance(track.last, instruments.layout))
    return track.onward().velocity.real > _SLOWEST_SHARE * instruments.tolerances.slowest_release_mm_s


def _lay_there(puck: Detection, earlier: Overview) -> bool:
    """Flicker and shadows stir a resting puck's edges. That is not worth decoding another frame for."""
    tolerances = earlier.tolerances
    reach_mm = _SLOWEST_SHARE * tolerances.slowest_release_mm_s * (puck.time - earlier.time)
    found = detect(earlier, puck.place, min(reach_mm, tolerances.radius_mm), 0j, puck.colour, at_rest=True)
    return bool(found and found.is_alone and is_same_puck(found))


def _seconds_back(puck: Detection, instruments: Instruments) -> float:
    layout, velocity = instruments.layout, _velocity(puck, instruments)
    if velocity is None:
        return _BACK_S * _is_last_chance(puck, layout)
    # After a collision it may come out of the bridge at any angle.
    crossed_mm = puck.place.real - layout.far_x
    if velocity.real > 0 and 0 < crossed_mm < max(_JUST_CROSSED_MM, velocity.real * _JUST_CROSSED_S):
        least_s, most_s = _CROSSED_BACK_S
        return min(max((puck.place.real - layout.near_x) / (_QUICKER * velocity.real), least_s), most_s)
    is_coming = velocity.real > max(abs(velocity.imag) / 2, instruments.tolerances.slowest_release_mm_s)
    return is_coming * (_BACK_S if _is_last_chance(puck, layout) else _BACK_S / 2)


def _velocity(puck: Detection, instruments: Instruments) -> complex | None:
    """None if it cannot be found in the frame before."""
    tolerances = instruments.tolerances
    for earlier in itertools.islice(instruments.recent.back_from(puck.time), _EARLIER_FRAMES):
        step_mm = tolerances.fastest_mm_s * min(puck.time - earlier.time, tolerances.gap_s)
        found = detect(earlier, puck.place - step_mm / 2, step_mm / 2 + tolerances.radius_mm, 0j, puck.colour)
        if not found or not is_same_puck(found):
            return None
        if abs(way := puck.place - found.place) > _UNMOVED_MM:
            return way / (puck.time - earlier.time)
    return 0j


def _is_last_chance(puck: Detection, layout: Layout) -> bool:
    return 0 < layout.near_x - puck.place.real < _LAST_CHANCE_MM
