"""Linking detections into tracks, from one overview to the next. Longer absences are for `pucks` to bridge."""

import math
from collections import deque
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from parlour.vision.motion.detect.detection import Blob, Detection, blobs_in, detect, detect_blob
from parlour.vision.motion.detect.overview import Overview
from parlour.vision.motion.follow.tracks import Track
from parlour.vision.motion.plan import Mask
from parlour.vision.motion.tolerances import Tolerances

# A puck on print of its own colour scores little. That is enough where it was expected, but not anywhere else.
_EXPECTED_SCORE, _NEW_SCORE = 0.1, 0.2
# Among other things that move, at least this share of a puck must show its own colour.
_LEAST_MATCH = 0.4
# And this much where it was not expected, since one puck may come out of the bridge just as the other goes in.
_LEAST_MATCH_ELSEWHERE = 0.3
# A puck on a table of nearly its own colour differs from it by this share of the usual threshold.
_NEW = 0.75
# A blob moves if this share of it has just changed.
_MOVING_SHARE = 0.08
# A wrong time or a bounce can put a puck this share of its step from where it was expected.
_STEP_SHARE = 0.7
# A puck that was slow may have been struck, and leave at this speed.
_STRUCK_MM_S = 1500
# A track that nobody claims ends when it has stayed this long within this distance.
_STOPPED = (0.25, 5.0)
# A repeat shows in a puck that should have gone this far. Less than this share of its area has then changed.
_LEAST_STEP_MM, _REPEAT_SHARE = 3.0, 0.35
# A puck that seems to stand for longer has been stopped dead, unless nothing at all changes.
_LONGEST_REPEAT_S, _LONGEST_FREEZE_S = 0.08, 1.0
# Even across frames that were lost, no track that nobody claims is taken up after longer than this.
_STALE_S = 0.5
# A track with fewer detections than this may be the very puck that is awaited out of the bridge.
_SETTLED_SIGHTS = 4
# These bound the time that a busy picture takes.
_MOST_TRACKS, _MOST_BLOBS, _MOST_TRIES = 6, 4, 2


def moving_blobs(overview: Overview, changed: Mask | None) -> list[Blob]:
    """With no `changed`, those that lie still too."""
    blobs = blobs_in(overview, overview.fresh > _NEW)
    return [blob for blob in blobs if changed is None or blob.share_of(changed) > _MOVING_SHARE]


def new_pucks(overview: Overview, blobs: Sequence[Blob]) -> Iterator[Detection]:
    """Those that look like a puck with no hand at it."""
    for blob in blobs[:_MOST_BLOBS]:
        if (detection := detect_blob(overview, blob)) and detection.is_alone and detection.score > _NEW_SCORE:
            yield detection


def is_same_puck(detection: Detection) -> bool:
    """Whether something that was found where a puck was expected, and by its colour, is that puck."""
    return detection.score > _EXPECTED_SCORE and (detection.is_alone or detection.match > _LEAST_MATCH)


