"""The first stage: a frame becomes a small square-on picture of the surface, and what is new in it stands out."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from parlour.vision.calibration import Calibration
from parlour.vision.codecs.jpeg import halved_down_to
from parlour.vision.frames import Frame
from parlour.vision.motion.detect.steadying import Sampler, Steadier
from parlour.vision.motion.plan import Floats, Mask, Plan, middle, planes
from parlour.vision.motion.tolerances import Tolerances
from parlour.vision.photos import Photo

# Light is measured in blocks of this many cells. Near by, it may be this much darker or brighter than further afield.
_LIGHT_BLOCK_CELLS = 8
_LOCAL_LIGHT = (0.55, 1.08)
# A shadow's edge is blurred over this many blocks.
_SHADOW_BLOCKS = 7
# A frame is halved if a puck is then still this many pixels wide.
_FEWEST_PIXELS_A_PUCK = 7
# How far beyond the plan a frame is decoded: for a tremble, and for the rails by which the view is checked.
_SPARE_CELLS, _RAIL_MM = 2, 70
_SCENERY_S, _SCENERY_CELLS = 10.0, 21


class Reference:
    """How the surface is expected to look, as (3, rows, columns)."""

    def __init__(self, picture: Floats, tolerances: Tolerances) -> None:
        self.picture = picture
        self._tolerances = tolerances
        # The 1 also keeps rounding from taking any squared difference below zero.
        self._brightness = np.sqrt(_dot(picture, picture) + 1)
        self._direction = np.asarray(picture / self._brightness, np.float32)
        self._darkest = (1 - tolerances.shadow_share) * self._brightness
        contrast = cv2.morphologyEx(self._brightness, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self._slack = (tolerances.edge_share * contrast) ** 2 + (tolerances.light_share * self._brightness) ** 2

    def difference(self, picture: Floats, power: Floats, least_levels: float, lift: Floats | None = None) -> Floats:
        """How unlike it each cell is, allowing for shadow and noise. Above 1, something else is there.

        `power` is the picture's brightness, squared. `lift` is the factor by which its shadows were brightened.
        """
        along = _dot(picture, self._direction)
        # The nearest that light alone could bring the reference. Shadows are found in blocks, so lit table beside one
        # is lifted with it.
        lit = np.maximum(along, self._darkest)
        np.minimum(lit, self._brightness if lift is None else lift * self._brightness, out=lit)
        # The distance from that, squared, is power + lit * (lit - 2 * along). In place, it stays in the cache.
        squares = np.asarray(cv2.scaleAdd(along, -2, lit, along), np.float32)
        squares *= lit
        squares += power
        squares /= np.add(self._slack, _least_square(squares, least_levels, self._tolerances), out=lit)
        return np.asarray(np.sqrt(squares, out=squares))


@dataclass(frozen=True, eq=False)
class Overview:
    """One frame, in the light of the calibration."""

    time: float
    plan: Plan
    watched: Mask  # the surface, where the camera can see it
    picture: Floats  # (3, rows, columns)
    foreign: Floats  # above 1 where it is unlike the empty table
    fresh: Floats  # above 1 where it is also unlike what has lately lain still there
    offset: complex  # by which a tremble has moved everything, in mm
    tolerances: Tolerances

    def change_from(self, other: "Overview") -> Mask:
        change = self.picture - other.picture
        squares = _dot(change, change)
        least = _least_square(squares, self.tolerances.recent_levels, self.tolerances)
        return np.asarray((squares > least) & self.watched)

    @cached_property
    def hands(self) -> Mask:
        """Whatever is too large to be a piece or two."""
        solid = cv2.morphologyEx((self.foreign > 1).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        hands = cv2.bitwise_and(solid, self.plan.in_view.view(np.uint8))
        # Counting only the cells that are covered is several times quicker than OpenCV's own statistics.
        covered = np.flatnonzero(hands.view(bool))
        labels = np.asarray(cv2.connectedComponents(hands)[1], np.int32).take(covered)
        hands.put(covered, (np.bincount(labels) * self.plan.cell_mm**2 > self.tolerances.hand_mm2).take(labels))
        return np.asarray(hands.view(bool))

    def hand_near(self, place: complex, reach_mm: float) -> bool:
        return bool(self.hands[self.plan.around(place, reach_mm)].any())


class Overviewer:
    """Makes overviews, and keeps up with what lies still on the table."""

    def __init__(self, calibration: Calibration, tolerances: Tolerances, still_since: float) -> None:
        self._tolerances = tolerances
        self.plan = plan = Plan(calibration, tolerances.cell_mm, tolerances.radius_mm)
        self.watched = plan.surface & plan.in_view
        px_a_cell = float(np.linalg.norm(np.diff(plan.pixels, axis=1), axis=2).min())
        self._halves = px_a_cell * tolerances.width_mm / plan.cell_mm / 2 >= _FEWEST_PIXELS_A_PUCK
        self.scale = 0.5 if self._halves else 1.0
        pixels = np.asarray((plan.pixels + 0.5) * self.scale - 0.5, np.float32)
        lowest = plan.pixels[..., 1].max()
        self._surface_rows = int(lowest + _SPARE_CELLS * px_a_cell)
        self.last_row = int(lowest + _RAIL_MM / plan.cell_mm * px_a_cell)

        self._reduced: tuple[Frame, int, Photo] | None = None
        empty = Sampler(pixels).cells_of(self.reduced(Frame(0, calibration.empty)))
        self._empty_blocks = _block_means(empty)
        self.empty = self._calibrated = self._recent = Reference(planes(empty), tolerances)
        self._steadier = Steadier(plan, pixels, self.empty.picture)
        self._moved_at = np.full(plan.shape, still_since)
        self._scenery_at = -np.inf
        self._learnt_from: Overview | None = None

    def reduced(self, frame: Frame, with_rails: bool = False) -> Photo:
        rows = self.last_row if with_rails or not self._halves else self._surface_rows
        if not self._reduced or self._reduced[0] is not frame or self._reduced[1] < rows:
            self._reduced = frame, rows, halved_down_to(frame, rows) if self._halves else frame.image
        return self._reduced[2]

    def overview(self, frame: Frame) -> Overview:
        cells = self._steadier.sampler.cells_of(self.reduced(frame))
        picture = planes(cells)
        light, size = _light(_block_means(cells) / self._empty_blocks), self.plan.shape[::-1]
        for plane, gain in zip(picture, cv2.split(1 / light), strict=True):
            plane *= cv2.resize(gain, size)
        lift = np.asarray(cv2.resize(_lift(light), size), np.float32)
        power = _dot(picture, picture)
        foreign = self.empty.difference(picture, power, self._tolerances.foreign_levels, lift)
        fresh = self._recent.difference(picture, power, self._tolerances.recent_levels)
        np.minimum(foreign, fresh, out=fresh)
        return Overview(
            frame.time,
            self.plan,
            self.watched,
            picture,
            foreign,
            fresh,
            self._steadier.measure(picture),
            self._tolerances,
        )

    def learn(self, overview: Overview, followed: list[complex]) -> Floats:
        """Take in what is as it was at the last call, except followed pucks. Gives how long each cell is still."""
        earlier, self._learnt_from = self._learnt_from, overview
        still = self.still(overview.change_from(earlier or overview))
        for place in followed:
            still[self.plan.around(place, 2 * self._tolerances.radius_mm)] = False
        self._moved_at[~still] = overview.time
        still_s = np.asarray(overview.time - self._moved_at, np.float32)
        self._learn_scenery(overview)
        self._recent = Reference(np.where(still, overview.picture, self._recent.picture), self._tolerances)
        return still_s

    def _learn_scenery(self, overview: Overview) -> None:
        """Something large that never moves is no hand: it is another lamp's glare or shadow, or a coat."""
        scenery = overview.hands & (overview.time - self._moved_at > _SCENERY_S)
        has_scenery = np.count_nonzero(scenery) * self.plan.cell_mm**2 > self._tolerances.hand_mm2
        has_scenery &= overview.time - self._scenery_at > _SCENERY_S
        if not has_scenery and self.empty is self._calibrated:
            return
        power = _dot(overview.picture, overview.picture)
        is_altered = self._calibrated.difference(overview.picture, power, self._tolerances.foreign_levels) > 1
        has_gone = ~is_altered & (overview.foreign > 1)
        if not has_scenery and np.count_nonzero(has_gone) * self.plan.cell_mm**2 < self._tolerances.puck_mm2:
            return
        # A median over two pucks' width leaves out any piece that lies in it.
        change = (overview.picture - self._calibrated.picture + 128).clip(0, 255).astype(np.uint8)
        smooth = np.array([cv2.medianBlur(plane, _SCENERY_CELLS) for plane in change], np.float32) - 128
        picture = np.where(scenery, self._calibrated.picture + smooth, self.empty.picture)
        self.empty = Reference(np.where(has_gone, self._calibrated.picture, picture), self._tolerances)
        self._scenery_at = overview.time if has_scenery else self._scenery_at

    def still(self, changed: Mask) -> Mask:
        """The cells that are clear of any change but noise."""
        moving = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        return np.asarray(cv2.dilate(moving, np.ones((5, 5), np.uint8)) == 0)


