"""What each knock on a puck came from, leaving the other puck out of account."""

import cmath
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from parlour.vision.motion.call.course import Course
from parlour.vision.motion.call.knocks import Knock
from parlour.vision.motion.close_look import place_of
from parlour.vision.motion.follow.attempt import Attempt
from parlour.vision.motion.follow.layout import Wall
from parlour.vision.motion.follow.tracks import unit
from parlour.vision.sighting import Piece

# A knock is in a direction from this many standard deviations.
_IN_DIRECTION = 3.0
# A wall takes little from the speed along it: at most this share of what it gives, and this share of the speed.
_WALL_DRAG, _WALL_LOSS = 0.5, 0.12
# A knock is large from this many mm/s, plus a share of the speed: the first across the slide, the second along it.
_LARGE_MM_S, _LARGE_SHARES, _LARGE_SURENESS = 120, (0.07, 0.35), 6.0
# A frame's wrong time can multiply a puck's speed by up to this much, and turns it by less than this.
_LATE_FRAME_GAIN, _STRAIGHT_ON_RADIANS = 2.2, 0.08
# For this long after its first detection, a puck on its player's side may still be in the fingers.
_IN_FINGERS_S = 0.15
# A struck thing is first seen up to this long after the knock.
SETS_OFF_S = 0.27


class Cause(Enum):
    WALL = auto()
    OTHER_PUCK = auto()
    BLOCKER = auto()
    LEFTOVER = auto()  # a puck that was lying on the table
    OBJECT = auto()  # something that was seen to be struck, and is no piece
    HAND = auto()
    UNKNOWN = auto()
    PUSH = auto()  # the end of it
    NOISE = auto()  # an error in the detections or their times


Causes = dict[Knock, Cause]


def cause_of(knock: Knock, course: Course, attempt: Attempt, blockers_after: Sequence[Piece]) -> Cause:
    layout, direction = attempt.instruments.layout, course.puck.direction
    walls = [wall for wall in layout.walls if is_off(wall, knock, course)]
    if any(is_plain_bounce(wall, knock) for wall in walls):
        return Cause.WALL
    if _is_at_blocker(knock, course, attempt, blockers_after):
        return Cause.BLOCKER
    is_within_reach = all(layout.is_own_side(place, direction) for place in knock.possible_places.tolist())
    if is_within_reach and knock.time < course.track.first.time + _IN_FINGERS_S:
        return Cause.WALL if walls else Cause.PUSH
    if cause := _struck_thing(knock, course, attempt):
        return cause
    if walls or not is_large(knock):
        return Cause.WALL if walls else Cause.NOISE
    at_once_s = course.tolerances.at_once_s
    if any(np.abs(knock.possible_times - time).min() < at_once_s for time in course.puck.hand_at):
        return Cause.HAND
    return Cause.NOISE if may_be_a_late_frame(knock) else Cause.UNKNOWN


def wall_gap_mm(wall: Wall, knock: Knock, course: Course) -> float:
    return min(map(wall.distance, knock.possible_places.tolist())) - course.radius_mm


def is_off(wall: Wall, knock: Knock, course: Course) -> bool:
    """Whether it came beside a wall, and sent the puck away from it."""
    is_beside = wall_gap_mm(wall, knock, course) < _near_mm(knock, course) + course.tolerances.error_mm
    return is_beside and knock.sureness(wall.inwards) > _IN_DIRECTION


def is_plain_bounce(wall: Wall, knock: Knock) -> bool:
    along = 1j * wall.inwards
    allowed = _WALL_DRAG * wall.speed(knock.change) + _WALL_LOSS * abs(knock.before)
    return abs((knock.change / along).real) < allowed or abs(knock.sureness(along)) < _IN_DIRECTION


def is_large(knock: Knock) -> bool:
    """Whether it is too large to be an error in the detections or their times."""
    along = unit(knock.before)
    return any(
        abs((knock.change / direction).real) > _LARGE_MM_S + share * abs(knock.before)
        and abs(knock.sureness(direction)) > _LARGE_SURENESS
        for direction, share in zip((1j * along, along), _LARGE_SHARES, strict=True)
    )


def may_be_a_late_frame(knock: Knock) -> bool:
    """Around a repeated frame, a puck seems to dawdle and then to go straight on at up to twice the speed."""
    gain = knock.after / (knock.before or 1)
    return 1 < gain.real < _LATE_FRAME_GAIN and abs(cmath.phase(gain)) < _STRAIGHT_ON_RADIANS


def _near_mm(knock: Knock, course: Course) -> float:
    return course.tolerances.contact_mm * (2 if knock.is_unseen else 1)


def _is_at_blocker(knock: Knock, course: Course, attempt: Attempt, after: Sequence[Piece]) -> bool:
    if not (shape := attempt.instruments.layout.table.pieces.get("blocker")):
        return False
    stayed = [each.place for each in attempt.blockers if each.is_in_place]
    starts = [each.place for each in attempt.blockers if not each.is_in_place]
    ends = [end for end in map(place_of, after) if all(abs(end - place) > shape.width / 2 for place in stayed)]
    # One that has been sent sliding may be met again anywhere on its way.
    ways = [place for start in starts for end in ends for place in np.linspace(start, end, 30).tolist()]
    flying = (track for track in attempt.others if attempt.is_blocker(track))
    ways += [each.place for track in flying for each in track.detections if abs(each.time - knock.time) < SETS_OFF_S]
    reach_mm = course.radius_mm + shape.height / 2 + 2 * course.tolerances.contact_mm
    return any(np.abs(knock.possible_places - place).min() < reach_mm for place in stayed + starts + ends + ways)


def _struck_thing(knock: Knock, course: Course, attempt: Attempt) -> Cause | None:
    tolerances = course.tolerances
    reach_mm = 2 * tolerances.radius_mm + _near_mm(knock, course)
    for track in attempt.others if is_large(knock) else ():
        set_off = -tolerances.at_once_s < track.first.time - knock.time < SETS_OFF_S
        is_beside = abs(track.backward().at(knock.time) - knock.place) < 1.5 * reach_mm
        if set_off and is_beside and abs(track.way) > tolerances.radius_mm:
            if attempt.is_blocker(track):
                return Cause.BLOCKER
            is_puck = track not in attempt.struck or attempt.struck[track].fits_well
            return Cause.LEFTOVER if is_puck else Cause.OBJECT
    for leftover in attempt.leftovers:
        is_beside = np.abs(knock.possible_places - leftover.place).min() < reach_mm
        if is_beside and (not leftover.is_in_place or is_large(knock)):
            return Cause.LEFTOVER
    return None
