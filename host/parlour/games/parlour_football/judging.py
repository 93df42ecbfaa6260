"""Judging a shot, and finding the ruling that it came nearest to getting instead."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from parlour.games.parlour_football.doubles import after_shot
from parlour.games.parlour_football.flow import Played, play_out
from parlour.games.parlour_football.inspection import Check
from parlour.games.parlour_football.kicks import kick_outcome
from parlour.games.parlour_football.outcome import Outcome
from parlour.games.parlour_football.scrimmage import scrimmage_outcome
from parlour.games.parlour_football.state import Situation, Terms
from parlour.protocol.flags import FLAGS, Flag
from parlour.protocol.parlour_football.events import Calls, Piece, Shot
from parlour.protocol.rulings import Role

_RING_POINTS = 16
# A challenged ruling's runner-up is sought this far from each piece: about a puck's width, then a target's.
_CHALLENGE_REACHES_MM = (50, 150)


@dataclass(frozen=True)
class Verdict:
    shot: Shot
    outcome: Outcome
    played: Played


@dataclass(frozen=True)
class _Move:
    piece: Piece | None
    distance_mm: float = 0


def judge(terms: Terms, situation: Situation, shot: Shot) -> Verdict:
    called = situation.called
    assert called
    if isinstance(called, Calls):
        outcome = scrimmage_outcome(terms, situation, called, shot)
    else:
        outcome = kick_outcome(terms, situation, called, shot)
    return Verdict(shot, outcome, play_out(terms, after_shot(terms, situation), outcome))


def close_runner_up(terms: Terms, situation: Situation, verdict: Verdict) -> Verdict | None:
    """The likeliest other ruling within the shot's uncertainties and doubts. There is one only if it is close."""
    shot = verdict.shot
    if not shot.doubt and not any(piece and piece.uncertainty for piece in (shot.puck, shot.blitz)):
        return None
    return _first_different(terms, situation, verdict, _neighbours(terms, situation, verdict, shot.doubt))


def any_runner_up(terms: Terms, situation: Situation, verdict: Verdict) -> Verdict | None:
    """For a challenge to a ruling that is not close: the shot without one of its flags, or the nearest other result."""
    shot = verdict.shot
    without_a_flag = (_toggled(shot, (flag,)) for flag in FLAGS if getattr(shot, flag))
    moved = (other for reach in _CHALLENGE_REACHES_MM for other in _neighbours(terms, situation, verdict, (), reach))
    return _first_different(terms, situation, verdict, itertools.chain(without_a_flag, moved))


def _first_different(terms: Terms, situation: Situation, verdict: Verdict, shots: Iterator[Shot]) -> Verdict | None:
    others = (judge(terms, situation, shot) for shot in shots)
    return next((other for other in others if other.played.situation != verdict.played.situation), None)


def _toggled(shot: Shot, flags: tuple[Flag, ...]) -> Shot:
    other = shot.model_copy(update={flag: not getattr(shot, flag) for flag in flags})
    # A puck that was never seen to leave, and is nowhere in sight, can only be under the bridge.
    return other if other.puck or other.off_table else other.model_copy(update={"puck": Piece(hidden=True)})


def _neighbours(
    terms: Terms, situation: Situation, verdict: Verdict, doubt: tuple[Flag, ...], reach_mm: float | None = None
) -> Iterator[Shot]:
    """Shots that it might have been: fewest flags changed first, then least moved."""
    doubts = sorted(set(doubt))
    for count in range(len(doubts) + 1):
        for flags in itertools.combinations(doubts, count):
            shot = _toggled(verdict.shot, flags)
            checks = (judge(terms, situation, shot) if flags else verdict).outcome.checks
            moves = (_moves(terms, shot, role, checks, reach_mm) for role in get_args(Role))
            for puck, blitz in sorted(itertools.product(*moves), key=lambda pair: sum(m.distance_mm for m in pair)):
                if flags or puck.distance_mm or blitz.distance_mm:
                    yield shot.model_copy(update={"puck": puck.piece, "blitz": blitz.piece})


def _moves(terms: Terms, shot: Shot, role: Role, checks: tuple[Check, ...], reach_mm: float | None) -> list[_Move]:
    """A ruling can change only if a test that was put does, so only places near such a boundary are tried."""
    piece: Piece | None = getattr(shot, role)
    stay = _Move(piece)
    if not piece or not (here := piece.position) or not (reach := reach_mm or piece.uncertainty):
        return [stay]
    near = (check.measure for check in checks if check.role == role and check.measure.clearance_mm <= reach)
    places = [side for m in near if m.margin_mm is not None and m.margin_mm <= reach for side in m.boundary_sides]
    if places and role == "puck":
        # Some changes need two boundaries crossed at once.
        angles = (math.tau * index / _RING_POINTS for index in range(_RING_POINTS))
        places += [(here[0] + reach * math.cos(angle), here[1] + reach * math.sin(angle)) for angle in angles]
    on_table = [place for place in places if terms.table.holds(*place)]
    return [stay, *(_Move(piece.model_copy(update={"x": x, "y": y}), math.dist(here, (x, y))) for x, y in on_table)]
