"""Which fixtures want a table, across every open competition, and which one those at a table are there for."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from parlour.protocol.tables import is_real
from parlour.seating.seats import Seats, opponents_in, players_in, without_fixture
from parlour.store.store import Store
from parlour.store.tournaments import FixtureGame, Pair
from parlour.venue.tournaments import Due, Tournament, load_tournament


class OrderOfPlay:
    """It is read afresh for each decision. A game in play at the table `apart_from` is taken to be given up."""

    def __init__(
        self, store: Store, seats: Seats, apart_from: str | None = None, loaded: Iterable[Tournament] | None = None
    ) -> None:
        self._store, self._seats = store, seats
        games = store.tournaments.on_tables()
        if loaded is None:
            # A league between nights costs nothing.
            wanted = {game.tournament_id for game in games if self._holds_its_table(game)}
            stored = (each for each in store.tournaments.open() if each.is_calling or each.id in wanted)
            loaded = (load_tournament(store, each) for each in stored)
        tournaments = {tournament.id: tournament for tournament in loaded}
        # By table. A fixture that has begun is played out, whether or not it would be called now.
        self._begun = {
            game.table_id: due
            for game in games
            if game.table_id and game.tournament_id in tournaments and self._holds_its_table(game)
            if (due := tournaments[game.tournament_id].ready.get(game.fixture))
        }
        self._playing = {
            player for game in games if game.is_in_play and game.table_id != apart_from for player in game.players
        }
        self.called = self._unplayed(_in_turn(store, tournaments.values(), games))
        self.due = self._unplayed([*self._begun.values(), *self.called])

    def at(self, table_id: str) -> Due | None:
        """The fixture that the two seated there are playing, or are to play."""
        pair, begun = self._pair_at(table_id), self._begun.get(table_id)
        return next((due for due in (*filter(None, [begun]), *self.due) if due.players == pair), None)

    def without_a_table(self, is_busy: Callable[[str], bool]) -> list[Due]:
        """Those that could all be seated at once: no player is in two, or at a table that holds on to them."""
        taken: set[int] = set()
        for table_id, seats in self._store.seats.all().items():
            if is_real(table_id) and (is_busy(table_id) or (self.at(table_id) and not self._seats.lapsed(table_id))):
                taken |= players_in(seats)
        waiting = []
        for due in self.due:
            if taken.isdisjoint(due.players):
                waiting.append(due)
                taken |= due.players
        return waiting

    def _pair_at(self, table_id: str) -> Pair:
        return opponents_in(self._seats.at(table_id)) if is_real(table_id) else Pair()

    def _holds_its_table(self, game: FixtureGame) -> bool:
        """A finished game does while both are still in the seats that they were given for it."""
        table_id = game.table_id or ""
        return game.is_in_play or (
            self._pair_at(table_id) == game.players
            and not without_fixture(self._seats.at(table_id))
            and not self._seats.lapsed(table_id)
        )

    def _unplayed(self, fixtures: Iterable[Due]) -> list[Due]:
        return [due for due in fixtures if self._playing.isdisjoint(due.players)]


def _in_turn(store: Store, tournaments: Iterable[Tournament], on_tables: list[FixtureGame]) -> list[Due]:
    """One from each in turn, starting with the one that has waited longest, so that none keeps every table."""
    calling = sorted(
        (each for each in tournaments if each.called), key=lambda each: store.tournaments.last_game(each.id)
    )
    turns = itertools.zip_longest(*(_without_rematches(each, on_tables) for each in calling))
    return [due for turn in turns for due in turn if due]


def _without_rematches(tournament: Tournament, on_tables: list[FixtureGame]) -> Iterator[Due]:
    """Two who have just met would stay in their seats for their other leg, so it waits for their earlier fixtures."""
    just_met = {game.players: game.stage for game in on_tables if game.tournament_id == tournament.id}
    have_earlier: set[int] = set()
    for due in tournament.called:
        if just_met.get(due.players) in (None, due.fixture.stage) or have_earlier.isdisjoint(due.players):
            yield due
        have_earlier |= due.players
