"""What stands out in an overview."""

import numpy as np
import pytest

from parlour.vision.motion.detect.overview import Reference
from parlour.vision.motion.tolerances import Tolerances

TOLERANCES = Tolerances(radius_mm=25, width_mm=50, error_mm=0.5)
GREEN = np.array([60, 120, 30])


def difference(table, seen, lift=None):
    """Of one cell, on a table of one colour."""
    empty = np.tile(np.float32(table)[:, None, None], (1, 20, 20))
    picture = empty.copy()
    picture[:, 7, 7] = seen
    lifts = lift and np.full((20, 20), lift, np.float32)
    return Reference(empty, TOLERANCES).difference(picture, (picture**2).sum(0), TOLERANCES.foreign_levels, lifts)[7, 7]


@pytest.mark.parametrize(
    ("seen", "lift", "is_foreign"),
    [(0.8 * GREEN, None, False), (0.4 * GREEN, None, True), (1.4 * GREEN, None, True), (1.4 * GREEN, 1.5, False)],
)
def test_a_shadow_or_its_lifting_is_allowed_for_and_no_more(seen, lift, is_foreign):
    assert (difference(GREEN, seen, lift) > 1) == is_foreign


def test_another_colour_counts_by_its_distance():
    assert difference(GREEN, GREEN + np.array([0, -13, 52])) == pytest.approx(2, abs=0.05)


def test_rounding_makes_nothing_of_an_unchanged_cell_of_any_colour():
    picture = np.random.default_rng(0).uniform(0, 460, (3, 200, 200)).astype(np.float32)
    picture[:, 0] = 0
    assert (Reference(picture, TOLERANCES).difference(picture, (picture**2).sum(0), 20) < 0.1).all()