class Linker:
    def __init__(self, tolerances: Tolerances) -> None:
        self._tolerances = tolerances
        self.tracks: list[Track] = []
        self.ended: deque[Track] = deque(maxlen=2 * _MOST_TRACKS)
        self._times: deque[float] = deque(maxlen=2)  # of the last overviews

    def link(self, overview: Overview, changed: Mask, claimed: Collection[Track], is_seeking: bool) -> bool:
        """Add an overview to the tracks, and start new ones. False if it is only the frame before, again.

        Tracks that are `claimed` go on when they stop. While `is_seeking`, a puck that lies still starts a track too.
        """
        if self._is_repeat(overview, changed):
            return False
        # What was last followed may be from long ago, and would take a new puck for its own.
        self.tracks = [each for each in self.tracks if each in claimed or overview.time - each.last.time < _STALE_S]
        expected = {track: found for track in self.tracks if (found := self._where_expected(track, overview))}
        taken: list[complex] = []
        # Where two tracks have found one puck, it belongs to the one whose colour it has.
        for track, detection in sorted(expected.items(), key=lambda pair: -pair[1].match):
            if self._is_free(detection.place, taken):
                track.add(detection)
                taken.append(detection.place)
        blobs = [
            blob for blob in moving_blobs(overview, None if is_seeking else changed) if self._is_free(blob.place, taken)
        ]
        # One puck may come out of the bridge just as another goes in, and their colours may be much alike.
        awaited = [each.onward().at(overview.time) for each in claimed if each not in self.tracks]
        for track in self.tracks:
            is_new = len(track.detections) < _SETTLED_SIGHTS
            others = [blob for blob in blobs if is_new or self._is_free(blob.place, awaited)]
            if track.last.time in self._times and (found := self._elsewhere(track, overview, others)):
                track.add(found)
                blobs = [blob for blob in blobs if self._is_free(blob.place, [found.place])]
                taken.append(found.place)
        for detection in new_pucks(overview, blobs):
            if self._is_free(detection.place, taken) and len(self.tracks) < _MOST_TRACKS:
                self.tracks.append(Track(detection, self._tolerances))
                taken.append(detection.place)
        going_on = [track for track in self.tracks if self._goes_on(track, overview.time, track in claimed)]
        self.ended.extend(track for track in self.tracks if track not in going_on and track.detections[1:])
        self.tracks = going_on
        self._times.append(overview.time)
        return True

    def end(self, track: Track) -> None:
        self.tracks = [each for each in self.tracks if each is not track]
        if track not in self.ended:
            self.ended.append(track)

    def _is_repeat(self, overview: Overview, changed: Mask) -> bool:
        """Restreamers and phones send pictures twice. An encoder makes the two differ, but no puck has moved."""
        seen = [track for track in self.tracks if track.last.time == self._times[-1]]
        seconds = overview.time - self._times[-1] if seen else math.inf
        moving = [track for track in seen if abs(track.onward().at(overview.time) - track.last.place) > _LEAST_STEP_MM]
        is_quick = any(abs(track.onward().velocity) > self._tolerances.slowest_release_mm_s for track in seen)
        if is_quick and seconds < _LONGEST_FREEZE_S and not changed.any():
            return True
        # A puck that has been seen only once was on the move, or it would not have started a track.
        moving = moving or [track for track in seen if not track.detections[1:]]
        if not moving or seconds > _LONGEST_REPEAT_S:
            return False
        for track in moving:
            window = overview.plan.around(track.last.place, 1.5 * self._tolerances.radius_mm)
            if np.count_nonzero(changed[window]) * overview.plan.cell_mm**2 > _REPEAT_SHARE * self._tolerances.puck_mm2:
                return False
        return not any(self._has_moved(track, overview) for track in moving)

    def _has_moved(self, track: Track, overview: Overview) -> bool:
        slide = track.onward()
        found = detect(overview, slide.place, self._tolerances.width_mm / 4, slide.velocity, track.colour)
        step_mm = max(abs(slide.at(overview.time) - slide.place), _LEAST_STEP_MM)
        # A first detection is made without knowing the colour, and so may differ a little from a second.
        least_mm = step_mm / 3 if track.detections[1:] else self._tolerances.unclear_error_mm
        return not found or abs(found.place - slide.place) > least_mm

    def _where_expected(self, track: Track, overview: Overview) -> Detection | None:
        slide, seconds = track.onward(), overview.time - track.last.time
        if seconds > self._tolerances.gap_s:
            return None
        reach_mm = self._tolerances.width_mm / 2 + _STEP_SHARE * abs(slide.velocity) * min(seconds, 0.05)
        return self._find(track, overview, slide.at(overview.time), reach_mm, slide.velocity_at(overview.time))

    def _elsewhere(self, track: Track, overview: Overview, blobs: Sequence[Blob]) -> Detection | None:
        """A puck that has only been seen once, or has just been knocked, may be any blob that it could reach."""
        slide, seconds, tolerances = track.onward(), overview.time - track.last.time, self._tolerances
        speed = max(1.5 * abs(slide.velocity), _STRUCK_MM_S) if track.detections[1:] else tolerances.fastest_mm_s
        reach_mm = tolerances.width_mm / 2 + speed * min(seconds, tolerances.gap_s)
        near = [blob for blob in blobs if abs(blob.place - slide.place) <= reach_mm]
        for blob in sorted(near, key=lambda blob: abs(blob.place - slide.at(overview.time)))[:_MOST_TRIES]:
            found = self._find(track, overview, blob.place, tolerances.radius_mm, (blob.place - slide.place) / seconds)
            if found and found.score > _NEW_SCORE and found.match > _LEAST_MATCH_ELSEWHERE:
                return found
        return None

    def _find(
        self, track: Track, overview: Overview, guess: complex, reach_mm: float, velocity: complex
    ) -> Detection | None:
        found = detect(overview, guess, reach_mm, velocity, track.colour)
        is_alike = found and track.colour_distance(found.colour) < self._tolerances.same_puck_levels
        return found if found and is_alike and is_same_puck(found) else None

    def _is_free(self, place: complex, taken: list[complex]) -> bool:
        return all(abs(place - other) > 0.8 * self._tolerances.width_mm for other in taken)

    def _goes_on(self, track: Track, now: float, is_claimed: bool) -> bool:
        if now - track.last.time > self._tolerances.gap_s:
            return False
        is_held = not any(detection.is_alone for detection in track.since(now - self._tolerances.gap_s))
        return is_claimed or not (is_held or track.has_stayed(*_STOPPED))
