"""A thread that does nothing but read frames, so that none grows stale in the camera's own buffer."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from parlour.vision.codecs.video import VideoFrame
from parlour.vision.frames import Frame, Size
from parlour.vision.live.source import FrameSource, Unavailable, frames_from

log = logging.getLogger(__name__)

# Five to ten seconds of JPEGs at 1080p, or ten decoded frames. Beyond it they are thinned.
_QUEUE_BYTES = 60 << 20
# Video can wait before it is decoded, where it is far smaller, so few of its frames are decoded ahead.
_VIDEO_FRAMES_AHEAD = 4
# A ruling that comes later than this is of no use to the players.
_LONGEST_WAIT_S = 15.0
_RETRY_S = 1.0
_SILENT_S = 2.0
_PARTING_S = 1.0


class Capture:
    """Opens its source again whenever it is lost. `on_frame` is called in its thread, and must be quick."""

    def __init__(self, source: FrameSource, size: Size, on_frame: Callable[[Frame], None]) -> None:
        self.source = source
        self.size = size
        self.latest: Frame | None = None
        self.dropped = 0
        self._on_frame = on_frame
        self._problem: str | None = f"opening {source.name}"
        self._arrived_at = 0.0
        self._times: deque[float] = deque(maxlen=60)
        self._queue: deque[Frame] = deque()
        self._queued_bytes = 0
        self._changed = threading.Condition()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._keep_reading, name="capture", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        with self._changed:
            self._queue.clear()
            self._changed.notify_all()
        self._thread.join(_PARTING_S)

    @property
    def problem(self) -> str | None:
        """Why no frames are coming, once those that came have all been taken."""
        if self._queue:
            return None
        silent = self.source.is_live and time.monotonic() - self._arrived_at > _SILENT_S
        return self._problem or (f"{self.source.name} has gone silent" if silent else None)

    @property
    def is_drained(self) -> bool:
        return not self._queue

    @property
    def fps(self) -> float:
        """As measured."""
        times = self._times.copy()
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 and not self.problem else 0.0

    def take(self, timeout_s: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._stop.is_set(), timeout_s)
            self._changed.notify_all()
            return self._pop() if self._queue else None

    def _keep_reading(self) -> None:
        while not self._stop.is_set():
            try:
                for frame in frames_from(self.source, self.size, self._stop):
                    self._put(frame)
            except Unavailable as error:
                self._problem = str(error)
            except Exception as error:
                # Only its kind is logged, since a library's message may quote the address.
                log.error("Reading %s failed with %s", self.source.name, type(error).__name__)
                self._problem = f"{self.source.name} cannot be read"
            self._times.clear()
            if not self.source.is_live:
                return
            self.latest = None
            self._stop.wait(_RETRY_S)

    def _put(self, frame: Frame) -> None:
        self._on_frame(frame)
        with self._changed:
            self._make_room(frame)
            self._queue.append(frame)
            self._queued_bytes += frame.nbytes
            self.latest, self._problem, self._arrived_at = frame, None, time.monotonic()
            self._times.append(frame.time)
            self._changed.notify_all()

    def _make_room(self, frame: Frame) -> None:
        is_video = isinstance(frame, VideoFrame)

        def has_room() -> bool:
            if self._stop.is_set() or len(self._queue) < 2:
                return True
            if is_video:
                return len(self._queue) < _VIDEO_FRAMES_AHEAD
            return self._queued_bytes + frame.nbytes <= _QUEUE_BYTES

        if not self.source.is_live:
            self._changed.wait_for(has_room)
            return
        if is_video:
            self._changed.wait_for(has_room, frame.time + _LONGEST_WAIT_S - time.monotonic())
        while self._queue and frame.time - self._queue[0].time > _LONGEST_WAIT_S:
            self._pop()
            self.dropped += 1
        if not has_room():
            # Every other frame goes, which the tracker hardly minds; a run of them would be a gap.
            self.dropped += len(self._queue) // 2
            self._queue = deque(list(self._queue)[::2])
            self._queued_bytes = sum(kept.nbytes for kept in self._queue)

    def _pop(self) -> Frame:
        frame = self._queue.popleft()
        self._queued_bytes -= frame.nbytes
        return frame
