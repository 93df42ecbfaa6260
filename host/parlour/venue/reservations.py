"""Who has a claim on each real table: those who have just played, a fixture that is due, and then the queue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour.protocol.tables import is_real
from parlour.referee.match import Match
from parlour.seating.lineups import all_of
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S, Seats, everyone
from parlour.store.lineups import Occupant
from parlour.store.players import Player
from parlour.store.store import Store
from parlour.venue.tournaments import Due

# A finished game keeps its table this long, for its last shot to be challenged.
LAST_WORD_S = 20.0


class TableReservations:
    """It reads the store and not the referee, so it can answer in the middle of an event."""

    def __init__(self, store: Store, seats: Seats, now: Callable[[], float]) -> None:
        self._store, self._seats, self._now = store, seats, now
        self._held_at_start_until = now() + LAST_WORD_S
        self._held_until: dict[str, float] = {}
        self._loser_gone: dict[str, int] = {}  # by table, the last game whose loser has given way
        self.appointed: Due | None = None  # the fixture that the owner is starting

    def hold(self, table_id: str, match: Match) -> None:
        """Keeps the table for a finished game. A challenge has as long as a seat does, so none can keep it for good."""
        self._held_until[table_id] = self._now() + (KEPT_BETWEEN_GAMES_S if match.view.get("question") else LAST_WORD_S)

    @contextmanager
    def appointing(self, due: Due) -> Iterator[None]:
        """A game that is started within it is this fixture's, whoever else is waiting. For the writer's thread."""
        self.appointed = due
        try:
            yield
        finally:
            self.appointed = None

    def is_in_play(self, table_id: str) -> bool:
        game = self._store.results.on_table(table_id)
        return bool(game and not game.is_over)

    def is_free(self, table_id: str) -> bool:
        if not (game := self._store.results.on_table(table_id)):
            return True
        return game.is_over and not self.is_held(table_id)

    def is_held(self, table_id: str) -> bool:
        """Whether a finished game there would still have the table."""
        return self._now() < self._held_until.get(table_id, self._held_at_start_until)

    def is_kept_for_queue(self, table_id: str) -> bool:
        """Whether its game has just ended, and the queue has yet to be seated."""
        is_between_games = is_real(table_id) and not self.is_in_play(table_id)
        return is_between_games and bool(self._store.queue.players()) and not self.is_free(table_id)

    def why_reserved(self, table_id: str, player: Player) -> str | None:
        if self.is_kept_for_queue(table_id):
            return "That seat goes to the next in the queue."
        game = self._store.results.on_table(table_id)
        fixture = self._store.tournaments.game(game.game_id) if game and not game.is_over else None
        if fixture and player.id not in fixture.players:
            return "A tournament game is being played at this table."
        return None

    def has_lost(self, table_id: str, player: Player) -> bool:
        """The finished game that is still on the table."""
        if not ((game := self._store.results.on_table(table_id)) and game.winner):
            return False
        return Occupant(player.id, None) in self._store.lineups.roster(game.game_id).get(game.winner.other, ())

    def losers(self, table_id: str) -> list[Player]:
        """Those still seated who lost the table's finished game, while a winner is too and nobody new has sat down."""
        game = self._store.results.on_table(table_id)
        if not game or not game.winner or self._loser_gone.get(table_id) == game.game_id:
            return []
        roster = self._store.lineups.roster(game.game_id)
        seated = {seat.occupant: seat.player for seat in everyone(self._seats.at(table_id))}
        if seated.keys().isdisjoint(roster[game.winner]) or not seated.keys() <= all_of(roster):
            return []
        return list(filter(None, map(seated.get, roster[game.winner.other])))

    def note_loser_gone(self, table_id: str) -> None:
        """They may come round again before another game is played."""
        if game := self._store.results.on_table(table_id):
            self._store.restore_on_rollback(self)
            self._loser_gone = self._loser_gone | {table_id: game.game_id}
