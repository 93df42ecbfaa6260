"""Measuring resting pucks through an evening, from a few frames of each."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from parlour.errors import InputError
from parlour.table.model import PieceKind
from parlour.vision.calibration import Calibration
from parlour.vision.photos import Photo
from parlour.vision.rest.arrays import Array
from parlour.vision.rest.burst import steady_mean
from parlour.vision.rest.chroma import ChromaMeter
from parlour.vision.rest.contour import NewEdges, Support
from parlour.vision.rest.emblem import find_emblem
from parlour.vision.rest.experience import Experience
from parlour.vision.rest.fit import Fit, fit_puck
from parlour.vision.rest.measure import from_outline, with_print
from parlour.vision.rest.pixels import Pixels, pixels_in, window_around
from parlour.vision.rest.solid import Build, Solid, can_rest
from parlour.vision.rest.view import check_size
from parlour.vision.sighting import Piece
from parlour.vision.tremble import Tremble

# What a puck must show, as the shares of `Support`. Half of it may be under the bridge, or a third under a hand.
_LEAST_SEEN, _LEAST_EDGE, _LEAST_CLEAR_EDGE = 0.4, 0.64, 0.57
# A steel body may be lost against grey. So is one drawn around a blocker, but a blocker makes a poor, small cap.
_FAINT_BODY, _CLEAR_TOP, _FULL_CAP = 0.68, 0.8, 0.71
# Artwork keeps the table's own pattern within the outline. A shadow keeps its colour, and some of its pattern.
_MOST_UNCHANGED, _MOST_SHADOW, _MOST_OF_BOTH = 0.75, 0.9, 0.3
# A brown puck on wood has a shadow's colour, but no shadow has edges this far round that are as sharp as the lens.
_SHARP_ALL_ROUND = 0.9
# With less of its outline than this both clear and edged, a fit may have taken part of something else for the puck.
# It then teaches nothing, and its error grows by so many millimetres for each further share that is missing.
_SURE_SHARE, _DOUBT_MM = 0.75, 12.0
# Only the top is at a known height. With less of its edge than this, the error grows likewise, times the lean.
_SURE_TOP, _TOP_DOUBT_MM = 0.7, 25.0
# A neighbour's blur and the doubt about its place reach this far beyond its outline.
_NEIGHBOUR_MARGIN_MM = 2.5


class PuckGauge:
    """It learns how the pucks are built, and whether their prints are centred, from those that it measures."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._tremble = Tremble(calibration)
        self._chroma = ChromaMeter()
        self._experience: dict[tuple[float, float, float], Experience] = defaultdict(Experience)

    def measure(
        self,
        images: Sequence[Photo],
        kind: PieceKind,
        x: float,
        y: float,
        heading: float | None = None,
        neighbours: Sequence[Piece] = (),
    ) -> Piece | None:
        """The puck within 8 mm of (x, y) in the last of some frames, or None if nothing there has its outline.

        Earlier frames help if the puck had already stopped in them. `kind` gives the outline and says nothing about
        colour. `heading` is a rough one in degrees, and `neighbours` are other pieces that may hide part of it.
        """
        self._check(images, kind)
        table, shape = self._calibration.table, self._calibration.table.pieces[kind]
        near = Solid(shape, self._calibration.camera.position, np.array([x, y], float), math.radians(heading or 0))
        if not can_rest(table, shape, near.centre, shape.length) or not (cut := self._cut(images, near)):
            return None
        pixels, earlier = cut
        pixels = replace(pixels, seen=pixels.seen & ~self._hidden_by(neighbours, pixels.points, near))

        edges = NewEdges(pixels)
        start = edges.search(near)
        overlaid = edges.overlaid(start)
        pixels = replace(pixels, photo=steady_mean(pixels, earlier, start), seen=pixels.seen & ~overlaid)
        experience = self._experience[shape.length, shape.width, shape.height]
        fit = fit_puck(pixels, start, experience.expectations(kind))
        if not fit or not self._is_puck(fit, support := edges.support(fit.solid, overlaid)):
            return None

        emblem = find_emblem(pixels, fit.solid)
        found = with_print(fit, emblem, proved=True) if emblem and experience.trusts_print(kind) else from_outline(fit)
        doubt_mm = _doubt_mm(fit, support)
        if not doubt_mm:
            experience.add(kind, fit, emblem)
        return self._piece(kind, found.solid, math.hypot(found.error_mm, doubt_mm))

    def _check(self, images: Sequence[Photo], kind: PieceKind) -> None:
        if kind == "blocker" or kind not in self._calibration.table.pieces:
            raise InputError(f"the table has no {kind} puck to measure")
        if not images:
            raise InputError("a puck cannot be measured without a picture")
        for image in images:
            check_size(self._calibration, image)

    def _cut(self, images: Sequence[Photo], near: Solid) -> tuple[Pixels, list[Array]] | None:
        """The pixels around a place in the last frame, and the same part of each earlier one."""
        window = window_around(self._calibration, near)
        if not window:
            return None
        offset = self._chroma.offset(images)
        *earlier, last = (window.cut(image, chroma_offset=offset) for image in images)
        shift = self._tremble.shift(images[-1], self._calibration.camera.project([*near.centre, 0]))
        return pixels_in(self._calibration, window, last, near.shape.height, shift), earlier

    def _hidden_by(self, neighbours: Sequence[Piece], points: Array, puck: Solid) -> Array:
        hidden, eye = np.zeros(points.shape[:-1], bool), puck.eye
        for piece in neighbours:
            shape, centre = self._calibration.table.pieces[piece.kind], np.array([piece.x, piece.y])
            # One that is nearer than half a width is the puck itself. A fallen blocker has no known heading.
            is_near = puck.shape.width / 2 < math.dist(centre, puck.centre) < 2 * puck.shape.length + shape.height
            if is_near and not piece.fallen:
                other = Solid(shape, eye, centre, math.radians(piece.heading or 0), Build(1, 1, 1))
                at_its_top = eye[:2] + (points - eye[:2]) * (eye[2] - shape.height) / (eye[2] - puck.shape.height)
                hidden |= other.distance(at_its_top, 1, 0, 1)[0] < _NEIGHBOUR_MARGIN_MM
        return hidden

    def _is_puck(self, fit: Fit, support: Support) -> bool:
        is_sharp = support.edge >= _SHARP_ALL_ROUND and fit.softness <= 0
        has_cap_alone = fit.capped and support.body < _FAINT_BODY
        return (
            fit.is_puck_shaped
            and can_rest(self._calibration.table, fit.solid.shape, fit.solid.centre)
            and support.seen >= _LEAST_SEEN
            and support.edge >= _LEAST_EDGE
            and support.clear * support.edge >= _LEAST_CLEAR_EDGE
            and (not has_cap_alone or (support.top >= _CLEAR_TOP and fit.solid.build.cap >= _FULL_CAP))
            and support.unchanged <= _MOST_UNCHANGED
            and (support.shadow <= _MOST_SHADOW or is_sharp)
            and support.unchanged * support.shadow <= _MOST_OF_BOTH
        )

    def _piece(self, kind: PieceKind, solid: Solid, error_mm: float) -> Piece:
        x, y = solid.centre.tolist()
        u, v = self._calibration.camera.project([x, y, solid.shape.height]).tolist()
        heading = None if solid.shape.is_round else math.degrees(solid.heading) % 180
        return Piece(kind, x, y, math.hypot(self._calibration.error_mm, error_mm), (u, v), heading)


def _doubt_mm(fit: Fit, support: Support) -> float:
    """The error that comes of not seeing enough of the outline."""
    outline_mm = _DOUBT_MM * max(_SURE_SHARE - support.clear * support.edge, 0)
    return max(outline_mm, _TOP_DOUBT_MM * max(_SURE_TOP - support.top, 0) * fit.solid.lean)
