"""Going back from where a puck was first noticed to where and when it was pushed."""

import math
from dataclasses import dataclass

import numpy as np

from parlour.vision.motion.detect.detection import Detection, detect
from parlour.vision.motion.detect.recent import RecentFrames
from parlour.vision.motion.follow.layout import Direction, Layout
from parlour.vision.motion.follow.linking import is_same_puck
from parlour.vision.motion.follow.tracks import Track, unit
from parlour.vision.motion.tolerances import Tolerances

# Speeds are compared over steps this long. A push has ended at this share of the top speed.
_STEP_S, _FULL_SPEED = 0.06, 0.85
# Frames with wrong times cannot make a speed seem lower than this share of itself, less this much.
_SLOWER_SHARE, _SLOWER_MM_S = 0.55, 60
# A puck that moves less than this between frames is not yet being pushed.
_POISED_MM = 1.5
_LONGEST_PUSH_S = 0.7
# A push strays from its line by no more than this much, and this share of the way.
_ASTRAY_MM, _ASTRAY_SHARE = 5, 0.15
# When the puck cannot be seen in the hand: how long before its release a push begins, and how far out that may be.
_USUAL_PUSH_S, _USUAL_PUSH_ERROR_S = 0.22, 0.15
# Going back under the bridge, a puck may be this far from its line, and this share of the way that it was unseen.
_WAY_IN_MM, _WAY_IN_SHARE = 25, 0.2
# It is sought in this many frames, and must score this well.
_WAY_IN_LOOKS, _WAY_IN_SCORE = 6, 0.3
# A rebound is looked for this long before it, and must show this share of the puck's colour.
_REBOUND_S, _REBOUND_MATCH = 0.1, 0.5
# A puck within this many radii of a wall may be about to bounce, or have just done so.
_BESIDE_WALL_RADII = 3
# The length of a hand.
_HAND_MM = 100


@dataclass(frozen=True)
class Push:
    began: float
    error_s: float
    place: complex  # as far back as the puck could be followed


def speeds_of(detections: list[Detection]) -> list[float]:
    """The speed from each detection but the last. It spans two steps, since a repeated frame halves it over one."""
    speeds = []
    for index, start in enumerate(detections[:-1]):
        end = next((each for each in detections[index + 2 :] if each.time - start.time >= _STEP_S), detections[-1])
        speeds.append(abs(end.place - start.place) / (end.time - start.time))
    return speeds


def since_release(detections: list[Detection]) -> list[Detection]:
    """Only a hand makes a puck go faster, so it was let go when it last did."""
    release, top = 0, 0.0
    for index, speed in reversed(list(enumerate(speeds_of(detections)))):
        if speed < _SLOWER_SHARE * top - _SLOWER_MM_S:
            break
        top = max(top, speed)
        release = index if speed >= _FULL_SPEED * top else release
    return detections[release:]


def find_way_in(track: Track, recent: RecentFrames, layout: Layout, direction: Direction) -> Detection | None:
    """For a puck that was first seen beyond its own side: the last sight of it there, if it came from there."""
    slide, looks = track.backward(), 0
    for overview in recent.back_from(track.first.time):
        place = slide.at(overview.time)
        guess = layout.rebounded(place)
        if not layout.is_own_side(guess, direction):
            continue
        reach_mm = _WAY_IN_MM + _WAY_IN_SHARE * abs(place - slide.place) + abs(guess - place)
        found = detect(overview, guess, reach_mm, slide.velocity_at(overview.time), track.colour)
        if found and found.score > _WAY_IN_SCORE and is_same_puck(found):
            is_alike = track.colour_distance(found.colour) < overview.tolerances.same_puck_levels
            if is_alike and layout.is_own_side(found.place, direction):
                return found
        if (looks := looks + 1) >= _WAY_IN_LOOKS:
            break
    return None


def was_pushed_under(track: Track, recent: RecentFrames, layout: Layout) -> bool:
    """For a puck that was first seen leaving the bridge: whether a hand moved where it must have gone in."""
    slide = track.backward()
    entry = layout.rebounded(slide.from_x(layout.near_x - _HAND_MM))
    later = None
    for overview in recent.back_from(track.first.time):
        before_bridge_mm = layout.near_x - slide.at(overview.time).real
        if before_bridge_mm > 4 * _HAND_MM:
            break
        if later and before_bridge_mm > 0:
            moved = later.change_from(overview)[overview.plan.around(entry, _HAND_MM)]
            if np.count_nonzero(moved) * overview.plan.cell_mm**2 > overview.tolerances.puck_mm2 / 2:
                return True
        later = overview
    return False


