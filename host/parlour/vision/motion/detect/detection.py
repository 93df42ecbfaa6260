"""Where the pucks are in one overview, to a millimetre or two. Colours are learnt from the puck, never assumed."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from parlour.vision.motion.detect.overview import Overview
from parlour.vision.motion.plan import Floats, Mask, Window
from parlour.vision.motion.tolerances import Tolerances

# Of a puck's area: the least that shows of one on print of its own colour.
_SMALLEST_BLOB, _SHORTEST_OUTLINE_CELLS = 0.12, 8
# A moving puck is taken to be smeared over this long an exposure, and allowed to be over the second.
_USUAL_EXPOSURE_S, _LONGEST_EXPOSURE_S = 0.013, 0.034
# In widths. A short exposure leaves even a slammed puck crisp, and it would fill little of a longer outline.
_MOST_SMEAR = 0.8
# A colour is surely the puck's within the first distance in levels, and surely not beyond the second.
_ALIKE_LEVELS = (25.0, 65.0)
# A puck's rim and print are not its colour, and speak for it this much. Bare table speaks against it this much.
_OFF_COLOUR_WEIGHT, _BARE_WEIGHT = 0.5, 0.6
# A hand shows in a ring this far outside a puck, clear of its side and its shadow. Skin on wood shows only faintly.
_RING_MM = (14, 30)
_FAINT = 0.55
# Shares of that ring: less is no crowd, and more may be a palm with no puck in it.
_CROWDED_SHARE, _BURIED_SHARE = 0.1, 0.55
# Shares of a puck's outline that are in view: all of it, near enough, and too little to place it by.
_WHOLE, _LEAST_IN_VIEW = 0.95, 0.55


@dataclass(frozen=True)
class Blob:
    """A patch of cells no larger than a piece."""

    place: complex
    area_mm2: float
    smear: complex  # how far a round thing must have moved to look this long, one way or the other
    window: Window
    cells: Mask  # which of the window's are its own

    def share_of(self, mask: Mask) -> float:
        return int(np.count_nonzero(mask[self.window] & self.cells)) / int(np.count_nonzero(self.cells))


@dataclass(frozen=True, eq=False)
class Detection:
    time: float
    place: complex  # x + iy, in mm
    heading: float  # of its long axis, in radians
    score: float  # 1 for a whole puck on a ground of another colour, 0 or less for none
    colour: Floats
    match: float  # the share of it that has the colour that was sought
    crowd: float  # the share of its surroundings in which something else moves
    is_whole: bool  # the bridge hides none of it

    @property
    def is_alone(self) -> bool:
        return self.crowd < _CROWDED_SHARE

    @property
    def is_clear(self) -> bool:
        return self.is_alone and self.is_whole

    def error_mm(self, tolerances: Tolerances) -> float:
        hidden = min(self.crowd / _BURIED_SHARE + (not self.is_whole) / 2, 1)
        return tolerances.clear_error_mm + hidden * (tolerances.unclear_error_mm - tolerances.clear_error_mm)


def blobs_in(overview: Overview, cells: Mask) -> list[Blob]:
    """The largest first."""
    plan, tolerances = overview.plan, overview.tolerances
    joined = cv2.morphologyEx((cells & overview.watched).view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    blobs = []
    for outline in (outline for outline in outlines if len(outline) >= _SHORTEST_OUTLINE_CELLS):
        left, top, width, height = cv2.boundingRect(outline)
        own = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, cv2.FILLED, offset=(-left, -top))
        moments = cv2.moments(own)
        area_mm2 = moments["m00"] * plan.cell_mm**2
        if _SMALLEST_BLOB * tolerances.puck_mm2 <= area_mm2 <= tolerances.hand_mm2:
            place = plan.place(left + moments["m10"] / moments["m00"], top + moments["m01"] / moments["m00"])
            # A smear adds a twelfth of its length squared to the variance along it.
            smear = cmath.sqrt(12 * _elongation(moments)) * plan.cell_mm
            blobs.append(Blob(place, area_mm2, smear, np.s_[top : top + height, left : left + width], own > 0))
    return sorted(blobs, key=lambda blob: -blob.area_mm2)


def detect_blob(overview: Overview, blob: Blob, at_rest: bool = False) -> Detection | None:
    """The puck that a blob may be, of whatever colour."""
    velocity = blob.smear / _LONGEST_EXPOSURE_S
    return detect(overview, blob.place, overview.tolerances.radius_mm, velocity, None, at_rest)


def detect(
    overview: Overview,
    guess: complex,
    reach_mm: float,
    velocity: complex,
    colour: Floats | None,
    at_rest: bool = False,
) -> Detection | None:
    """The best place for a puck within reach of a guess. What lay there before is left out, unless `at_rest`."""
    plan, tolerances = overview.plan, overview.tolerances
    smear = velocity * _LONGEST_EXPOSURE_S
    window = plan.around(guess, reach_mm + tolerances.radius_mm + _RING_MM[1] + abs(smear) / 2)
    picture, in_view = overview.picture[:, *window], plan.in_view[window]
    places = plan.places[window]
    within_reach = (np.abs(places - guess) <= reach_mm).view(np.uint8)
    difference = (overview.foreign if at_rest else overview.fresh)[window]
    # A puck that is nearly the table's colour is outlined at half of its own contrast.
    contrast = cv2.minMaxLoc(cv2.blur(difference, (5, 5)), within_reach)[1]
    least = min(max(contrast / 2, _FAINT), 1)
    foreign, present = _sureness(overview.foreign[window] / least), _sureness(difference / least)
    if colour is None:
        alike = present
        evidence = present - _BARE_WEIGHT * (1 - foreign)
    else:
        alike = np.interp(colour_distance(picture, colour), _ALIKE_LEVELS, (1, 0)).astype(np.float32)
        # Table of the puck's own colour says nothing either way.
        evidence = present * (_OFF_COLOUR_WEIGHT + (1 - _OFF_COLOUR_WEIGHT) * alike)
        evidence -= _BARE_WEIGHT * (1 - foreign) * (1 - alike)
    usual_mm = min(abs(velocity) * _USUAL_EXPOSURE_S, _MOST_SMEAR * tolerances.width_mm)
    usual_smear = cmath.rect(usual_mm / plan.cell_mm, cmath.phase(velocity))
    shape = _outline(
        tolerances.width_mm / 2 / plan.cell_mm,
        tolerances.radius_mm / plan.cell_mm,
        complex(round(usual_smear.real), round(usual_smear.imag)),
    )
    scores = cv2.filter2D(evidence * in_view, -1, shape, borderType=cv2.BORDER_CONSTANT)
    _, score, _, (column, row) = cv2.minMaxLoc(scores, within_reach)
    around = scores[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    if score <= 0 or around.shape != (3, 3) or around.max() > score:
        return None
    place = complex(places[row, column]) + complex(_peak(around[1]), -_peak(around[:, 1])) * plan.cell_mm

    offsets = places - place
    apart = np.abs(offsets)
    in_view_share = cv2.mean(in_view.view(np.uint8), (apart <= tolerances.radius_mm).view(np.uint8))[0]
    if in_view_share < _LEAST_IN_VIEW or not overview.watched[plan.cell(place)]:
        return None
    outside = (_from_line(offsets, smear) if abs(smear) > 1 else apart) - tolerances.radius_mm
    ring = in_view & (outside > _RING_MM[0]) & (outside < _RING_MM[1])
    # A change of lamps leaves thin lines along the print, and a finger is wider than those.
    stirred = cv2.medianBlur((overview.fresh[window] > min(0.4 * contrast, _FAINT)).view(np.uint8), 3)
    crowd = float(cv2.mean(stirred, ring.view(np.uint8))[0])
    if crowd > _BURIED_SHARE:
        return None
    top = in_view & (apart <= 0.8 * tolerances.width_mm / 2)
    heading = cmath.phase(_elongation(cv2.moments(present * (apart <= 1.2 * tolerances.radius_mm)))) / 2
    seen = np.sort(picture[:, top])[:, np.count_nonzero(top) // 2]
    return Detection(
        overview.time,
        place - overview.offset,
        heading,
        score,
        seen,
        cv2.mean(alike, top.view(np.uint8))[0],
        crowd,
        in_view_share > _WHOLE,
    )


def colour_distance(seen: Floats, colour: Floats) -> Floats:
    """In levels, for each cell of (3, ...). Brightness counts for less than hue, since shadows and print change it."""
    change = seen - colour.reshape(3, *[1] * (seen.ndim - 1))
    return np.asarray(np.sqrt(np.einsum("c...,c...", change, change) - change.sum(0) ** 2 / 4))


def _sureness(difference: Floats) -> Floats:
    return np.asarray(np.minimum(np.maximum(difference - 0.5, 0), 1))


@lru_cache(256)
def _outline(inner: float, outer: float, smear: complex) -> Floats:
    """Weights that sum to 1 over a puck at any heading, smeared along a line. All sizes are in cells."""
    reach = math.ceil(outer + abs(smear) / 2)
    y, x = np.mgrid[reach : -reach - 1 : -1, -reach : reach + 1]
    apart = _from_line(x + 1j * y, smear) if smear else np.hypot(x, y)
    # They rise towards the middle, so that a patch which is larger than the outline still has one peak.
    weights = np.interp(apart, (0, 0.8 * inner, outer + 0.5), (1.4, 1, 0))
    return np.asarray(weights / weights.sum(), np.float32)


def _from_line(places: np.ndarray, line: complex) -> np.ndarray:
    """How far places are from a line that is centred on the origin."""
    return np.asarray(np.abs(places - line * np.minimum(np.maximum((places / line).real, -0.5), 0.5)))


def _elongation(moments: dict[str, float]) -> complex:
    """By how much the variance along a patch exceeds that across it, at twice the angle of its length."""
    return complex(moments["mu20"] - moments["mu02"], -2 * moments["mu11"]) / (moments["m00"] or 1)


def _peak(scores: np.ndarray) -> float:
    """Where a parabola through three scores peaks, from the middle one."""
    before, middle, after = scores.tolist()
    return float((after - before) / (2 * max(2 * middle - before - after, 1e-6)))
