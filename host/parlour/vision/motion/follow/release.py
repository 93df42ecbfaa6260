"""Whether a track is a puck that a player sent sliding, and not one that was carried, stroked or slid back."""

import cmath

from parlour.vision.motion.follow.layout import DEFENSE, OFFENSE, Direction
from parlour.vision.motion.follow.pucks import FollowedPuck, Instruments
from parlour.vision.motion.follow.tracing import (
    came_off_own_wall,
    find_way_in,
    since_release,
    speeds_of,
    trace_back,
    was_pushed_under,
)
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.tolerances import Tolerances

# A puck has set off, in a direction that can be told, when it has gone this far.
_SET_OFF_MM = 25
# It slides free if no hand is near it in this share of its detections.
_FREE_SHARE = 0.6
# Detections on a steady line that begin a shot: on the player's own side, and beyond it.
_STEADY_RUN, _STEADY_RUN_BEYOND = 3, 4
# A puck that speeds up later than this after its release was still in the hand.
_SECOND_PUSH_S = 0.22
# After a knock, one that stays under this share of its first speed has had no second push.
_CREEPING_SHARE = 0.5
# No table slows a puck as hard as a hand does that is putting it down, in mm/s².
_HAND_BRAKING = 3500
_STOPPED_MM = 0.7
# Two detections give the line of a puck that is this quick.
_QUICK_MM_S = 500


def released_puck(
    track: Track, direction: Direction, now: float, instruments: Instruments, after_gap: bool = False
) -> FollowedPuck | None:
    """The puck that one side has sent sliding, if a track is that. A gap in the frames may have hidden its release."""
    layout, recent, is_release_seen = instruments.layout, instruments.recent, True
    if track.is_rebound or not _is_heading(track, direction, instruments.tolerances):
        return None
    is_steady = track.longest_smooth_run() >= _STEADY_RUN_BEYOND
    has_shot_out = _has_just_shot_out(track, now, instruments)
    if layout.is_own_side(track.first.place, direction):
        if not _will_go_far_enough(track, direction, now, instruments):
            return None
    elif (is_steady or has_shot_out) and (way_in := find_way_in(track, recent, layout, direction)):
        track.detections.insert(0, way_in)
    elif is_steady and (after_gap or layout.has_just_come_out(track.backward())):
        is_release_seen = direction == OFFENSE and not after_gap and was_pushed_under(track, recent, layout)
    elif not (has_shot_out and direction == OFFENSE and was_pushed_under(track, recent, layout)):
        return None
    push = trace_back(track, recent, layout)
    if direction == OFFENSE and came_off_own_wall(track, push, recent, instruments.tolerances.radius_mm):
        # Hardly any rebound gets through the bridge again, so the players are asked about one that seems to.
        track.is_rebound, is_release_seen = not layout.is_own_side(track.last.place, DEFENSE), False
        if track.is_rebound:
            return None
    return FollowedPuck(track, push, is_release_seen, direction, instruments)


def free_way_mm(track: Track) -> float:
    """How far it has slid since the push ended."""
    free = [each for each in since_release(track.detections) if each.is_alone]
    return abs(free[-1].place - free[0].place) if free else 0


def was_pushed_again(track: Track) -> bool:
    latest = since_release(track.detections)
    if latest[0].time <= track.first.time + _SECOND_PUSH_S:
        return False
    # One that strikes another all but stops, and may then seem to gather a little speed with no hand near it.
    has_only_crept_on = max(speeds_of(latest), default=0) < _CREEPING_SHARE * max(speeds_of(track.detections))
    return not (has_only_crept_on and all(each.is_alone for each in track.detections))


def was_put_down(track: Track) -> bool:
    """Whether it stopped too sharply to have slid. A hand that is the colour of the table may have carried it."""
    moving = [each for each in track.detections if abs(each.place - track.last.place) > _STOPPED_MM]
    seconds = moving[-1].time - track.first.time if moving else 0
    return 2 * abs(track.way) >= _HAND_BRAKING * seconds**2


def _is_heading(track: Track, direction: Direction, tolerances: Tolerances) -> bool:
    """Whether it set off down the table, quickly enough, and with no hand at it."""
    slid = since_release(track.detections)
    moving = [each for each in slid if abs(each.place - slid[0].place) > _SET_OFF_MM]
    if not moving or abs(cmath.phase((moving[0].place - slid[0].place) * direction)) > tolerances.widest_aim:
        return False
    is_free = sum(each.is_alone for each in moving) >= _FREE_SHARE * len(moving)
    return is_free and max(speeds_of(slid)) >= tolerances.slowest_release_mm_s


def _has_just_shot_out(track: Track, now: float, instruments: Instruments) -> bool:
    """A quick puck may be struck as it leaves the bridge, before it has shown a steady line."""
    slide, is_new = track.backward(), 2 <= len(track.detections) < _STEADY_RUN_BEYOND and track.last.time == now
    return is_new and abs(slide.velocity) > _QUICK_MM_S and instruments.layout.has_just_come_out(slide)


def _will_go_far_enough(track: Track, direction: Direction, now: float, instruments: Instruments) -> bool:
    slide = track.onward()
    is_under_bridge = now > slide.time and instruments.layout.is_about_to_hide(slide)
    if not is_under_bridge and track.longest_smooth_run() < _STEADY_RUN:
        return False
    # The bridge may hide the rest of its way, and a blitz puck may meet the other before it has gone far.
    is_foreseen = (is_under_bridge or direction == DEFENSE) and track.last.is_alone
    to_come_mm = abs(slide.at(slide.stops_at) - slide.place) if is_foreseen else 0
    return free_way_mm(track) + to_come_mm >= instruments.tolerances.shortest_slide_mm
