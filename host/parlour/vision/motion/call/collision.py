"""Whether the two pucks struck each other. A collision knocks both at once; a wall or a blocker knocks only one."""

from dataclasses import dataclass

import numpy as np

from parlour.vision.motion.call.causes import Cause, Causes, is_large, is_off, is_plain_bounce, may_be_a_late_frame
from parlour.vision.motion.call.course import Course
from parlour.vision.motion.call.flag import Call
from parlour.vision.motion.call.knocks import Knock
from parlour.vision.motion.follow.layout import Layout

_STEP_S = 0.004
# A blitz puck may lie ready for this long before its push.
_POISED_S = 0.5
# A puck that is out of sight may stray this far from its forecast in a second.
_UNSEEN_MM_S = 80
# The moment of a meeting is known to about half of a frame.
_HALF_FRAME_S = 0.015
# A blocker is light. It changes a puck's velocity by no more than this share, and this much for the error.
_BLOCKER_SHARE, _BLOCKER_MM_S = 0.35, 120


@dataclass(frozen=True)
class _Meeting:
    """The stretch of time in which the pucks were near enough to have touched."""

    since: float
    until: float
    closest_at: float
    gap_mm: float  # between their outlines then
    is_seen: bool
    was_in_reach: bool  # even with no allowance for the frames' times


def collision_call(puck: Course, blitz: Course, causes: Causes, layout: Layout) -> tuple[Call, list[Knock]]:
    """And the knocks that were the collision."""
    if not (meeting := _meeting(puck, blitz)):
        return Call(), []
    tolerances = puck.tolerances
    knocks = {
        course: [knock for knock in course.knocks if knock.until > meeting.since and knock.since < meeting.until]
        for course in (puck, blitz)
    }
    struck = [each for course in knocks for each in knocks[course] if not _is_explained(each, course, causes, layout)]
    is_mutual = any(_are_opposed(one, other, tolerances.at_once_s) for one in knocks[puck] for other in knocks[blitz])
    unseen = [course for course in knocks if not course.could_show_a_knock_at(meeting.closest_at)]
    is_possible = all(knocks[course] or course in unseen for course in knocks)
    is_plain = is_mutual or any(is_large(each) and not may_be_a_late_frame(each) for each in struck)
    is_near = meeting.gap_mm < tolerances.contact_mm
    if struck and (is_mutual or (is_plain and meeting.was_in_reach) or (is_possible and is_near)):
        return Call(True, is_fine=not (is_possible and is_plain)), struck
    if is_possible:
        # Out of sight, a forecast may be astray by more than a near miss.
        is_fine = is_near or (meeting.was_in_reach and not meeting.is_seen and bool(unseen))
        return Call(meeting.gap_mm < 0 and (len(unseen) == 2 or is_mutual), is_fine), []
    # The reach of an oval is not known so finely, and any touch at speed would have shown.
    return Call(False, is_fine=meeting.is_seen and puck.shape.is_round and meeting.gap_mm < tolerances.graze_mm), []


def _meeting(puck: Course, blitz: Course) -> _Meeting | None:
    tolerances, start = puck.tolerances, max(puck.times[0], blitz.puck.push.began - _POISED_S)
    times = np.arange(start, max(puck.times[-1], blitz.times[-1], start) + 2 * _STEP_S, _STEP_S)
    apart = puck.at(times) - blitz.at(times)
    gaps = np.minimum(np.abs(apart), np.abs(puck.headed_for(times) - blitz.headed_for(times)))
    gaps -= puck.radius_mm + blitz.radius_mm
    unseen_s = puck.unseen_s(times) + blitz.unseen_s(times)
    closing = min(np.abs(np.diff(apart)).max() / _STEP_S, tolerances.fastest_mm_s)
    spare = gaps - 2 * tolerances.contact_mm - _UNSEEN_MM_S * unseen_s
    near = times[spare < closing * _HALF_FRAME_S].tolist()
    if not near:
        return None
    closest, since, until = gaps.argmin(), near[0] - tolerances.at_once_s / 2, near[-1] + tolerances.at_once_s / 2
    return _Meeting(since, until, times[closest], float(gaps.min()), not unseen_s[closest], bool(spare.min() < 0))


def _is_explained(knock: Knock, course: Course, causes: Causes, layout: Layout) -> bool:
    match causes[knock]:
        case Cause.WALL:
            walls = (wall for wall in layout.walls if is_off(wall, knock, course))
            # Out of sight, a collision and a bounce can pass for one knock.
            return (knock.is_simple or not knock.is_unseen) and any(is_plain_bounce(wall, knock) for wall in walls)
        case Cause.BLOCKER:
            return abs(knock.change) < _BLOCKER_SHARE * abs(knock.before) + _BLOCKER_MM_S
        case Cause.PUSH:
            return not is_large(knock) or (knock.change / knock.before).real > 0
    return False


def _are_opposed(one: Knock, other: Knock, at_once_s: float) -> bool:
    is_at_once = one.since < other.until + at_once_s / 2 and other.since < one.until + at_once_s / 2
    return is_at_once and (one.change / other.change).real < 0
