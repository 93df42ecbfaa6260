"""A score as a video to keep and share: the shot as it was played and then slowly, with its path, under its caption."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from pydantic import BaseModel, FiniteFloat, ValidationError

from parlour.errors import InputError
from parlour.table.shapes import Size
from parlour.vision.codecs.mp4 import pictures_in, summary_of, write_mp4
from parlour.vision.inks import CYAN, GOLD, MUTED, NIGHT, SUBPIXEL_BITS, WHITE, Bgr
from parlour.vision.live.replays import LEAD_S, LONGEST_S
from parlour.vision.photos import Photo

_WIDTH_PX, _BAND_PX, _MARGIN_PX = 960, 132, 24
_FPS = 30
# Each showing's speed, how long its last picture stays, and whether the path is drawn.
_SHOWINGS = ((1.0, 0.6, False), (0.4, 1.5, True))
# In all its frames: twice what the longest replay has at 60 a second.
_MOST_PIXELS = 250_000_000
# The path stops this far short of the puck's middle, so as not to hide it.
_CLEAR_MM = 30


@dataclass(frozen=True)
class Caption:
    headline: str
    score: str
    detail: str


class _Note(BaseModel):
    """What `replay_video` wrote."""

    surface: tuple[Size, Size]
    paths: list[list[tuple[FiniteFloat, FiniteFloat, FiniteFloat]]]


@dataclass(frozen=True)
class _Path:
    times: np.ndarray  # in the replay
    pixels: np.ndarray
    clear_px: float
    colour: Bgr


def captioned_clip(replay: bytes, caption: Caption) -> bytes:
    """Raises InputError if the replay cannot be read."""
    summary = summary_of(replay)
    width, height = summary.size
    if summary.seconds > 2 * LONGEST_S or summary.frames * width * height > _MOST_PIXELS:
        raise InputError("its video is longer or larger than a replay can be")
    table_px = 2 * min(max(round(_WIDTH_PX * height / width / 2), 1), _WIDTH_PX)
    pictures = _showings(replay, _paths_in(summary.note), _backdrop(caption, table_px))
    # At an even rate, since some apps that pass a video on would lose any other.
    return write_mp4((count / _FPS, picture) for count, picture in enumerate(pictures))


def _paths_in(text: str) -> list[_Path]:
    try:
        note = _Note.model_validate_json(text)
    except ValidationError:
        # Another make of camera may write none.
        return []
    length, width = note.surface
    scale = _WIDTH_PX / length
    return [
        _Path(points[:, 0] + LEAD_S, (points[:, 1:] - (0, width)) * (scale, -scale) - 0.5, _CLEAR_MM * scale, colour)
        for points, colour in zip(map(np.array, note.paths), (GOLD, CYAN), strict=False)
        if len(points)
    ]


def _showings(replay: bytes, paths: list[_Path], backdrop: Photo) -> Iterator[Photo]:
    """The backdrop, drawn on afresh for each frame."""
    table = backdrop[_BAND_PX:-_BAND_PX]
    for speed, stays_s, has_path in _SHOWINGS:
        shown = 0
        for seconds, picture in pictures_in(replay):
            due = round(min(seconds, 2 * LONGEST_S) / speed * _FPS)
            yield from itertools.repeat(backdrop, due - shown)
            shown = max(due, shown)
            table[:] = cv2.resize(picture, table.shape[1::-1])
            for path in paths if has_path else ():
                _draw_path(table, path, seconds)
        yield from itertools.repeat(backdrop, round(stays_s * _FPS))


def _draw_path(table: Photo, path: _Path, now: float) -> None:
    moments = np.linspace(path.times[0], max(now, path.times[0]), 200)
    points = np.stack([np.interp(moments, path.times, axis) for axis in path.pixels.T], -1)
    behind = np.flatnonzero(np.linalg.norm(points - points[-1], axis=1) > path.clear_px)
    if len(behind):
        line = np.rint(points[: behind[-1] + 1] * (1 << SUBPIXEL_BITS)).astype(np.int32)
        for ink, thickness in ((NIGHT, 4), (path.colour, 2)):
            cv2.polylines(table, [line], False, ink, thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def _backdrop(caption: Caption, table_px: int) -> Photo:
    # Pillow only puts down the colours it is given, so BGR goes through unchanged.
    image = Image.new("RGB", (_WIDTH_PX, table_px + 2 * _BAND_PX), NIGHT)
    pen, left, right = ImageDraw.Draw(image), _MARGIN_PX, _WIDTH_PX - _MARGIN_PX
    above, below = _BAND_PX // 2, image.height - _BAND_PX // 2
    with resources.as_file(resources.files("parlour") / "printing/fonts/Oswald-SemiBold.ttf") as file:
        large, small = ImageFont.truetype(file, 68), ImageFont.truetype(file, 34)
    pen.text((left, above), caption.headline.upper(), GOLD, large, "lm")
    pen.text((right, above), caption.score, WHITE, large, "rm")
    pen.text((left, below), caption.detail, WHITE, small, "lm")
    pen.text((right, below), "PARLOUR FOOTBALL", MUTED, small, "rm")
    return np.array(image)
