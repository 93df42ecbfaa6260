"""The camera service: the only part that opens a camera. It tracks shots, serves previews and reloads calibrations."""

import contextlib
import itertools
import logging
import threading
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import cv2
import numpy as np

from parlour.errors import InputError
from parlour.vision.calibration import Calibration
from parlour.vision.calibration_file import load_calibration
from parlour.vision.codecs.jpeg import JpegFrame
from parlour.vision.frames import Frame, Size
from parlour.vision.live.capture import Capture
from parlour.vision.live.devices import are_different
from parlour.vision.live.health import FeedHealth
from parlour.vision.live.pi_camera import PiCamera
from parlour.vision.live.sources import (
    DEFAULT_SIZE,
    Device,
    FrameSource,
    Unavailable,
    VideoFile,
    frame_source,
    frames_from,
)
from parlour.vision.motion.reports import Report, ShotDue
from parlour.vision.motion.tracker import State, Tracker, check_size
from parlour.vision.motion.video import read_video
from parlour.vision.photos import Photo
from parlour.vision.troubles import REMEDIES

log = logging.getLogger(__name__)

_WAIT_S, _LONGEST_NAP_S = 0.1, 0.5
_RELOAD_EVERY_S = 0.5
_DUES_REMEMBERED = 64
_FAULTS_IN_A_ROW = 5
_THUMBNAIL_SIZE = (640, 360)
# A webcam's first frames are dark or green while its exposure settles.
_THUMBNAIL_FRAMES = 8
_OTHER_CAMERA = "Not judging: the calibration was made through another camera; use that one, or calibrate again."
_OTHER_SIZE = (
    "Not judging: the picture is {}x{}, but the calibration was made at {}x{}; use that resolution, or calibrate again."
)
_FROZEN = "The picture has frozen; restart the camera, or whatever passes its stream on."
_FAULTY = "Not judging: Parlour fails on the camera's pictures; restart it, and see its log."
_DETAILS = {"ready": "Watching the table.", "tracking": "Following a shot."}


@dataclass(frozen=True)
class Status:
    state: State | Literal["offline", "too_slow"]
    detail: str


class Listener:
    """What a service tells. Each is called in one of its threads, and must be quick."""

    def captured(self, frame: Frame) -> None: ...

    def watched(self, frame: Frame) -> None:
        """A frame is about to be tracked. That may be half a second after it was `captured`, or more on a slow host."""

    def reported(self, report: Report) -> None: ...

    def changed(self, status: Status) -> None: ...


