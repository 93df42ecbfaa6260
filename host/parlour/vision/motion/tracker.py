"""Frames in, shots out. A file and a live camera go through this alike."""

import math
from collections import deque
from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np

from parlour.errors import InputError
from parlour.vision.calibration import Calibration
from parlour.vision.frames import Frame, Size
from parlour.vision.motion.aim import Aim
from parlour.vision.motion.call.verdict import Gap, call
from parlour.vision.motion.close_look import CloseLook, place_of
from parlour.vision.motion.detect.detection import Detection
from parlour.vision.motion.detect.overview import Overview, Overviewer
from parlour.vision.motion.detect.recent import RecentFrames
from parlour.vision.motion.detect.view_check import Trouble, ViewCheck
from parlour.vision.motion.follow.attempt import Attempt
from parlour.vision.motion.follow.layout import OFFENSE, Layout
from parlour.vision.motion.follow.linking import Linker
from parlour.vision.motion.follow.pucks import Instruments, PuckState
from parlour.vision.motion.follow.rebuff import rebuffed_at
from parlour.vision.motion.follow.release import released_puck
from parlour.vision.motion.follow.trigger import is_promising, seconds_to_go_back
from parlour.vision.motion.pace import Pace
from parlour.vision.motion.plan import Mask
from parlour.vision.motion.reports import Pieces, Report, ShotDue, Unsure
from parlour.vision.motion.resting import RestingPieces
from parlour.vision.motion.tolerances import Tolerances
from parlour.vision.motion.witness import Witness
from parlour.vision.photos import Photo
from parlour.vision.sighting import Piece

State = Literal["ready", "tracking"] | Trouble

# Every frame of a shot is followed, or every other one while nothing can happen to the puck.
_UNEVENTFUL_LOOK_S = 0.045
_CHECK_VIEW_EVERY_S = 0.85
# A hand that only pauses is not worth a close look.
_SETTLED_S = 0.4
# Close looks in one survey: between shots, and when a call depends on it.
_LOOKS_BETWEEN_SHOTS, _LOOKS_FOR_A_CALL = 2, 6
# A puck that is first seen this soon after a gap may have been shot during it.
_AFTER_GAP_S = 0.7
_BETWEEN_SHOTS_S = 0.6
# A piece that is first found this soon after a hand was there was put down.
_PUT_DOWN_S = 1.0
_REASONS: dict[Trouble, str] = {
    "too_dark": "It became too dark to follow the shot.",
    "no_colour": "The picture lost its colour during the shot.",
    "blocked": "The camera's view was blocked during the shot.",
    "moved": "The camera moved during the shot.",
}