def trace_back(track: Track, recent: RecentFrames, layout: Layout) -> Push:
    """Follow a puck back into the hand. The track then starts at its release."""
    traced = [_seen_whole(each, track, recent) for each in track.detections]
    velocity, unmoved = track.backward().velocity, None
    for overview in recent.back_from(track.first.time):
        first = traced[0]
        seconds = first.time - overview.time
        if seconds > overview.tolerances.gap_s or track.first.time - overview.time > _LONGEST_PUSH_S:
            break
        # It was no faster before, and may have been much slower.
        step = velocity * (unmoved.time - overview.time if unmoved else seconds)
        reach_mm = 0.6 * abs(step) + overview.tolerances.width_mm / 4
        found = detect(overview, first.place - 0.7 * step, reach_mm, velocity, track.colour, at_rest=True)
        if not found or not is_same_puck(found):
            continue
        # A push is straight, and only a wall turns a slide.
        way = (first.place - found.place) / unit(velocity)
        has_turned = abs(way.imag) > _ASTRAY_MM + _ASTRAY_SHARE * way.real
        has_bounced = found.match > _REBOUND_MATCH and _is_beside_a_wall(first, layout, overview.tolerances)
        if way.real < -_POISED_MM or (has_turned and not has_bounced):
            continue
        if abs(way) >= _POISED_MM:
            velocity = unit(velocity) * (way if has_turned else abs(way)) / seconds
            traced, unmoved = [found, *traced], None
        elif unmoved:
            traced = [found, unmoved, *traced]
            break
        else:
            # Once, it may be a repeated frame.
            unmoved = found
    track.detections = since_release(traced)
    release = len(traced) - len(track.detections)
    return _push(traced[: release + 2]) or Push(track.first.time - _USUAL_PUSH_S, _USUAL_PUSH_ERROR_S, traced[0].place)


def _is_beside_a_wall(seen: Detection, layout: Layout, tolerances: Tolerances) -> bool:
    sides = (wall for wall in layout.walls if wall.flag == "side_wall")
    return any(wall.distance(seen.place) < _BESIDE_WALL_RADII * tolerances.radius_mm for wall in sides)


def came_off_own_wall(track: Track, push: Push, recent: RecentFrames, radius_mm: float) -> bool:
    """Whether a puck that seems to set off from the offense's end wall had only been slid back into it."""
    slide = track.backward()
    if push.place.real - radius_mm > abs(slide.velocity) * _REBOUND_S:
        return False
    bounced_at = slide.time - (slide.place.real - radius_mm) / max(slide.velocity.real, 1)
    # One sight is not enough, since a hand that shoots from the end of the table may have the puck's colour.
    sights: list[Detection] = []
    for before_s in (_REBOUND_S, 2 * _REBOUND_S):
        if not (earlier := next(recent.back_from(bounced_at - before_s), None)):
            return False
        # It came in faster than it left.
        way_mm = 2 * abs(slide.velocity) * (bounced_at - earlier.time)
        guess = complex(radius_mm + way_mm, push.place.imag)
        found = detect(earlier, guess, 0.7 * way_mm, -slide.velocity, track.colour)
        if not (found and found.is_alone and found.score > _WAY_IN_SCORE and found.match > _REBOUND_MATCH):
            return False
        sights.append(found)
    near, far = sights
    return (far.place - near.place).real > _SLOWER_SHARE * abs(slide.velocity) * (near.time - far.time) > 0


def _seen_whole(detection: Detection, track: Track, recent: RecentFrames) -> Detection:
    """While a puck overlaps the place where it lay, only its front is new, which puts it ahead of itself."""
    overview = recent.overview_at(detection.time)
    if not overview or abs(detection.place - track.first.place) > 2 * overview.tolerances.radius_mm:
        return detection
    found = detect(overview, detection.place, overview.tolerances.width_mm / 2, 0j, track.colour, at_rest=True)
    return found if found and is_same_puck(found) else detection


def _push(pushed: list[Detection]) -> Push | None:
    """For a puck that was seen to gather speed from rest: the way that it has gone grows as the square of the time."""
    if len(pushed) < 3 or abs(pushed[1].place - pushed[0].place) > _POISED_MM:
        return None
    moved = [(each.time, way) for each in pushed if (way := abs(each.place - pushed[0].place)) > 3 * _POISED_MM]
    if len(moved) < 2 or moved[1][1] <= moved[0][1]:
        return None
    (first_at, first), (second_at, second) = ((time, math.sqrt(way)) for time, way in moved[:2])
    began = max(first_at - (second_at - first_at) * first / (second - first), first_at - _USUAL_PUSH_S)
    # Fingers on the puck hide its first movement.
    is_plain = all(each.is_alone for each in pushed)
    return Push(began, (second_at - first_at) * (1 if is_plain else 2.5), pushed[0].place)
