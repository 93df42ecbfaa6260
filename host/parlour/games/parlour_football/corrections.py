"""Setting the situation directly."""

from dataclasses import replace

from parlour.football.drives import with_spot
from parlour.football.series import GOAL, Series
from parlour.games.game import Refused
from parlour.games.parlour_football.doubles import with_shooter
from parlour.games.parlour_football.flow import decided, new_drive
from parlour.games.parlour_football.state import Situation, Terms
from parlour.protocol.parlour_football.events import Correction


def corrected(terms: Terms, before: Situation, correction: Correction) -> Situation:
    """Calls that are in survive a correction of the score alone."""
    situation = before
    if correction.score:
        situation = replace(before, score=replace(before.score, **correction.score.model_dump(exclude_none=True)))
    if correction.possession and correction.possession is not before.possession:
        situation = new_drive(situation, correction.possession, correction.ball or GOAL - before.series.ball)
    if (series := _series(situation.series, correction)) != situation.series:
        moved = series.ball != situation.series.ball
        drives = with_spot(situation.drives, series.ball) if moved else situation.drives
        blockers = 0 if series.down == 1 else situation.blockers
        situation = replace(situation, series=series, called=None, blockers=blockers, drives=drives)
    if correction.shooter is not None:
        if not terms.doubles:
            raise Refused("Only a doubles game has a shooter to set.")
        situation = with_shooter(situation, correction.shooter)
    if situation == before:
        raise Refused("That correction changes nothing.")

    target = terms.length.points
    if target and situation.score.home == situation.score.away >= target:
        raise Refused(f"This game cannot stand level at {situation.score.home}: it needs a winner.")
    if target or before.winner:
        situation = decided(terms, situation)
    return replace(situation, called=None) if situation.winner else situation


def _series(series: Series, correction: Correction) -> Series:
    """Unless `to_go` is given, the line to gain stays where it is, for as long as it is ahead of the ball."""
    ball, down = correction.ball or series.ball, correction.down or series.down
    if correction.to_go:
        if ball + correction.to_go > GOAL:
            raise Refused(
                f"The goal line is only {GOAL - ball} yards away, so there cannot be {correction.to_go} to go."
            )
        return Series(ball, down, ball + correction.to_go)
    if ball >= series.line_to_gain or (down == 1 and (ball, down) != (series.ball, series.down)):
        return replace(Series.first_down(ball), down=correction.down or 1)
    return Series(ball, down, series.line_to_gain)
