"""A blitz that was sent back by a shot which the camera never saw, between the hand and the bridge.

Of all that is on the table, only a moving puck can turn a sliding one round.
"""

from collections.abc import Sequence

from parlour.vision.motion.follow.layout import DEFENSE
from parlour.vision.motion.follow.pucks import Instruments
from parlour.vision.motion.follow.tracks import FreeSlide, Track

# Out of sight for longer than this, it might have reached the offense and been slid back.
_LONGEST_UNSEEN_S = 0.9
# It comes back this far, in this many detections on a steady line.
_SENT_BACK_MM, _STEADY_RUN = 60, 4
# The other puck crowds it for no longer than this. A hand that catches it and sends it back takes more.
_LONGEST_CROWDED_S = 0.2


def rebuffed_at(tracks: Sequence[Track], after: float, instruments: Instruments) -> float | None:
    """When one was last seen on its way in."""
    for track in tracks:
        if (coming := _coming(track, instruments)) and coming.time > after:
            returns = (each for each in tracks if _is_return(each, track, coming, instruments))
            if any(_has_a_pucks_colour(each, instruments) for each in returns):
                return coming.time
    return None


def _coming(track: Track, instruments: Instruments) -> FreeSlide | None:
    """Its last free slide towards the offense, if that was quick and on the defense's side."""
    turn = min(track.detections, key=lambda each: each.place.real)
    free = [each for each in track.until(turn.time) if each.is_alone]
    if len(free) < 2 or not instruments.layout.is_own_side(turn.place, DEFENSE):
        return None
    # Its furthest detection may be from just after the knock.
    slides = (track.onward(each.time) for each in reversed(free[-2:]))
    return next((each for each in slides if each.velocity.real < -instruments.tolerances.slowest_release_mm_s), None)


def _is_return(back: Track, track: Track, coming: FreeSlide, instruments: Instruments) -> bool:
    layout, tolerances = instruments.layout, instruments.tolerances
    free = [each for each in back.detections if each.time > coming.time and each.is_alone]
    if not free or free[-1].place.real - free[0].place.real < _SENT_BACK_MM or back.longest_smooth_run() < _STEADY_RUN:
        return False
    if track.colour_distance(back.colour) > tolerances.same_puck_levels or back.first.time < track.first.time:
        return False
    going, unseen_s = back.backward(free[0].time), free[0].time - coming.time
    if layout.is_about_to_hide(coming) and layout.has_just_come_out(going):
        return unseen_s < _LONGEST_UNSEEN_S
    has_slid_in = track.first.place.real - coming.place.real > tolerances.shortest_slide_mm
    is_near = abs(going.place - coming.place) < tolerances.width_mm + abs(coming.velocity) * unseen_s
    return has_slid_in and is_near and unseen_s < _LONGEST_CROWDED_S


def _has_a_pucks_colour(track: Track, instruments: Instruments) -> bool:
    """A ring or a cuff on an arm that is the colour of the table also comes and goes."""
    frames = instruments.recent.frames(track.first.time, track.last.time)
    return bool(frames) and instruments.close_look.kind([(frames[-1].image, track.last.place)]).fits_well
