"""The test's own account of who is at each table and who played each game, from what people did."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine

from parlour.games.game import Refused
from parlour.venue.order_of_play import OrderOfPlay
from parlour.venue.reservations import LAST_WORD_S
from tests.support.club import Club

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")
TABLES = ("main", "den")

names, tables, either = st.sampled_from(NAMES), st.sampled_from(TABLES), st.integers(0, 1)
pauses = st.sampled_from([0, LAST_WORD_S])


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.club = Club(Path(self.folder.name), TABLES[1:])
        self.seated = {table: set() for table in TABLES}
        self.here = {table: set() for table in TABLES}  # those of the seated who have not wandered off
        self.called = {table: set() for table in TABLES}  # those who were seated for a fixture
        self.played = {}  # by game
        self.fixtures = set()  # the games that were begun for one
        self.owners = {}  # by game that has ended, as they were then
        self.ended_at = {}  # by game

    def teardown(self):
        self.club.close()
        self.folder.cleanup()

    def do(self, action, by=None, at=None):
        """`by` is whoever shows, by doing it, that they are at the table `at`."""
        club, due = self.club, self.due()
        with suppress(Refused):
            action()
            if by:
                self.here[at].add(by)
                self.called[at] -= set() if self.seated[at] in due else self.seated[at]
            for table in TABLES:
                self.watch_game(table, due, by if table == at else None)
        club.catch_up()
        due = self.due()
        for table in TABLES:
            seated = club.seated(table)
            if seated in due:
                self.here[table], self.called[table] = set(seated), set(seated)
            elif newcomers := seated - self.seated[table]:
                self.here[table] |= seated if all(club.sides(table)) else newcomers
                self.called[table] -= newcomers
            self.seated[table] = seated
            self.here[table] &= seated
            self.called[table] &= seated

    def watch_game(self, table, due, by):
        state, seated = self.club.state(table), self.seated[table]
        if not (game := state["game_id"]):
            return
        if game not in self.played:
            # Those who were called for a fixture came for that alone.
            self.played[game] = self.here[table] - (set() if seated in due else self.called[table])
            self.fixtures |= {game} if seated in due and not self.is_in_play(seated, besides=game) else set()
        if state["phase"] == "over":
            self.ended_at.setdefault(game, self.club.time)
            self.owners.setdefault(game, self.club.store.lineups.roster(game))
            return
        self.ended_at.pop(game, None)
        if by and game not in self.owners and by in self.club.seated(table):
            self.played[game].add(by)

    def due(self):
        """The pairs who want a table for a fixture, or are playing one."""
        club = self.club
        playing = [game for game in club.store.tournaments.on_tables() if game.is_in_play]
        return [club.names(each.players) for each in (*OrderOfPlay(club.store, club.seating.seats).due, *playing)]

    def in_play(self):
        return {table: match.id for table in TABLES if (match := self.club.seating.game_in_play(table))}

    def is_in_play(self, pair, besides=None):
        games = self.fixtures.intersection(self.in_play().values()) - {besides}
        return any(self.played[game] == pair for game in games)

    def one_of(self, table, which):
        return (sorted(self.seated[table].intersection(NAMES)) or [None])[-which]

    def winner_of(self, game, which):
        """By name, so that the coin makes no difference."""
        sides = sorted((team.name or "", side) for side, team in self.club.match(game).teams)
        return sides[which][1]

    def seats(self, table):
        return self.club.seating.seats.at(table)

    def has_just_ended(self, table):
        game = self.club.state(table)["game_id"]
        return game in self.ended_at and self.club.time - self.ended_at[game] < LAST_WORD_S
