"""The camera's video on the bus: a shot's replay and the live table, each made only when it is asked for."""

import logging
import threading
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from parlour.bus.source import Source
from parlour.errors import InputError
from parlour.vision.calibration import Calibration
from parlour.vision.frames import Frame
from parlour.vision.live.clips import Clip, frames_of
from parlour.vision.live.history import History
from parlour.vision.live.live_view import LiveView
from parlour.vision.live.replays import replay_video, span_of
from parlour.vision.motion.reports import Shot

log = logging.getLogger(__name__)

# For this long after a call its frames are left in the history too, from which a recording may yet be cut.
_SHARED_S = 1.0


@dataclass(frozen=True)
class _Footage:
    shot: Shot
    clip: Clip
    nbytes: int


class VideoLink:
    """It holds the frames of two shots: that of the last ruling, and the latest, which may be a practice slide."""

    def __init__(self, source: Source, history: History, worker: Executor) -> None:
        self._live = LiveView(worker, source.publish_view)
        self._source, self._history, self._worker = source, history, worker
        self._held: dict[str, _Footage | bytes] = {}  # a replay takes its footage's place once it is made
        self._ruled: str | None = None
        self._lock = threading.Lock()

    def hold(self, shot_id: str, shot: Shot) -> None:
        clip = self._history.cut(*span_of(shot))
        footage = _Footage(shot, clip, sum(len(packet.data) for _, packet in clip.packets))
        with self._lock:
            self._held = {key: held for key, held in self._held.items() if key == self._ruled} | {shot_id: footage}

    def captured(self, frame: Frame, calibration: Calibration | None) -> None:
        if calibration and self._live.is_watched:
            self._live.offer(frame, calibration)

    def watched(self, frame: Frame) -> None:
        older = (held for held in list(self._held.values()) if isinstance(held, _Footage))
        self._history.lent_bytes = sum(held.nbytes for held in older if frame.time - held.shot.decided > _SHARED_S)

    def ruled(self, shot_id: str | None) -> None:
        """None for a ruling on something else, such as the next hike. Screens replay only the last ruling."""
        with self._lock:
            if self._ruled and shot_id != self._ruled:
                self._held.pop(self._ruled, None)
            self._ruled = shot_id

    def answer(self, want: Mapping[str, Any]) -> None:
        if want.get("view") is True:
            self._live.ask()
        if isinstance(shot_id := want.get("video"), str):
            self._worker.submit(self._send_replay, shot_id, self._held.get(shot_id, b""))

    def _send_replay(self, shot_id: str, held: _Footage | bytes) -> None:
        """An empty one says that there is none."""
        replay = _replay_of(self._held.get(shot_id, held))
        with self._lock:
            if shot_id in self._held:
                self._held[shot_id] = replay
        self._source.publish_video(shot_id, replay)


def _replay_of(held: _Footage | bytes) -> bytes:
    if isinstance(held, bytes):
        return held
    try:
        return replay_video(frames_of(held.clip), held.shot)
    except InputError as error:
        log.warning("A shot has no replay: %s", error)
        return b""
