"""The camera service on the bus. Vision knows no MQTT, so the two are joined here."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from parlour.bus.address import BrokerAddress
from parlour.bus.source import Source
from parlour.errors import InputError
from parlour.host.video_link import VideoLink
from parlour.protocol.states import awaits_shot
from parlour.upkeep.memory import give_back_spare_memory
from parlour.vision.calibration import Calibration
from parlour.vision.evaluation.archive import Archive
from parlour.vision.frames import Frame
from parlour.vision.live.devices import is_attached
from parlour.vision.live.history import History, is_compressed
from parlour.vision.live.recorder import Recorder
from parlour.vision.live.service import CameraService, Listener, Status
from parlour.vision.live.sources import HIDDEN
from parlour.vision.motion.reports import Pieces, Report, Shot, ShotDue, Unsure
from parlour.vision.photos import encode_jpeg

# A video file starts at once, so the broker gets this long to be there for its first shot.
_CONNECT_S = 2.0
_PICTURE_QUALITY = 85
_PLAYS_REMEMBERED = 64


@contextlib.contextmanager
def linked_camera(
    service: CameraService, address: BrokerAddress, table_id: str, record: Path | None = None
) -> Iterator[CameraService]:
    """Run a service, sending what it sees to a table's referee. Disputed shots are saved in the folder `record`."""
    with contextlib.ExitStack() as stack:
        recorder = stack.enter_context(Recorder(Archive(record))) if record else None
        link = stack.enter_context(_Link(service, address, table_id, recorder))
        link.changed(service.status)
        if service.source:
            with contextlib.suppress(InputError):
                link.source.connection.wait_until_connected(_CONNECT_S)
        service.listeners.append(link)
        stack.callback(service.listeners.remove, link)
        yield stack.enter_context(service)


def remembered_camera(calibration: Calibration | None) -> str | None:
    """The camera that a calibration was made through, unless that was a file or its password was left out."""
    name = calibration.camera_name if calibration else ""
    return name if is_attached(name) or ("://" in name and HIDDEN not in name) else None


class _Link(Listener, contextlib.ExitStack):
    def __init__(
        self, service: CameraService, address: BrokerAddress, table_id: str, recorder: Recorder | None
    ) -> None:
        super().__init__()
        self.source = Source(
            address, table_id, "camera", on_state=self._note_state, on_ruling=self._note_ruling, on_want=self._note_want
        )
        self._pictures = ThreadPoolExecutor(1, "picture")
        self._history = recorder.history if recorder else History()
        self._video = VideoLink(self.source, self._history, self._pictures)
        self._service = service
        self._recorder = recorder
        self._joined = False
        self._plays: deque[tuple[float, str | None]] = deque(maxlen=_PLAYS_REMEMBERED)
        self._turn: object = None  # what the shot that is due would answer
        # A ruling can come back before `send` has returned the id that it is about.
        self._sending = threading.Lock()

    def captured(self, frame: Frame) -> None:
        self._video.captured(frame, self._service.calibration)

    def watched(self, frame: Frame) -> None:
        if self._recorder:
            self._recorder.add(frame)
        elif is_compressed(frame):
            self._history.add(frame)
        self._video.watched(frame)

    def changed(self, status: Status) -> None:
        self.source.set_status(state=status.state, detail=status.detail, video=True)
        # A table that has never had a camera says nothing, so that nobody is told of one that is offline.
        if self._service.source and not self._joined:
            self._joined = True
            self.enter_context(self.source)
            self.enter_context(self._pictures)
        if status.state == "tracking":
            # The call, with its full-size pictures, is when the most memory is needed.
            self._pictures.submit(give_back_spare_memory)

    def reported(self, report: Report) -> None:
        age_ms = max(1000 * (time.monotonic() - report.decided), 0)
        if isinstance(report, Pieces):
            self.source.send(report.event(), age_ms=age_ms)
            return
        shot = report if isinstance(report, Shot) else report.proposal
        # A shot may be held for a long time, and its decoded frame is as large as twenty of the camera's own.
        held = shot and replace(shot, frame=shot.calibration.empty)
        with self._sending:
            sent = self.source.send(report.event(), play=self._play_at(report.released), age_ms=age_ms)
            if held:
                self._video.hold(sent.id, held)
            if self._recorder and (calibration := self._service.calibration):
                kept = replace(report, proposal=held) if isinstance(report, Unsure) else held or report
                self._recorder.hold(sent.id, kept, calibration)
                if isinstance(report, Unsure):
                    self._recorder.ruled(sent.id, "unsure")
        if shot:
            self._pictures.submit(self._send_picture, sent.id, shot)

    def _send_picture(self, shot_id: str, shot: Shot) -> None:
        self.source.publish_picture(shot_id, encode_jpeg(shot.picture(), _PICTURE_QUALITY))
        give_back_spare_memory()

    def _play_at(self, moment: float) -> str | None:
        """The down that was being played then. For a moment before any was known, the first that was."""
        plays = self._plays.copy()
        return next((play for since, play in reversed(plays) if since <= moment), plays[0][1] if plays else None)

    def _note_state(self, state: dict[str, Any]) -> None:
        self._note_play(state)
        # A re-shoot keeps its `play`, but comes with a ruling. A drill keeps both, and counts its turns.
        is_due = awaits_shot(state)
        turn = (state.get("play"), _field(state, "ruling", "id"), _field(state, "drill", "turn")) if is_due else None
        if turn != self._turn:
            self._turn, called = turn, _field(state, "calls", "offense")
            kind = called if called in ("run", "pass") else None
            self._service.expect(ShotDue(time.monotonic(), kind) if is_due else None)

    def _note_play(self, state: dict[str, Any]) -> None:
        play = state.get("play") if isinstance(state.get("play"), str) else None
        if not self._plays or self._plays[-1][1] != play:
            self._plays.append((time.monotonic(), play))

    def _note_ruling(self, ruling: dict[str, Any]) -> None:
        shot_id = ruling["shot_id"] if isinstance(ruling.get("shot_id"), str) else None
        dispute = "challenged" if ruling.get("rule") == "challenge" else "close" if ruling.get("close") else None
        with self._sending:
            self._video.ruled(shot_id)
            if self._recorder and shot_id:
                self._recorder.ruled(shot_id, dispute)

    def _note_want(self, want: dict[str, Any]) -> None:
        with self._sending:
            self._video.answer(want)


def _field(state: dict[str, Any], part: str, key: str) -> Any:
    return state[part].get(key) if isinstance(state.get(part), dict) else None
