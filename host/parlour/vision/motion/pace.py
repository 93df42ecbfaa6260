"""How often the table is worth a look while no puck is on the move."""

import math

import numpy as np

from parlour.vision.motion.detect.overview import Overview, Overviewer
from parlour.vision.motion.follow.layout import Layout
from parlour.vision.motion.plan import Mask

# One frame is looked at this often: while something stirs just before the bridge, where a puck would soon be hidden;
# while something stirs elsewhere; and once all has been calm.
_CLOSE_LOOK_S, _STIRRING_LOOK_S, _CALM_LOOK_S, _CALM_S = 0.12, 0.22, 0.32, 1.0
# With no hand over the table either, a shot takes at least this long to begin.
_DESERTED_LOOK_S = 0.48
_STIRRING_CELLS, _STIRRING_FOREIGN, _BEFORE_BRIDGE_MM = 8, 0.75, 450
_SURVEY_EVERY_S, _CALM_SURVEY_EVERY_S = 0.25, 0.95


class Pace:
    def __init__(self, overviewer: Overviewer, layout: Layout) -> None:
        self.stirred_at = self.surveyed_at = -math.inf
        self._overviewer = overviewer
        to_bridge_mm = layout.near_x - overviewer.plan.places.real
        self._before_bridge = (to_bridge_mm > 0) & (to_bridge_mm < _BEFORE_BRIDGE_MM)
        self._is_urgent = False

    def is_calm(self, now: float) -> bool:
        return now - self.stirred_at >= _CALM_S

    def next_look_at(self, now: float, last: Overview) -> float:
        if self.is_calm(now):
            return last.time + (_CALM_LOOK_S if last.hands.any() else _DESERTED_LOOK_S)
        return last.time + (_CLOSE_LOOK_S if self._is_urgent else _STIRRING_LOOK_S)

    def is_time_to_survey(self, now: float) -> bool:
        return now - self.surveyed_at >= (_CALM_SURVEY_EVERY_S if self.is_calm(now) else _SURVEY_EVERY_S)

    def note_look(self, overview: Overview, earlier: Overview, changed: Mask) -> bool:
        """Whether anything has stirred between the two."""
        # A tremble changes the print's edges, and a shadow the table, with nothing there.
        stirred = changed & (np.maximum(overview.foreign, earlier.foreign) > _STIRRING_FOREIGN)
        self._is_urgent = False
        if np.count_nonzero(stirred) <= _STIRRING_CELLS:
            return False
        self.stirred_at = overview.time
        stirred &= self._before_bridge & ~self._overviewer.still(stirred)
        self._is_urgent = bool(np.count_nonzero(stirred) * overview.plan.cell_mm**2 > overview.tolerances.puck_mm2 / 2)
        return True

    def survey_again_soon(self, now: float) -> None:
        self.surveyed_at, self.stirred_at, self._is_urgent = now - _SURVEY_EVERY_S + _CLOSE_LOOK_S, now, True
