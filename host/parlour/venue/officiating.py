"""The owner's say over one fixture: starting it out of turn, a result from paper, and a forfeit."""

from collections.abc import Sequence
from datetime import date

from parlour.bus.topics import DEFAULT_TABLE
from parlour.errors import InputError
from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.referee.paper import add_paper_game
from parlour.seating.seating import Seating
from parlour.store.lineups import Occupant
from parlour.store.seats import Seat
from parlour.store.tournaments import FixtureKey, Pair
from parlour.store.writer import writes
from parlour.venue.competitions import Tournaments
from parlour.venue.corrections import OWNER
from parlour.venue.days import day_of, evening_of
from parlour.venue.fixtures import in_words, review_games, stop_games
from parlour.venue.scheduler import TableScheduler
from parlour.venue.tournaments import Due, Tournament


class Officiating:
    def __init__(self, seating: Seating, tournaments: Tournaments, scheduler: TableScheduler) -> None:
        self._referee, self._store = seating.referee, seating.store
        self._tournaments, self._scheduler = tournaments, scheduler

    @writes
    def start(self, which: int, fixture: FixtureKey, table_id: str | None = None, lender: str | None = None) -> None:
        """Whether or not a night is open. With no table, it is the one that they were called to, or any free one."""
        self._scheduler.start(self._due(which, fixture), table_id, lender)

    @writes
    def enter_result(
        self, which: int, stage: int, players: Sequence[int], scores: Sequence[Sequence[int]], day: date | None = None
    ) -> None:
        """Each of `scores` is one game's, in the order of `players`. A game in play that this settles is shelved."""
        fixture, now = (stage, Pair(players)), self._referee.date()
        if day and day > day_of(now):
            raise InputError(f"{day} is still to come; give the day on which it was played.")
        at = evening_of(day) if day and day != day_of(now) else now
        for number, score in enumerate(scores, 1):
            if number > 1 and fixture not in self._tournaments.get(which).ready:
                raise Refused(f"The fixture was settled before game {number}. Leave that one out.")
            due = self._due(which, fixture)
            if len(set(score)) == 1:
                raise Refused("A game cannot end level. Give the winner more points.")
            self._add_game(due, players, score, at)
        stop_games(self._referee, review_games(self._store, which))

    @writes
    def forfeit(self, which: int, fixture: FixtureKey, loser: int) -> None:
        """It moves no rating. A game in play for it is shelved."""
        if loser not in self._due(which, fixture).players:
            raise Refused("That player is not in the fixture.")
        self._store.tournaments.add_forfeit(which, fixture, loser)
        stop_games(self._referee, review_games(self._store, which))

    @writes
    def take_back_forfeit(self, which: int, fixture: FixtureKey) -> None:
        self._still_open(which, fixture)
        if not self._store.tournaments.drop_forfeit(which, fixture):
            raise Refused("That fixture has not been forfeited.")
        if lost := review_games(self._store, which):
            raise Refused(f"It is too late to take that back: the tournament has gone on ({in_words(lost)}).")

    def _due(self, which: int, fixture: FixtureKey) -> Due:
        if not (due := self._still_open(which, fixture).ready.get(fixture)):
            raise Refused("Those two are not due to meet: the fixture is settled already, or is not theirs.")
        return due

    def _still_open(self, which: int, fixture: FixtureKey) -> Tournament:
        """The competition, unless it is closed, or the fixture is part of standings that are final."""
        tournament, (stage, _) = self._tournaments.running(which), fixture
        if tournament.league and tournament.league.is_final and stage < tournament.format.legs:
            raise Refused("The standings are final. Reopen them first.")
        return tournament

    def _add_game(self, due: Due, players: Sequence[int], score: Sequence[int], at: float) -> None:
        store, sides = self._store, dict(zip(Team, players, strict=True))
        teams = {side.value: Seat(store.players.get(player)).look for side, player in sides.items()}
        points = {side.value: each for side, each in zip(Team, score, strict=True)}
        table = self._referee.table_for(DEFAULT_TABLE)
        game_id = add_paper_game(store, table, OWNER, {**due.settings, "teams": teams}, points, at)
        store.lineups.add(game_id, {side: (Occupant(player, None),) for side, player in sides.items()})
        store.lineups.close(game_id)
        store.tournaments.add_game(game_id, due.tournament_id, due.fixture.stage)
