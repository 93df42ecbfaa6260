"""The best scores in each drill, for the night and for all time."""

from typing import get_args

from parlour.games.game import Refused
from parlour.protocol.solo import DrillKind
from parlour.protocol.venue import HighScore, HighScoreBoards
from parlour.store.store import Store
from parlour.store.writer import writes
from parlour.venue.days import dawn_of, day_of

LINES = 10


class HighScores:
    """Real and virtual tables have boards of their own. A player has one line on each."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[bool, tuple[object, dict[DrillKind, HighScoreBoards]]] = {}

    def boards(self, is_real: bool, at: float) -> dict[DrillKind, HighScoreBoards]:
        """Worked out again only after a result has changed, or the night has."""
        since, kept = dawn_of(day_of(at)), self._kept.get(is_real)
        version = (self._store.games.results_version, since)
        if not kept or kept[0] != version:
            boards = {
                kind: HighScoreBoards(tonight=self._lines(kind, is_real, since), all_time=self._lines(kind, is_real, 0))
                for kind in get_args(DrillKind)
            }
            kept = self._kept[is_real] = (version, boards)
        return kept[1]

    @writes
    def strike(self, drill_id: int) -> None:
        """For the owner. Its player's next best takes its place."""
        if not self._store.drills.strike(drill_id):
            raise Refused("There is no such high score.")
        self._store.games.touch_results()

    def _lines(self, kind: DrillKind, is_real: bool, since: float) -> list[HighScore]:
        """A removed player is left off."""
        lines: list[HighScore] = []
        for best in self._store.drills.bests(kind, is_real, since):
            player = self._store.players.get(best.player) if best.player else None
            if player or not best.player:
                view = player.view() if player else None
                lines.append({"drill": best.drill_id, "player": view, "score": best.score, "played_at": best.played_at})
            if len(lines) == LINES:
                break
        return lines
