"""Whether frames are fit to rule from: lit, in colour, unblocked, and taken from where the camera was calibrated."""

from typing import Literal

import cv2
import numpy as np

from parlour.vision.calibration import Calibration
from parlour.vision.frames import Frame
from parlour.vision.motion.detect.overview import Overview, Overviewer
from parlour.vision.motion.plan import Floats
from parlour.vision.photos import Photo
from parlour.vision.tremble import Tremble

Trouble = Literal["too_dark", "no_colour", "blocked", "moved"]

# Levels: below the first a webcam's noise is as large as the differences between colours.
_DARKEST, _FEATURELESS = 22, 6
# A picture has gone grey when it keeps less than this share of the colour, of a table that has this many levels of it.
_GREY_SHARE, _COLOURFUL_LEVELS = 0.12, 8
_BLOCKED_SHARE = 0.35
# With less than this share of the print's contrast in its place, the camera may have moved.
_IN_PLACE_SHARE = 0.5
# A tremble is followed up to this many pixels of the full picture, and only if both ends of the table agree this well.
_TREMBLE_PX, _TWIST_PX = 2.0, 0.8


class ViewCheck:
    def __init__(self, calibration: Calibration, overviewer: Overviewer) -> None:
        self._overviewer = overviewer
        self._colourfulness = _colourfulness(calibration.empty[: overviewer.last_row : 16, ::16])
        self._print = _detail(overviewer.empty.picture) * overviewer.plan.in_view
        self._tremble = Tremble(calibration, overviewer.scale)
        surface = calibration.table.surface
        ends = [(x, surface.width / 2, 0) for x in (0, surface.length)]
        self._ends = calibration.camera.project(ends) * overviewer.scale

    def trouble(self, frame: Frame, overview: Overview) -> Trouble | None:
        """`moved` is only a suspicion, for registration to settle."""
        reduced = self._overviewer.reduced(frame, with_rails=True)
        small = np.ascontiguousarray(reduced[: int(self._overviewer.last_row * self._overviewer.scale) : 12, ::12])
        if np.percentile(small.max(2), 90) < _DARKEST:
            return "too_dark"
        in_place = float((_detail(overview.picture) * self._print).sum() / ((self._print**2).sum() + 1))
        if in_place < _IN_PLACE_SHARE and small.std((0, 1)).max() < _FEATURELESS:
            return "blocked"
        if self._colourfulness > _COLOURFUL_LEVELS and _colourfulness(small) < _GREY_SHARE * self._colourfulness:
            return "no_colour"
        near, far = (self._tremble.shift(reduced, end) / self._overviewer.scale for end in self._ends)
        if (
            in_place < _IN_PLACE_SHARE
            or np.abs([near, far]).max() > _TREMBLE_PX
            or np.abs(near - far).max() > _TWIST_PX
        ):
            return "moved"
        return "blocked" if self.is_blocked(overview) else None

    def is_blocked(self, overview: Overview) -> bool:
        return bool((overview.foreign[overview.watched] > 1).mean() > _BLOCKED_SHARE)


def _colourfulness(picture: Photo) -> float:
    return float(np.ptp(picture, axis=2).mean())


def _detail(picture: Floats) -> Floats:
    grey = picture.sum(0)
    return np.asarray(cv2.blur(grey, (2, 2)) - cv2.blur(grey, (6, 6)))
