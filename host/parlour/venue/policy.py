"""The venue's say in each game: whose turn it is, which fixture a game settles, and which results may still change."""

from dataclasses import replace

from parlour.games.game import Refused
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.message import Json
from parlour.protocol.tables import is_real
from parlour.referee.amending import check_still_over
from parlour.referee.events import Envelope
from parlour.referee.match import Match
from parlour.seating.lineups import LineupPolicy
from parlour.seating.seating import PHONE
from parlour.seating.seats import Seats, without_fixture
from parlour.store.store import Store
from parlour.venue.corrections import CORRECTIONS
from parlour.venue.fixtures import in_words, review_games
from parlour.venue.order_of_play import OrderOfPlay
from parlour.venue.reservations import TableReservations
from parlour.venue.tournaments import Due, load_tournament


class VenuePolicy:
    """The referee's `GamePolicy`. It adds to seating's, and runs no SQL for an ordinary play."""

    def __init__(self, store: Store, seats: Seats, lineups: LineupPolicy, reservations: TableReservations) -> None:
        self._store, self._seats, self._lineups, self._reservations = store, seats, lineups, reservations
        self._starting: Due | None = None  # the fixture of the game that `new_game` last let through

    def new_game(self, envelope: Envelope, event: Json) -> Json:
        """A fixture is played at the tournament's settings, and nobody plays on while others wait."""
        table_id = envelope.table_id
        self._starting = due = self._reservations.appointed or self._fixture_at(table_id)
        if due:
            self._mark_seats(table_id, for_fixture=True)
            self._seats.touch(table_id)
            event = {key: event[key] for key in ("type", "teams") if key in event}
            event |= {"game": TABLE_GAME, **due.settings}
        elif is_real(table_id):
            self._check_no_fixture_waits(table_id)
            self._check_no_queue_waits(table_id)
            if envelope.source != PHONE:
                # Their fixture is over, and anyone may have pressed the button.
                self._seats.put(table_id, without_fixture(self._seats.at(table_id)))
            self._mark_seats(table_id, for_fixture=False)
        return self._lineups.new_game(envelope, event)

    def new_drill(self, envelope: Envelope, event: Json) -> Json:
        """Nobody plays alone while others wait for a game."""
        if is_real(envelope.table_id):
            self._check_no_fixture_waits(envelope.table_id)
            if self._store.queue.players():
                raise Refused("Others are waiting for a game.")
        return self._lineups.new_drill(envelope, event)

    def game_changed(self, envelope: Envelope, before: Match | None, after: Match | None) -> None:
        if envelope.source == CORRECTIONS:
            check_still_over(after)
        self._lineups.game_changed(envelope, before, after)
        if after and after.is_over and not (before and before.is_over):
            self._store.results.note_guests(after.id)
        if not after or not is_real(table_id := envelope.table_id):
            return
        if envelope.type == "new_game":
            if due := self._starting:
                self._store.tournaments.add_game(after.id, due.tournament_id, due.fixture.stage)
        elif not before or before.id != after.id:
            self._resumed(table_id, after)
        else:
            if after.is_over and (not before.is_over or before.view.get("question") != after.view.get("question")):
                self._reservations.hold(table_id, after)
            if _result_of(before) != _result_of(after) and envelope.source != CORRECTIONS:
                self._result_changed(after)

    def _fixture_at(self, table_id: str) -> Due | None:
        return OrderOfPlay(self._store, self._seats, apart_from=table_id).at(table_id) if is_real(table_id) else None

    def _check_no_fixture_waits(self, table_id: str) -> None:
        order = OrderOfPlay(self._store, self._seats, apart_from=table_id)
        if order.at(table_id) or order.without_a_table(
            lambda other: other != table_id and self._reservations.is_in_play(other)
        ):
            raise Refused("The tournament needs this table next.")

    def _check_no_queue_waits(self, table_id: str) -> None:
        reservations = self._reservations
        if reservations.is_kept_for_queue(table_id) or (self._store.queue.players() and reservations.losers(table_id)):
            raise Refused("Others are waiting. The winner stays on, and the next in the queue is seated in a moment.")

    def _resumed(self, table_id: str, match: Match) -> None:
        """A game whose fixture has been settled or called off meanwhile goes on as a friendly one."""
        if game := self._store.tournaments.game(match.id):
            tournament = load_tournament(self._store, self._store.tournaments.get(game.tournament_id))
            elsewhere = (other for other in self._store.tournaments.on_tables() if other.game_id != game.game_id)
            if tournament.awaits(game) and not any(
                other.is_in_play and other.fixture == game.fixture for other in elsewhere
            ):
                self._mark_seats(table_id, for_fixture=True)
                return
            self._store.tournaments.drop_game(match.id)
        self._check_no_fixture_waits(table_id)
        self._mark_seats(table_id, for_fixture=False)

    def _result_changed(self, match: Match) -> None:
        """Only the owner's correction, which comes with a warning, may void other games."""
        if not match.is_over and self._store.games.is_struck(match.id):
            raise Refused("That game has been struck out, so it cannot be played on.")
        game = self._store.tournaments.game(match.id)
        if not (lost := review_games(self._store, game.tournament_id) if game else []):
            return
        if any(each["game_id"] == match.id for each in lost):
            raise Refused("That game cannot be played on, since its players are no longer due to meet.")
        raise Refused(
            f"That would void later games of the tournament ({in_words(lost)}). "
            "The owner can correct the score under Finished games."
        )

    def _mark_seats(self, table_id: str, *, for_fixture: bool) -> None:
        seats = self._seats.at(table_id)
        self._seats.put(table_id, {side: replace(seat, for_fixture=for_fixture) for side, seat in seats.items()})


def _result_of(match: Match) -> object:
    """The score is part of it, since a league's standings can turn on a margin."""
    return match.view["winner"] and (match.view["winner"], match.view["score"])