def _dot(one: Floats, other: Floats) -> Floats:
    """Of each cell's colours."""
    return np.asarray(np.einsum("c...,c...", one, other))


def _block_means(cells: Photo) -> Floats:
    blocks = tuple(max(side // _LIGHT_BLOCK_CELLS, 1) for side in cells.shape[1::-1])
    # Halving has a quick path of its own.
    halved = cv2.resize(cells, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(halved, blocks, interpolation=cv2.INTER_AREA), np.float32) + 2


def _light(gains: Floats) -> Floats:
    """The light on each block. Its colour comes from far around, so that an arm is not taken for a lamp."""
    rows, columns = gains.shape[:2]
    coarse = cv2.resize(gains, (max(columns // 3, 1), max(rows // 3, 1)), interpolation=cv2.INTER_NEAREST)
    wide = cv2.resize(cv2.medianBlur(coarse, 5), (columns, rows))
    shade = cv2.medianBlur(cv2.transform(gains / wide, np.full((1, 3), 1 / 3)), 5).clip(*_LOCAL_LIGHT)
    return np.asarray(wide * shade[..., None], np.float32)


def _lift(light: Floats) -> Floats:
    """The factor by which each block is brightened beyond the lit table near it."""
    level = np.asarray(cv2.transform(light, np.full((1, 3), 1 / 3)), np.float32)
    lit = np.minimum(cv2.dilate(level, np.ones((_SHADOW_BLOCKS, _SHADOW_BLOCKS), np.uint8)), middle(level.ravel()))
    return np.asarray(np.maximum(lit / level, 1), np.float32)


def _least_square(squares: Floats, least_levels: float, tolerances: Tolerances) -> float:
    """The least squared change that is more than noise, given those of all the cells."""
    return max(least_levels**2, tolerances.noises**2 * middle(squares[::5, ::5].ravel()))
