"""The last moments' frames as the camera sent them, so that the tracker can look seldom and go back."""

from collections import deque
from collections.abc import Iterator

from parlour.vision.frames import Frame
from parlour.vision.motion.detect.overview import Overview, Overviewer
from parlour.vision.photos import Photo

# Long enough to go back from a puck that has crossed under the bridge to the push that sent it.
_KEPT_S = 1.5
# Frames that arrive decoded are large, and so are overviews.
_MOST_FRAME_BYTES, _MOST_OVERVIEWS = 90 << 20, 30


class RecentFrames:
    def __init__(self, overviewer: Overviewer) -> None:
        self._overviewer = overviewer
        self._frames: deque[Frame] = deque()
        self._bytes = 0
        self._overviews: dict[float, Overview] = {}

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self._bytes += frame.nbytes
        while len(self._frames) > 1 and (
            self._bytes > _MOST_FRAME_BYTES or frame.time - self._frames[0].time > _KEPT_S
        ):
            self._bytes -= self._frames.popleft().nbytes

    def discard(self, frame: Frame) -> None:
        """Forget a frame that shows nothing new."""
        self._frames.remove(frame)
        self._bytes -= frame.nbytes
        self._overviews.pop(frame.time, None)

    def frames(self, after: float, until: float) -> list[Frame]:
        return [frame for frame in self._frames if after < frame.time <= until]

    def image(self, time: float) -> Photo:
        return next(frame for frame in reversed(self._frames) if frame.time <= time).image

    def overview(self, frame: Frame) -> Overview:
        if frame.time not in self._overviews:
            # Going back reaches as far again from the earliest frame.
            kept = sorted(time for time in self._overviews if frame.time - time <= 2 * _KEPT_S)
            self._overviews = {time: self._overviews[time] for time in kept[1 - _MOST_OVERVIEWS :]}
            self._overviews[frame.time] = self._overviewer.overview(frame)
        return self._overviews[frame.time]

    def overview_at(self, time: float) -> Overview | None:
        return self._overviews.get(time)

    def back_from(self, time: float) -> Iterator[Overview]:
        """Earlier overviews, the latest first. Each is made only when it is asked for."""
        frames = {frame.time: frame for frame in self._frames}
        for earlier in sorted(frames.keys() | self._overviews.keys(), reverse=True):
            if time - _KEPT_S < earlier < time and (earlier in frames or earlier in self._overviews):
                yield self._overviews.get(earlier) or self.overview(frames[earlier])
