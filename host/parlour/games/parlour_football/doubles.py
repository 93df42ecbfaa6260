"""Whose shot it is in doubles. Each team's two take its shots in turn, from one drive into the next."""

from dataclasses import replace

from parlour.games.parlour_football.state import Situation, Terms


def shooter(situation: Situation) -> int:
    """0 for the first of the pair that has the ball, and 1 for the second."""
    return situation.shooters.of(situation.possession)


def with_shooter(situation: Situation, who: int) -> Situation:
    return replace(situation, shooters=situation.shooters.plus(situation.possession, who - shooter(situation)))


def after_shot(terms: Terms, situation: Situation) -> Situation:
    return with_shooter(situation, 1 - shooter(situation)) if terms.doubles else situation