class CameraService:
    """Without a source it waits for `select`. Until the calibration file exists it only serves previews."""

    def __init__(self, source: str | FrameSource | None = None, calibration_path: Path | None = None) -> None:
        self.listeners: list[Listener] = []
        self.status = Status("offline", "Starting.")
        self._source = frame_source(source) if isinstance(source, str) else source
        self._path = calibration_path
        self._version: tuple[int, ...] | None = None
        self._unusable = "The table is not calibrated yet."
        self._tracker: Tracker | None = None
        self._capture: Capture | None = None
        self._health = FeedHealth()
        self._due: ShotDue | None = None
        self._coming_dues: deque[tuple[float, ShotDue | None]] = deque(maxlen=_DUES_REMEMBERED)
        self._switching = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_tracking, name="tracker", daemon=True)

    def __enter__(self) -> Self:
        """Raises InputError for a video file that cannot be read, or is not of the calibration's size."""
        self._reload()
        if isinstance(self._source, VideoFile):
            _check_video(self._source.path, self.calibration)
        self._open(self._source)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()
        self._open(None)

    @property
    def source(self) -> str | None:
        """Its name, with any password hidden."""
        return self._source.name if self._source else None

    @property
    def fps(self) -> float:
        return capture.fps if (capture := self._capture) else 0.0

    @property
    def calibration(self) -> Calibration | None:
        """As the camera now stands."""
        return tracker.calibration if (tracker := self._tracker) else None

    def latest_frame(self) -> Photo | None:
        """Not to be drawn on."""
        frame = capture.latest if (capture := self._capture) else None
        return frame.image if frame else None

    def expect(self, due: ShotDue | None) -> None:
        """Say, from any thread, that a shot is due or no longer is. A tracker that lags hears it at the right frame."""
        self._coming_dues.append((due.since if due else time.monotonic(), due))

    def select(self, source: str | None) -> None:
        """Change cameras. A video file starts from its beginning."""
        chosen = None if source is None else frame_source(source)
        if isinstance(chosen, VideoFile):
            _check_video(chosen.path, None)
        self._open(chosen)

    def thumbnail(self, source: str) -> Photo | None:
        """A small picture from any camera, or None if it gives none. Another than the present one takes a second."""
        other = frame_source(source)
        with self._switching:
            image = self.latest_frame() if other.name == self.source else _snapshot(other)
        if image is None:
            return None
        scale = min(_THUMBNAIL_SIZE[0] / image.shape[1], 1)
        return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)

    @property
    def _size(self) -> Size:
        return calibration.camera.lens.size if (calibration := self.calibration) else DEFAULT_SIZE

    def _open(self, source: FrameSource | None) -> None:
        with self._switching:
            if self._capture:
                self._capture.close()
            self._source = source
            self._capture = Capture(source, self._size, self._captured) if source else None

    def _captured(self, frame: Frame) -> None:
        for listener in self.listeners:
            listener.captured(frame)

    def _keep_tracking(self) -> None:
        reloaded_at, watched, faults = time.monotonic(), self._capture, 0
        while not self._closing.is_set():
            try:
                if time.monotonic() - reloaded_at >= _RELOAD_EVERY_S:
                    reloaded_at = time.monotonic()
                    self._reload()
                if watched is not self._capture:
                    watched, self._health = self._capture, FeedHealth()
                    self._tell(
                        self._tracker.interrupt("The camera was changed during the shot.") if self._tracker else []
                    )
                self._set_status(self._step(watched))
                self._nap(watched)
                faults = 0
            except Exception:
                faults += 1
                self._bear_fault(faults)

    def _bear_fault(self, in_a_row: int) -> None:
        """One must not end the evening's judging. A run of them must neither pass for judging nor fill the log."""
        if in_a_row == 1:
            log.exception("A frame could not be tracked")
        self._tell(self._tracker.interrupt("The camera could not follow the shot.") if self._tracker else [])
        if in_a_row >= _FAULTS_IN_A_ROW:
            self._set_status(Status("offline", _FAULTY))
        self._closing.wait(_WAIT_S)

    def _nap(self, capture: Capture | None) -> None:
        """Frames cost less in a burst than one by one, with a cold cache each time. Only JPEGs are small enough."""
        if self._tracker and capture and capture.is_drained and isinstance(latest := capture.latest, JpegFrame):
            seconds = self._tracker.idle_until - max(time.monotonic(), latest.time)
            self._closing.wait(min(max(seconds, 0), _LONGEST_NAP_S))

    def _step(self, capture: Capture | None) -> Status:
        tracker = self._tracker
        if not capture:
            self._closing.wait(_WAIT_S)
            return Status("offline", "No camera is chosen.")
        if not (frame := capture.take(_WAIT_S)):
            if not (problem := capture.problem):
                return self.status
            self._health.interrupt()
            self._tell(tracker.finish("The camera stopped during the shot.") if tracker else [])
            return Status("offline", f"No pictures: {problem}.")
        if not tracker:
            return Status("offline", self._unusable)
        if are_different(capture.source.name, tracker.calibration.camera_name):
            return Status("offline", _OTHER_CAMERA)
        if frame.size != self._size:
            self._health.interrupt()
            self._tell(tracker.interrupt("The picture changed size during the shot."))
            return Status("offline", _OTHER_SIZE.format(*frame.size, *self._size))
        while self._coming_dues and self._coming_dues[0][0] <= frame.time:
            _, self._due = self._coming_dues.popleft()
            tracker.expect(self._due)
        for listener in self.listeners:
            # A listener need not be derived from Listener, and may be older than this method.
            if watched := getattr(listener, "watched", None):
                watched(frame)
        try:
            self._tell(tracker.watch(frame))
        except InputError as error:
            return Status("offline", f"Not judging: {error}.")
        if capture.source.is_live:
            self._health.note(frame, time.monotonic() - frame.time, capture.dropped)
        return self._status_of(tracker.state, capture.source.notes)

    def _status_of(self, state: State, notes: list[str]) -> Status:
        health = self._health
        # A black picture never changes either.
        if health.is_frozen and state != "too_dark":
            return Status("offline", _FROZEN)
        notes = [*health.notes, *notes]
        caution = f" The camera may miss shots: {'; '.join(notes)}." if notes else ""
        if state in REMEDIES:
            return Status(state, REMEDIES[state] + caution)
        if health.slowness:
            return Status("too_slow", health.slowness + caution)
        return Status(state, _DETAILS[state] + caution)

    def _reload(self) -> None:
        try:
            stat = self._path.stat() if self._path else None
        except OSError:
            return
        if not self._path or not stat or (version := (stat.st_mtime_ns, stat.st_size, stat.st_ino)) == self._version:
            return
        self._version = version
        try:
            tracker = Tracker(load_calibration(self._path))
        except InputError as error:
            # The one in use, if there is one, is better than none.
            log.warning("%s", error)
            self._unusable = f"Not judging: {error}."
            return
        self._tell(self._tracker.interrupt("The table was calibrated during the shot.") if self._tracker else [])
        tracker.expect(self._due)
        self._tracker = tracker
        if self._capture and isinstance(self._source, Device | PiCamera) and self._capture.size != self._size:
            self._open(self._source)

    def _tell(self, reports: list[Report]) -> None:
        for report, listener in itertools.product(reports, self.listeners):
            listener.reported(report)

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            for listener in self.listeners:
                listener.changed(status)


def _check_video(path: Path, calibration: Calibration | None) -> None:
    _, image = next(read_video(path))
    try:
        if calibration:
            check_size(calibration, image)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _snapshot(source: FrameSource) -> Photo | None:
    frame = None
    with (
        contextlib.suppress(Unavailable),
        contextlib.closing(frames_from(source, _THUMBNAIL_SIZE, threading.Event())) as frames,
    ):
        for frame in itertools.islice(frames, _THUMBNAIL_FRAMES):  # noqa: B007
            pass
    return frame.image if frame else None
