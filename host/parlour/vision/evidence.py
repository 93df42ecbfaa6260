"""A picture that shows why a ruling was made: the whole table square on, a close-up of the piece, and the words."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont
from shapely.geometry.base import BaseGeometry

from parlour.table.contact import Footprint
from parlour.table.model import Table
from parlour.vision.calibration import Calibration
from parlour.vision.inks import CYAN, GOLD, GREEN, NIGHT, SUBPIXEL_BITS, WHITE, Bgr
from parlour.vision.overhead import square_on
from parlour.vision.photos import Photo

Rect = tuple[float, float, float, float]

_WIDTH_PX = 1600
_CLOSE_UP_PX = 640
_CLOSE_UP_PUCKS = 3.5
_MARGIN_MM = 30

_ZONE, _DECIDING, _FOOTPRINT, _OVERLAP = WHITE, GOLD, CYAN, GREEN
_KEY = (
    (_FOOTPRINT, "Where the piece stands. Its top leans away from the camera."),
    (_DECIDING, "The zone or crosshair that decided the ruling."),
    (_OVERLAP, "Their overlap."),
)


@dataclass(frozen=True)
class Evidence:
    headline: str
    lines: Sequence[str]
    pieces: Sequence[Footprint] = ()  # the one that decided it first
    region: BaseGeometry | None = None


def draw_evidence(photo: Photo, calibration: Calibration, evidence: Evidence) -> Photo:
    surface = calibration.table.surface
    whole = (-_MARGIN_MM, -_MARGIN_MM, surface.length + _MARGIN_MM, surface.width + _MARGIN_MM)
    top = _view(photo, calibration, evidence, whole, _WIDTH_PX)
    bottom = np.full((_CLOSE_UP_PX, top.shape[1], 3), NIGHT, np.uint8)
    left = 0
    if evidence.pieces:
        piece = evidence.pieces[0]
        reach = _CLOSE_UP_PUCKS * piece.shape.length / 2
        around = (piece.x - reach, piece.y - reach, piece.x + reach, piece.y + reach)
        close_up = _view(photo, calibration, evidence, around, _CLOSE_UP_PX)[:_CLOSE_UP_PX]
        bottom[: close_up.shape[0], : close_up.shape[1]] = close_up
        left = _CLOSE_UP_PX
    return np.vstack([top, _captioned(bottom, evidence, left)])


def _view(photo: Photo, calibration: Calibration, evidence: Evidence, rect: Rect, width_px: int) -> Photo:
    scale = width_px / (rect[2] - rect[0])
    image = square_on(photo, calibration.camera, rect, scale)

    def paths(geometry: BaseGeometry) -> list[np.ndarray]:
        edges = shapely.get_parts(geometry.boundary if geometry.area else geometry)
        places = ((shapely.get_coordinates(edge) - (rect[0], rect[3])) * (scale, -scale) - 0.5 for edge in edges)
        return [np.rint(place * (1 << SUBPIXEL_BITS)).astype(np.int32) for place in places if len(place)]

    def outline(geometry: BaseGeometry, color: Bgr, thickness: int) -> None:
        for ink, extra in ((NIGHT, 2), (color, 0)):
            cv2.polylines(image, paths(geometry), False, ink, thickness + extra, cv2.LINE_AA, SUBPIXEL_BITS)

    for geometry in _print_of(calibration.table):
        outline(geometry, _ZONE, 1)
    if evidence.region and evidence.pieces:
        if (overlap := evidence.region.intersection(evidence.pieces[0].outline)).area:
            filled = cv2.fillPoly(image.copy(), paths(overlap), _OVERLAP, cv2.LINE_AA, SUBPIXEL_BITS)
            cv2.addWeighted(filled, 0.55, image, 0.45, 0, image)
        outline(evidence.region, _DECIDING, 2)
    for piece in evidence.pieces:
        outline(piece.outline, _FOOTPRINT, 2)
    return image


def _print_of(table: Table) -> list[BaseGeometry]:
    surface = table.surface
    zones = [zone for zone in table.zones if zone.kind != "no_blockers"]
    return [
        shapely.box(0, surface.sideline, surface.length, surface.width - surface.sideline),
        *(
            shapely.LineString([(x, 0), (x, surface.width)])
            for x in (surface.scrimmage_line, surface.penalty_line)
            if x
        ),
        *(shape.geometry for zone in zones for shape in (zone.shape, zone.extension) if shape),
        *(zone.crosshair_disc for zone in zones if zone.crosshair_disc),
    ]


def _captioned(panel: Photo, evidence: Evidence, left: int) -> Photo:
    # Pillow only puts down the colours it is given, so BGR goes through unchanged.
    image = Image.fromarray(panel)
    pen = ImageDraw.Draw(image)
    x = left + 40
    pen.text((x, 30), evidence.headline, _DECIDING, ImageFont.load_default(64))
    body = "\n".join(textwrap.fill(line, 58) for line in evidence.lines)
    pen.multiline_text((x, 120), body, _ZONE, ImageFont.load_default(30), spacing=12)
    for row, (color, meaning) in enumerate(_KEY if evidence.pieces else ()):
        y = _CLOSE_UP_PX - 130 + 36 * row
        pen.rectangle((x, y + 3, x + 22, y + 25), color)
        pen.text((x + 36, y), meaning, (199, 176, 163), ImageFont.load_default(23))
    return np.array(image)
