"""Frames of video such as H.264, which must all be decoded in order, but need not all be turned into colours."""

import threading
from dataclasses import dataclass

import av
import numpy as np
from av.bitstream import BitStreamFilterContext
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from parlour.vision.frames import Frame, Size
from parlour.vision.photos import Photo

# These can be copied into a clip as they are. The filters make each key frame carry the decoder's settings.
_CLIP_FILTERS = {"h264": "h264_mp4toannexb,dump_extra", "hevc": "hevc_mp4toannexb,dump_extra"}
_UNORDERED = ("avi", "h264", "hevc")
# A decoder holds back 16 pictures at most. More packets than this with no picture are of no use to a clip.
_MOST_WAITING_PACKETS = 32


@dataclass(frozen=True)
class Packet:
    """One picture as it was compressed."""

    codec: str
    data: bytes
    is_key: bool  # decoding can start here
    ahead_s: float = 0.0  # how long after the frame that carries it this picture is shown


class _Converter(threading.local):
    """One for each thread, since it is slow to set up and cannot be shared."""

    def __init__(self) -> None:
        self.reformatter = VideoReformatter()


_converter = _Converter()


class VideoFrame(Frame):
    """Kept as the decoder's planes, which take half the memory of a picture."""

    def __init__(
        self, time: float, planes: av.VideoFrame, packets: tuple[Packet, ...] | None = None, quarter_turns: int = 0
    ) -> None:
        self.time = time
        self.packets = packets  # all that the decoder took since the frame before, if a clip can hold them
        self._planes = planes
        # A phone stores its video as the sensor lay, with a note of how to turn it.
        self.quarter_turns = quarter_turns or round(planes.rotation / 90) % 4

    @property
    def size(self) -> Size:
        width, height = self._planes.width, self._planes.height
        return (height, width) if self.quarter_turns % 2 else (width, height)

    @property
    def nbytes(self) -> int:
        return sum(plane.buffer_size for plane in self._planes.planes)

    @property
    def image(self) -> Photo:
        picture = _converter.reformatter.reformat(self._planes, format="bgr24", threads=1).to_ndarray()
        return np.ascontiguousarray(np.rot90(picture, self.quarter_turns), np.uint8)

    @property
    def is_key(self) -> bool:
        """It was compressed afresh, rather than as changes to another frame."""
        return self._planes.key_frame

    @property
    def brightness(self) -> NDArray[np.uint8]:
        """The first plane, row by row, at no cost."""
        plane = self._planes.planes[0]
        return np.frombuffer(memoryview(plane), np.uint8).reshape(plane.height, -1)[:, : plane.width]


class VideoDecoder:
    def __init__(self, stream: av.VideoStream) -> None:
        self._stream = stream
        self._codec = stream.codec_context.codec.canonical_name
        # AVI and raw video do not say when pictures that are stored out of order are shown, and FFmpeg guesses wrong.
        self._is_jumbled = stream.container.format.name in _UNORDERED and stream.codec_context.has_b_frames
        filters = None if self._is_jumbled else _CLIP_FILTERS.get(self._codec)
        self._filter = BitStreamFilterContext(filters, stream) if filters else None
        self._waiting: list[tuple[float | None, bytes, bool]] = []

    def decode(self, packet: "av.Packet[av.VideoStream]") -> list[tuple[VideoFrame, float | None]]:
        """The frames that are now complete, each with its time on the video's own clock if it has one."""
        try:
            pictures = self._stream.decode(packet)
            if self._filter and packet.size:
                own = seconds_of(packet)
                self._waiting += [(own, bytes(copy), copy.is_keyframe) for copy in self._filter.filter(packet)]
                del self._waiting[:-_MOST_WAITING_PACKETS]
        except av.FFmpegError:
            # Decoding picks up again after a damaged packet.
            return []
        return [self._frame(picture) for picture in pictures if not picture.is_corrupt]

    def _frame(self, picture: av.VideoFrame) -> tuple[VideoFrame, float | None]:
        ticks = picture.dts if self._is_jumbled else picture.pts
        own = None if ticks is None else float(ticks * (self._stream.time_base or 0))
        waiting, self._waiting = self._waiting, []
        packets = tuple(
            Packet(self._codec, data, is_key, 0.0 if shown is None or own is None else shown - own)
            for shown, data, is_key in waiting
        )
        return VideoFrame(own or 0.0, picture, packets if self._filter else None), own


def seconds_of(packet: "av.Packet[av.VideoStream]") -> float | None:
    pts, tick_s = packet.pts, packet.time_base
    return None if pts is None or not tick_s else pts * tick_s.numerator / tick_s.denominator
