"""The cameras' video, as the host has it: the latest replays, the clips of scores, and the live tables."""

import contextlib
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from parlour.bus.address import BrokerAddress
from parlour.bus.client import Connection, Message
from parlour.bus.payloads import encode
from parlour.bus.topics import ROOT, Topics
from parlour.protocol.signals import Want
from parlour.protocol.states import State
from parlour.referee.events import CAMERA
from parlour.referee.pictures import is_picture
from parlour.referee.referee import Referee, Update
from parlour.referee.shot_files import ShotFiles

MAX_VIDEO_BYTES = 2 << 20
_MP4_MARK = slice(4, 8), b"ftyp"
_REPLAYS_KEPT = 8
# However many screens want a thing, its camera is asked no more often than this.
_ASKING_S = 1.5

Viewer = Callable[[bytes], None]


@dataclass
class _Replay:
    video: Future[bytes] = field(default_factory=Future)
    asked_at: float = -math.inf


def has_video(state: State | None) -> bool:
    """Whether a table has a camera that will answer."""
    return bool(state and (camera := state["parts"].get(CAMERA)) and camera.get("video"))


class Videos:
    """A camera makes video only when it is asked: for a score, which is kept in `clips`, or by a screen."""

    def __init__(self, referee: Referee, clips: ShotFiles) -> None:
        self.clips = clips
        self._connection: Connection | None = None
        self._referee = referee
        self._replays: OrderedDict[tuple[str, str], _Replay] = OrderedDict()
        self._viewers: dict[Viewer, str] = {}  # with the table that each is watching
        self._views_asked_at: dict[str, float] = {}
        self._lock = threading.Lock()
        self._filing = ThreadPoolExecutor(1, "clips")

    @contextlib.contextmanager
    def connected(self, address: BrokerAddress) -> Iterator[None]:
        """Outside it no camera is asked for anything, and there are only the clips that were kept."""
        self._connection = Connection(
            address, {f"{ROOT}/+/video/+": self._take_video, f"{ROOT}/+/view": self._take_view}
        )
        with self._filing, self._connection, contextlib.ExitStack() as listening:
            listening.callback(self._referee.listen(self._keep_score))
            yield

    def replay(self, table_id: str, shot_id: str) -> Future[bytes] | None:
        """An MP4, or nothing if the camera has none; it may never answer. Only the last ruling's shot is asked for."""
        state = self._referee.state(table_id)
        if state and has_video(state) and state["ruling"] and state["ruling"].get("shot_id") == shot_id:
            return self._ask_for(table_id, shot_id)
        replay = self._replays.get((table_id, shot_id))
        return replay.video if replay else None

    def forget(self, table_id: str, shot_id: str) -> None:
        self.clips.remove(table_id, shot_id)
        with self._lock:
            self._replays.pop((table_id, shot_id), None)

    def forget_all(self) -> None:
        self.clips.clear()
        with self._lock:
            self._replays.clear()

    @contextlib.contextmanager
    def watching(self, table_id: str, viewer: Viewer) -> Iterator[None]:
        """The viewer is given each JPEG in the connection's thread, for as long as `ask_for_view` is being called."""
        self._viewers[viewer] = table_id
        try:
            yield
        finally:
            del self._viewers[viewer]

    def ask_for_view(self, table_id: str) -> None:
        """Call it every two seconds."""
        now = time.monotonic()
        if has_video(self._referee.state(table_id)) and now - self._views_asked_at.get(table_id, -math.inf) > _ASKING_S:
            self._views_asked_at[table_id] = now
            self._want(table_id, Want(view=True))

    def _want(self, table_id: str, want: Want) -> None:
        if self._connection:
            self._connection.publish(Topics(table_id).want, encode(want))

    def _keep_score(self, update: Update) -> None:
        ruling, table_id = update.ruling, update.table_id
        if not (ruling and ruling["points"] and self.clips.most_bytes and has_video(update.state)):
            return
        if (shot := ruling.get("shot")) and shot.get("camera"):
            shot_id = ruling["shot_id"]
            video = self._ask_for(table_id, shot_id)
            video.add_done_callback(lambda _: self._filing.submit(self._file, table_id, shot_id, video.result()))

    def _file(self, table_id: str, shot_id: str, mp4: bytes) -> None:
        if mp4:
            self.clips.keep(table_id, shot_id, mp4)

    def _ask_for(self, table_id: str, shot_id: str) -> Future[bytes]:
        with self._lock:
            replay, now = self._replay_of(table_id, shot_id), time.monotonic()
            if not replay.video.done() and now - replay.asked_at > _ASKING_S:
                replay.asked_at = now
                self._want(table_id, Want(video=shot_id))
        return replay.video

    def _replay_of(self, table_id: str, shot_id: str) -> _Replay:
        replay = self._replays.setdefault((table_id, shot_id), _Replay())
        if len(self._replays) > _REPLAYS_KEPT:
            self._replays.popitem(last=False)
        return replay

    def _take_video(self, message: Message) -> None:
        if message.retained:
            return
        _, table_id, _, shot_id = message.topic.split("/")
        mp4, (place, mark) = message.payload, _MP4_MARK
        with self._lock:
            video = self._replay_of(table_id, shot_id).video
        if not video.done():
            video.set_result(mp4 if mp4[place] == mark and len(mp4) <= MAX_VIDEO_BYTES else b"")

    def _take_view(self, message: Message) -> None:
        if is_picture(message.payload) and not message.retained:
            for viewer, table_id in list(self._viewers.items()):
                if table_id == message.topic.split("/")[1]:
                    viewer(message.payload)
