"""Whether the puck hit a wall: from its knocks, from its ways in and out of sight, or from how near it came."""

import math
from itertools import pairwise

import numpy as np

from parlour.vision.motion.call.causes import Cause, Causes, is_off, wall_gap_mm
from parlour.vision.motion.call.course import UNSEEN_S, Course
from parlour.vision.motion.call.flag import Call, any_of
from parlour.vision.motion.close_look import place_of
from parlour.vision.motion.follow.layout import OFFENSE, Layout, Wall
from parlour.vision.motion.follow.pucks import PuckState

# A puck that was never seen out of the hand was let go between these distances before the bridge, or its first sight.
_RELEASED_MM = (20, 200)
# Where a hidden puck stopped is known to these shares of how far it went: towards the wall, and in all.
_HIDDEN_SHARES = (0.3, 0.03)
# A puck that came this far towards a wall, and went as far back, has turned there.
_TURNED_MM = 8
# Where a puck should have stopped is forecast from this far before where it did, to this share of the way.
_LAST_STRETCH_MM, _FORECAST_SHARE = 20, 0.35


def wall_call(flag: str, course: Course, causes: Causes, layout: Layout) -> Call:
    return any_of([_call(wall, course, causes, layout) for wall in layout.walls if wall.flag == flag])


def _call(wall: Wall, course: Course, causes: Causes, layout: Layout) -> Call:
    return (
        _from_knocks(wall, course, causes)
        or _before_first_sight(wall, course, layout)
        or _between_sights(wall, course)
        or _after_last_sight(wall, course)
        or _from_stopping_short(wall, course, causes)
        or _from_nearness(wall, course, causes)
    )


def _from_knocks(wall: Wall, course: Course, causes: Causes) -> Call | None:
    bounces = [knock for knock in course.knocks if is_off(wall, knock, course)]
    if any(causes[knock] is Cause.WALL for knock in bounces):
        return Call(True)
    # Another piece may have turned it back just short of the wall.
    reached = any(wall_gap_mm(wall, knock, course) < course.tolerances.graze_mm for knock in bounces)
    return Call(True, is_fine=True) if reached else None


def _before_first_sight(wall: Wall, course: Course, layout: Layout) -> Call | None:
    """If its way in was not seen, it still cannot have come through the wall."""
    first = course.track.first
    was_seen_in_hand = not first.is_alone or abs(course.puck.push.place - first.place) > course.radius_mm
    if layout.is_own_side(first.place, OFFENSE) and (was_seen_in_hand or wall.flag != "side_wall"):
        return None
    seen_from_x = min(first.place.real, layout.near_x)
    ways_in = (course.track.backward().from_x(seen_from_x - way_mm) for way_mm in _RELEASED_MM)
    surely, perhaps = (wall.distance(place) < course.radius_mm for place in ways_in)
    return Call(surely, is_fine=not surely) if perhaps else None


def _between_sights(wall: Wall, course: Course) -> Call | None:
    """It was heading through the wall when it was lost, and comes out of it or along it when it is seen again."""
    track, contact_mm = course.track, course.tolerances.contact_mm
    for last, following in pairwise(track.detections[1:-1]):
        if following.time - last.time > UNSEEN_S:
            ends = track.onward(last.time).at(following.time), track.backward(following.time).at(last.time)
            going_mm, coming_mm = (course.radius_mm - wall.distance(end) for end in ends)
            if min(going_mm, coming_mm) > 0:
                return Call(True, is_fine=min(going_mm, coming_mm) < contact_mm / 2)
            if going_mm > 0 and wall.distance(following.place) < course.radius_mm + contact_mm:
                return Call(True, is_fine=True)
    return None


def _after_last_sight(wall: Wall, course: Course) -> Call | None:
    slide = course.track.onward()
    if course.puck.state is not PuckState.HIDDEN or wall.speed(slide.velocity) >= 0:
        return None
    way = slide.at(slide.stops_at) - slide.place
    beyond_mm = course.radius_mm - wall.distance(slide.place + way)
    error_mm = course.tolerances.graze_mm + _HIDDEN_SHARES[0] * abs(wall.speed(way)) + _HIDDEN_SHARES[1] * abs(way)
    return Call(beyond_mm > 0, is_fine=beyond_mm < error_mm) if beyond_mm > -error_mm else None


def _from_stopping_short(wall: Wall, course: Course, causes: Causes) -> Call | None:
    """A gentle bounce leaves a puck beside the wall, with too little way back to show a knock."""
    piece, tolerances = course.puck.piece, course.tolerances
    if not piece or (gap_mm := _gaps_mm(wall, course)[-1]) > tolerances.contact_mm:
        return None
    moving = [each for each in course.track.detections if abs(each.place - place_of(piece)) > _LAST_STRETCH_MM]
    if not moving or any(causes[knock] is not Cause.NOISE and knock.until > moving[-1].time for knock in course.knocks):
        return None
    slide = course.track.onward(moving[-1].time)
    end = slide.at(slide.stops_at)
    beyond_mm = wall.speed(place_of(piece) - end) - gap_mm
    error_mm = tolerances.graze_mm + _FORECAST_SHARE * abs(wall.speed(end - slide.place))
    return Call(True, is_fine=beyond_mm < error_mm) if beyond_mm > tolerances.graze_mm else None


def _from_nearness(wall: Wall, course: Course, causes: Causes) -> Call:
    tolerances, gaps = course.tolerances, _gaps_mm(wall, course)
    if len(gaps) < 3:
        return Call()
    # One stray detection is no touch.
    smooth = np.array([gaps[0], *np.median([gaps[:-2], gaps[1:-1], gaps[2:]], axis=0), gaps[-1]])
    nearest = int(smooth.argmin())
    gap_mm = float(smooth[nearest])
    came_mm, left_mm = float(smooth[: nearest + 1].max()) - gap_mm, float(smooth[nearest:].max()) - gap_mm
    # A bounce falls between two frames, so the puck is never seen quite at the wall.
    step_mm = np.abs(np.diff(gaps[max(nearest - 1, 0) : nearest + 2])).max()
    if min(came_mm, left_mm) > _TURNED_MM and gap_mm < tolerances.contact_mm / 2 + step_mm:
        met_a_piece = any(causes[knock] in (Cause.OTHER_PUCK, Cause.BLOCKER) for knock in course.knocks)
        return Call(not met_a_piece or gap_mm < tolerances.graze_mm, is_fine=met_a_piece)
    # The median blunts the point at which it turns.
    gap_mm -= min(step_mm, tolerances.graze_mm) * (left_mm > tolerances.graze_mm)
    if gap_mm > tolerances.graze_mm + tolerances.error_mm:
        return Call()
    # One that was set down beside the wall need not have touched it.
    return Call(came_mm > tolerances.graze_mm and left_mm > 2 * tolerances.graze_mm, is_fine=True)


def _gaps_mm(wall: Wall, course: Course) -> list[float]:
    """Between the puck's outline and the wall, in order of time. Where it rests, the precise measurement counts."""
    poses = [(each.place, each.heading) for each in course.track.detections if each.is_whole]
    # It may have been pushed into the wall.
    poses = [(course.puck.push.place, heading) for _, heading in poses[:1]] + poses
    if piece := course.puck.piece:
        poses = [pose for pose in poses if abs(pose[0] - place_of(piece)) > course.tolerances.contact_mm / 2]
        poses.append((place_of(piece), math.radians(piece.heading or 0)))
    return [wall.distance(place) - course.reach_mm(heading, wall.inwards) for place, heading in poses]
