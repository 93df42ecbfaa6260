"""Where a video's colour lies. It is kept at half size, and encoders and decoders often disagree by half a pixel."""

from collections.abc import Sequence

import cv2
import numpy as np

from parlour.vision.photos import Photo
from parlour.vision.rest.arrays import Array

# One line in so many is read. It is odd, so that both lines of a pair take their turn.
_LINE_SPACING = 7
_SLOPE = np.array([[-1, -2, -2, 0, 2, 2, 1]], np.float32) / 10
_NOISE_LEVELS = 2
# The offset is none or half a pixel. A table's artwork sways the estimate by up to a quarter of one.
_LEAST_OFFSET_PX = 0.3
_ENOUGH_PICTURES = 16


class ChromaMeter:
    """For one camera. A dim or busy picture can mislead it, so it goes by the mean of all that it has been shown."""

    def __init__(self) -> None:
        self._lags: list[list[float]] = []

    def offset(self, images: Sequence[Photo]) -> Array:
        """The columns and rows by which edges of colour lie beyond the same edges of brightness."""
        for image in images[: _ENOUGH_PICTURES - len(self._lags)]:
            middle = image[len(image) // 4 : -len(image) // 4]
            self._lags.append([_lag(middle[::_LINE_SPACING]), _lag(cv2.transpose(middle[:, ::_LINE_SPACING]))])
        lags = np.mean(self._lags, axis=0)
        return np.asarray(np.sign(lags) * (np.abs(lags) > _LEAST_OFFSET_PX) / 2)


def _lag(lines: Array) -> float:
    slopes = cv2.filter2D(cv2.cvtColor(lines, cv2.COLOR_BGR2YCrCb), cv2.CV_32F, _SLOPE)
    edges = np.maximum(np.abs(slopes) - _NOISE_LEVELS, 0)
    luma, chroma = edges[:, 1:-1, 0], edges[..., 1] + edges[..., 2]
    before, level, after = (float((luma * chroma[:, k : k + luma.shape[1]]).sum()) for k in range(3))
    peak = 2 * level - before - after
    return (after - before) / (2 * peak) if peak > 0 else 0.0
