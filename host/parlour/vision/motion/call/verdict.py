"""From a finished attempt to a shot, or to the reason why there is no fair call and what the camera proposes."""

from collections.abc import Callable, Iterator, Sequence

from parlour.vision.motion.call.causes import Cause, Causes, cause_of
from parlour.vision.motion.call.collision import collision_call
from parlour.vision.motion.call.course import Course
from parlour.vision.motion.call.flag import Call
from parlour.vision.motion.call.leftovers import met_a_leftover
from parlour.vision.motion.call.toppling import toppling_call
from parlour.vision.motion.call.walls import wall_call
from parlour.vision.motion.follow.attempt import Attempt
from parlour.vision.motion.follow.pucks import FollowedPuck, PuckState
from parlour.vision.motion.reports import Hidden, Shot, Unsure
from parlour.vision.photos import Photo
from parlour.vision.sighting import Piece

Gap = tuple[float, float]  # the times of the frames on either side of it

# A whole bounce can hide in a gap that is longer than this.
_LONGEST_GAP_S = 0.8
# A forecast from few sights, with a guess at the friction, may be this many times too long.
_MOST_FORECAST_TIMES = 3
_DROPPED = "The camera dropped frames during the shot."
_REASONS = {
    Cause.LEFTOVER: "A puck left on the table got in the way of {}.",
    Cause.HAND: "A hand touched or covered {} before it stopped.",
    Cause.UNKNOWN: "Something out of sight, perhaps a puck left under the bridge, got in the way of {}.",
}


def call(
    attempt: Attempt, now: float, image: Callable[[], Photo], gaps: Sequence[Gap], resting: Sequence[Piece]
) -> Shot | Unsure:
    """`resting` is what is on the table now, and `image` the frame that shows it."""
    puck, blitz, layout = attempt.puck, attempt.blitz, attempt.instruments.layout
    blockers = tuple(piece for piece in resting if piece.kind == "blocker")
    courses = [Course(each, layout, attempt.instruments.tolerances) for each in attempt.pucks]
    causes = {knock: cause_of(knock, course, attempt, blockers) for course in courses for knock in course.knocks}
    collision, struck = collision_call(courses[0], courses[1], causes, layout) if blitz else (Call(), [])
    causes |= dict.fromkeys(struck, Cause.OTHER_PUCK)
    is_off = puck.state is PuckState.OFF_TABLE
    calls = {
        "side_wall": Call() if is_off else wall_call("side_wall", courses[0], causes, layout),
        "back_wall": Call() if is_off else wall_call("back_wall", courses[0], causes, layout),
        "off_table": Call(is_off),
        "collision": collision,
        "blitz_late": _lateness_call(courses, layout.table.surface.scrimmage_line),
        "blocker_down": toppling_call(attempt.blockers, blockers, courses, layout.table.pieces.get("blocker")),
    }
    if calls["collision"] == Call(happened=True):
        # It voids the play, so a doubt about these cannot change the ruling.
        calls |= {flag: Call(calls[flag].happened) for flag in ("side_wall", "back_wall", "blocker_down")}
    shot = Shot(
        released=attempt.released,
        decided=now,
        puck=None if is_off else _placed(puck),
        blitz=_placed(blitz) if blitz else None,
        flags=frozenset(flag for flag, each in calls.items() if each.happened),
        doubt=frozenset(flag for flag, each in calls.items() if each.is_fine),
        blockers=blockers,
        path=courses[0].path(attempt.released),
        blitz_path=courses[1].path(attempt.released) if blitz else [],
        speed=abs(puck.track.backward().velocity),
        frame=image() if puck.image is None else puck.image,
        calibration=attempt.instruments.close_look.calibration,
    )
    # A collision voids the play, whatever happened after it. Two pucks that were mixed up only seem to have had one.
    is_void = calls["collision"].happened and puck.suits_its_part
    if is_void or not (reason := next(_objections(attempt, courses, causes, gaps), None)):
        return shot
    is_placed = puck.piece or puck.state in (PuckState.HIDDEN, PuckState.OFF_TABLE)
    return Unsure(attempt.released, now, reason, shot if is_placed else None)


def _objections(attempt: Attempt, courses: Sequence[Course], causes: Causes, gaps: Sequence[Gap]) -> Iterator[str]:
    if not attempt.puck.is_release_seen:
        has_gap = any(0 <= attempt.released - until < _LONGEST_GAP_S for _, until in gaps)
        yield _DROPPED if has_gap else "The camera did not see the puck leave the hand."
    if not attempt.puck.suits_its_part:
        yield "That does not look like a run or pass puck."
    if met_a_leftover(courses[0], attempt):
        yield _REASONS[Cause.LEFTOVER].format("the puck")
    for course, name in zip(courses, ("the puck", "the blitz puck"), strict=False):
        puck = course.puck
        if any(_is_spoilt_by(gap, course) for gap in gaps):
            yield _DROPPED
        yield from (_REASONS[causes[knock]].format(name) for knock in course.knocks if causes[knock] in _REASONS)
        if puck.state is PuckState.LOST or not puck.state.is_final:
            was_handled = puck.hand_at and puck.hand_at[-1] >= puck.track.last.time
            yield _REASONS[Cause.HAND].format(name) if was_handled else f"The camera lost sight of {name}."
        if puck.state is PuckState.HIDDEN and (attempt.sent_another_out(puck) or _was_too_quick_to_hide(puck, attempt)):
            yield _REASONS[Cause.UNKNOWN].format(name)


def _was_too_quick_to_hide(puck: FollowedPuck, attempt: Attempt) -> bool:
    """Then something stopped it, or it left the table, or it came out unseen."""
    layout, slide = attempt.instruments.layout, puck.track.onward()
    way_mm = abs((slide.at(slide.stops_at) - slide.place).real)
    return way_mm > _MOST_FORECAST_TIMES * (layout.far_x - layout.near_x + 2 * attempt.instruments.tolerances.radius_mm)


def _is_spoilt_by(gap: Gap, course: Course) -> bool:
    (since, until), puck = gap, course.puck
    if until <= course.track.first.time or since >= puck.ended_at:
        return False
    is_lost = puck.state in (PuckState.LOST, PuckState.OFF_TABLE) and course.track.last.time <= until
    return (
        is_lost
        or until - since > _LONGEST_GAP_S
        or any(knock.since <= until and since <= knock.until for knock in course.knocks)
    )


def _lateness_call(courses: Sequence[Course], scrimmage_line: float | None) -> Call:
    if len(courses) < 2 or not scrimmage_line or (crossed_at := courses[0].crosses_at(scrimmage_line)) is None:
        return Call()
    push = courses[1].puck.push
    return Call(push.began > crossed_at, abs(push.began - crossed_at) < push.error_s)


def _placed(puck: FollowedPuck) -> Piece | Hidden:
    return puck.piece or Hidden(puck.kind, puck.kind_is_clear)
