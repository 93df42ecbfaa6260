"""Following a camera's tremble from frame to frame, at next to no cost, by the edges of the table's print."""

import cv2
import numpy as np

from parlour.vision.motion.plan import Floats, Plan
from parlour.vision.photos import Photo

_EDGE_CELLS = 600
# An edge is followed if it is this many levels a cell steep. One that misses by more cells than this is covered.
_LEAST_SLOPE, _COVERED_CELLS = 25, 0.5
# More than this is a bump, which registration deals with.
_FURTHEST_CELLS = 1.2
# Drawing the sampling map anew is not worth it for less.
_NEGLIGIBLE_CELLS = 0.06
# As many edges as this speak for no shift, in case few are in view.
_FIRMNESS = 5 * np.eye(2)


class Sampler:
    def __init__(self, pixels: Floats) -> None:
        # Sampling at fixed-point places is quicker.
        self._whole, self._fraction = cv2.convertMaps(pixels, np.empty(0, np.float32), cv2.CV_16SC2)

    def cells_of(self, image: Photo) -> Photo:
        return np.asarray(cv2.remap(image, self._whole, self._fraction, cv2.INTER_LINEAR), np.uint8)


class Steadier:
    """Each frame is sampled where the one before was found to be. What is left over is small enough to be linear."""

    def __init__(self, plan: Plan, pixels: Floats, empty: Floats) -> None:
        """`pixels` is the place of each cell in the frames, and `empty` the table as (3, rows, columns)."""
        self.sampler, self._pixels = Sampler(pixels), pixels
        self._cell_mm = plan.cell_mm
        grey = empty.sum(0)
        slopes = np.stack(np.gradient(grey)[::-1], -1).reshape(-1, 2)
        steepness = np.linalg.norm(slopes, axis=1) * plan.in_view.ravel()
        steep = np.flatnonzero(steepness > 3 * _LEAST_SLOPE)
        self._cells = steep[:: max(len(steep) // _EDGE_CELLS, 1)]
        self._grey, self._steepness = grey.ravel()[self._cells], steepness[self._cells]
        self._across = slopes[self._cells] / self._steepness[:, None]
        row, column = (side // 2 for side in plan.shape)
        self._pixels_a_cell = np.array([pixels[row, column + 1], pixels[row + 1, column]]) - pixels[row, column]
        self._shift = np.zeros(2)  # columns and rows

    def measure(self, picture: Floats) -> complex:
        """How far the table is out of place, in mm, in a picture that was taken by `sampler`."""
        misses = (self._grey - picture.reshape(3, -1)[:, self._cells].sum(0)) / self._steepness
        step = np.zeros(2)
        for _ in range(2):
            weighted = self._across.T / (1 + ((misses - self._across @ step) / _COVERED_CELLS) ** 2) ** 2
            step = np.linalg.solve(weighted @ self._across + _FIRMNESS, weighted @ misses)
        if np.abs(step).max() > _NEGLIGIBLE_CELLS:
            self._shift = (self._shift + step).clip(-_FURTHEST_CELLS, _FURTHEST_CELLS)
            row_of_shifts = np.tile(np.float32(self._shift @ self._pixels_a_cell), (self._pixels.shape[1], 1))
            self.sampler = Sampler(self._pixels + row_of_shifts)
        return complex(step[0], -step[1]) * self._cell_mm
