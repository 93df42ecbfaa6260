"""Whatever people do, in whatever order, results stay with their players and no table waits for nothing.

Each file in any_evening/ adds what people can do in one part of the venue, and what must always hold there.
"""

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.venue.any_evening.competitions import Competitions
from tests.venue.any_evening.doubles import Doubles
from tests.venue.any_evening.regulars import Regulars


class AnyEvening(Regulars, Competitions, Doubles):
    pass


@pytest.mark.slow
def test_any_evening():
    run_state_machine_as_test(AnyEvening, settings=settings(max_examples=80, stateful_step_count=12))