class Tracker:
    def __init__(self, calibration: Calibration) -> None:
        self._aim = Aim(calibration)
        self._attempt: Attempt | None = None
        self._witness = Witness()
        self._told: tuple[Piece, ...] | None = None
        self._gaps: deque[Gap] = deque(maxlen=64)
        self._latest: Frame | None = None
        self._followed_at = self._went_back_at = -math.inf
        self._last_shot = -math.inf, -math.inf  # when it was released, and when it was called
        self._build_stages(calibration)

    @property
    def calibration(self) -> Calibration:
        """As the camera now stands."""
        return self._instruments.close_look.calibration

    @property
    def state(self) -> State:
        return self._aim.trouble or ("tracking" if self._attempt else "ready")

    @property
    def idle_until(self) -> float:
        """No frame from before this time can bring a call, so there is no hurry to hand them over."""
        if self._attempt:
            return self._attempt.undecided_until
        return self._next_look_at(self._latest.time) if self._latest and not self._is_following else -math.inf

    def expect(self, due: ShotDue | None) -> None:
        """While a shot is due, a puck that comes to rest without a track is proposed as that shot."""
        self._witness.expect(due)

    def feed(self, time: float, image: Photo) -> list[Report]:
        """Take the next frame, which must not be written to afterwards. `time` is when it was captured, in seconds."""
        return self.watch(Frame(time, image))

    def watch(self, frame: Frame) -> list[Report]:
        """As `feed`, for a frame that need not be decoded unless it is looked at."""
        _check_size(self.calibration, frame.size)
        earlier = self._latest
        if earlier and frame.time <= earlier.time:
            return []
        self._latest = frame
        self._recent.add(frame)
        if earlier and frame.time - earlier.time > self._tolerances.gap_s and not self._is_following:
            self._gaps.append((earlier.time, frame.time))
        if not (self._is_time_to_follow(frame.time) if self._is_following else self._is_time_to_look(frame.time)):
            return []
        if is_checked := self._is_time_to_check(frame.time):
            # So that one decoding serves both the overview and the check.
            self._overviewer.reduced(frame, with_rails=True)
        overview = self._recent.overview(frame)
        if is_checked and (reports := self._check_view(frame, overview)) is not None:
            return reports
        reports = self._follow(frame) if self._is_following else self._look_out(frame, overview)
        if not reports and self._followed_at == frame.time and not self._is_following:
            reports = self._account_for_blitz(frame)
        if not self._attempt and self._pace.is_time_to_survey(frame.time) and not reports:
            reports += self._survey(frame, overview)
        return [*reports, *self._witness.give_up(frame.time)]

    def interrupt(self, reason: str) -> list[Report]:
        """Give up any shot that is under way, as when the frames stop."""
        now = self._latest.time if self._latest else 0
        return [*self._abandon(reason), *self._witness.give_up(now, patient=False)]

    def finish(self, reason: str) -> list[Report]:
        """There will be no more frames for now. A shot that was only waiting to be surer is called as it stands."""
        attempt, reports = self._attempt, []
        if attempt and self._latest and not attempt.was_no_shot and all(puck.state.is_final for puck in attempt.pucks):
            reports = self._decide(attempt, self._latest, np.zeros_like(self._overviewer.watched))
        return [*reports, *self.interrupt(reason)]

    def _build_stages(self, calibration: Calibration) -> None:
        self._tolerances = tolerances = Tolerances.of(calibration)
        self._overviewer = overviewer = Overviewer(
            calibration, tolerances, self._latest.time if self._latest else -math.inf
        )
        self._recent = RecentFrames(overviewer)
        self._layout = Layout(calibration.table, overviewer.plan, tolerances.radius_mm)
        self._instruments = Instruments(tolerances, self._layout, self._recent, CloseLook(calibration))
        self._view_check = ViewCheck(calibration, overviewer)
        self._linker = Linker(tolerances)
        self._resting = RestingPieces(self._instruments.close_look)
        self._looked_at: Overview | None = None
        self._pace = Pace(overviewer, self._layout)
        self._hand_at = np.full(overviewer.plan.shape, -np.inf)

    @property
    def _is_following(self) -> bool:
        return bool(self._attempt) or any(
            is_promising(track, self._followed_at, self._instruments, self._went_back_at)
            for track in self._linker.tracks
        )

    def _is_time_to_check(self, now: float) -> bool:
        return now - self._aim.checked_at >= _CHECK_VIEW_EVERY_S

    def _is_time_to_follow(self, now: float) -> bool:
        is_soon = now - self._followed_at < _UNEVENTFUL_LOOK_S
        return not (is_soon and self._attempt and self._attempt.is_uneventful(self._followed_at))

    def _is_time_to_look(self, now: float) -> bool:
        return now >= self._next_look_at(now)

    def _next_look_at(self, now: float) -> float:
        if self._aim.trouble:
            return self._aim.checked_at + _CHECK_VIEW_EVERY_S
        return self._pace.next_look_at(now, self._looked_at) if self._looked_at else -math.inf

    def _check_view(self, frame: Frame, overview: Overview, for_a_call: bool = False) -> list[Report] | None:
        """None if all is as it was. Otherwise the camera cannot judge or has moved, and any shot is given up."""
        aim = self._aim
        aim.check(self._view_check, frame, overview, for_a_call)
        if aim.calibration is not self.calibration:
            self._build_stages(aim.calibration)
        elif not aim.trouble:
            return None
        self._looked_at = None
        return [*self._abandon(_REASONS[aim.trouble or "moved"]), *self._witness.give_up(frame.time)]

    def _abandon(self, reason: str) -> list[Unsure]:
        attempt, self._attempt, self._linker.tracks = self._attempt, None, []
        if not (attempt and attempt.puck.is_credible and self._latest):
            return []
        return self._witness.answer(Unsure(attempt.released, self._latest.time, reason))

    def _look_out(self, frame: Frame, overview: Overview) -> list[Report]:
        """One look in several frames. If it shows a puck on the move, go back and follow it through the others."""
        earlier = self._looked_at or overview
        changed, was_calm = overview.change_from(earlier), self._pace.is_calm(frame.time)
        if self._pace.note_look(overview, earlier, changed):
            self._hand_at[overview.hands] = frame.time
            if seconds := seconds_to_go_back(overview, earlier, changed, self._instruments):
                # Out of a calm, most of a short slide may have passed since the last look.
                return self._go_back(frame, max(seconds, was_calm * (frame.time - earlier.time)))
        self._looked_at = overview
        return []

    def _go_back(self, frame: Frame, seconds: float) -> list[Report]:
        frames = self._recent.frames(max(frame.time - seconds, self._followed_at), frame.time)
        self._looked_at, self._went_back_at = next(self._recent.back_from(frames[0].time), None), frame.time
        return [report for each in frames for report in self._follow(each)]

    def _follow(self, frame: Frame) -> list[Report]:
        overview, earlier, attempt = self._recent.overview(frame), self._looked_at, self._attempt
        changed = overview.change_from(earlier or overview)
        was_following = self._is_following
        pucks = attempt.pucks if attempt else []
        # A puck that was covered may be lying still by the time that it shows again.
        is_seeking = any(puck.state is PuckState.COVERED for puck in pucks)
        claimed = [puck.track for puck in pucks if puck.state is not PuckState.TAKEN]
        if not self._linker.link(overview, changed, claimed, is_seeking):
            self._recent.discard(frame)
            return []
        if earlier and was_following and frame.time - earlier.time > self._tolerances.gap_s:
            self._gaps.append((earlier.time, frame.time))
        self._looked_at, self._pace.stirred_at, self._followed_at = overview, frame.time, frame.time
        self._attempt = attempt = attempt or self._new_attempt(frame, changed)
        if not attempt or not attempt.update(overview, changed, self._linker.tracks):
            return []
        if attempt.was_no_shot:
            # If it is a puck after all, and is shot, it starts a new track.
            self._attempt = None
            self._linker.end(attempt.puck.track)
            return []
        reports = self._check_view(frame, overview, for_a_call=True)
        return self._decide(attempt, frame, changed) if reports is None else reports

    def _new_attempt(self, frame: Frame, changed: Mask) -> Attempt | None:
        for track in self._linker.tracks:
            after_gap = any(0 <= track.first.time - until < _AFTER_GAP_S for _, until in self._gaps)
            puck = released_puck(track, OFFENSE, frame.time, self._instruments, after_gap)
            if puck and not self._is_from_last_shot(puck.track.first):
                # A blocker may have been put down only a moment ago.
                self._survey_blockers(frame, changed, _LOOKS_BETWEEN_SHOTS)
                return Attempt(puck, self._resting.things, self._linker.ended, self._instruments)
        return None

    def _is_from_last_shot(self, first: Detection) -> bool:
        """A piece that it struck may still slide. That leads back to its release, or comes out of the bridge."""
        released, decided = self._last_shot
        since = released if self._layout.is_own_side(first.place, OFFENSE) else decided
        return first.time < since + _BETWEEN_SHOTS_S

    def _decide(self, attempt: Attempt, frame: Frame, changed: Mask) -> list[Report]:
        self._attempt, self._linker.tracks, self._last_shot = None, [], (attempt.released, frame.time)
        self._survey_blockers(frame, changed, _LOOKS_FOR_A_CALL, attempt.resting_pucks)
        report = call(attempt, frame.time, lambda: frame.image, self._gaps, self._resting.pieces)
        if isinstance(report, Unsure) and not report.proposal:
            return [*self._witness.answer(report)]
        self._witness.note_call(report.released, [*self._resting.pieces, *filter(None, [attempt.puck.piece])])
        return [report]

    def _account_for_blitz(self, frame: Frame) -> list[Report]:
        """All that moved has been followed, and none of it was the offense's puck."""
        tracks = [*self._linker.ended, *self._linker.tracks]
        if (struck_at := rebuffed_at(tracks, self._last_shot[1], self._instruments)) is None:
            return []
        self._linker.tracks, self._last_shot = [], (struck_at, frame.time)
        return [self._witness.propose_collision(struck_at, frame, self._resting.pieces, self.calibration)]

    def _survey_blockers(self, frame: Frame, changed: Mask, looks: int, known: Sequence[Piece] = ()) -> None:
        """Only the defense's side, and only if it may have blockers, since a shot is waiting."""
        overview = self._recent.overview(frame)
        still = self._overviewer.still(changed) & (overview.plan.places.real > self._layout.far_x)
        has_blockers = "blocker" in self._layout.table.pieces
        self._resting.survey(overview, cache(lambda: frame.image), still, looks * has_blockers, known)

    def _survey(self, frame: Frame, overview: Overview) -> list[Report]:
        """Between shots, keep up with how the table looks and what is on it."""
        self._pace.surveyed_at, image = frame.time, cache(lambda: frame.image)
        followed = [track.last.place for track in self._linker.tracks if self._is_following]
        empty = self._overviewer.empty
        still = self._overviewer.learn(overview, followed) > _SETTLED_S
        is_current = self._overviewer.empty is empty
        if not (is_current and self._resting.survey(overview, image, still, _LOOKS_BETWEEN_SHOTS)):
            self._pace.survey_again_soon(frame.time)
            return []
        pieces = self._resting.pieces
        if self._told is not None and set(pieces) == set(self._told):
            return []
        self._told, plan = pieces, overview.plan
        put_down = [piece for piece in pieces if frame.time - self._hand_at[plan.cell(place_of(piece))] < _PUT_DOWN_S]
        proposals = self._witness.testify(frame.time, pieces, put_down, image, self.calibration, self._layout.far_x)
        return [Pieces(frame.time, pieces), *proposals]


def check_size(calibration: Calibration, image: Photo) -> None:
    _check_size(calibration, (image.shape[1], image.shape[0]))


def _check_size(calibration: Calibration, size: Size) -> None:
    (width, height), (own_width, own_height) = size, calibration.camera.lens.size
    if (width, height) != (own_width, own_height):
        raise InputError(
            f"the picture is {width}x{height}, but the calibration was made at {own_width}x{own_height}; "
            "use that resolution, or calibrate again"
        )
