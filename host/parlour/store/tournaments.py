"""Competitions, their entrants and nights, and the games and forfeits of their fixtures."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from parlour.protocol.competitions import Format
from parlour.protocol.states import Settings
from parlour.store.database import Database
from parlour.store.players import Player
from parlour.store.results import LARGEST_ID

Pair = frozenset[int]
# A stage, which the journal calls a round, and the two who meet in it.
FixtureKey = tuple[int, Pair]


class Night(NamedTuple):
    opened_at: float
    rounds: int | None  # how many it reaches; None for all


class StoredTournament(NamedTuple):
    id: int
    name: str
    settings: Settings
    format: Format
    night: Night | None
    is_drawn: bool
    is_closed: bool
    is_abandoned: bool
    has_final_standings: bool

    @property
    def is_calling(self) -> bool:
        """Whether it may want a table."""
        return self.is_drawn and (self.night is not None or not self.format.has_nights)


class StoredEntrant(NamedTuple):
    player: Player
    seed: int | None
    withdrawn: int  # higher for those who left later, and 0 for one who has not
    is_checked_in: bool
    left_early: bool  # they had withdrawn when the standings were made final


class FixtureGame(NamedTuple):
    """A game that was begun for a fixture."""

    game_id: int
    tournament_id: int
    stage: int
    players: Pair
    is_finished: bool
    is_void: bool
    is_struck: bool
    table_id: str | None  # None unless it is on its table now

    @property
    def fixture(self) -> FixtureKey:
        return self.stage, self.players

    @property
    def is_in_play(self) -> bool:
        return self.table_id is not None and not self.is_finished


class Tournaments:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, tournament_id: int) -> StoredTournament:
        return self._tournaments("WHERE id = ?", tournament_id)[0]

    def find(self, tournament_id: int) -> StoredTournament | None:
        return next(iter(self._tournaments("WHERE id = ?", tournament_id)), None)

    def open(self) -> list[StoredTournament]:
        """Oldest first."""
        return self._tournaments("WHERE closed_at IS NULL ORDER BY id")

    def all(self) -> list[StoredTournament]:
        """Latest first."""
        return self._tournaments("ORDER BY id DESC")

    def add(self, name: str, settings: Settings, form: Format) -> int:
        values = (name, json.dumps(settings, separators=(",", ":")), form.model_dump_json())
        return self._database.execute(
            "INSERT INTO tournaments (name, settings, format) VALUES (?, ?, ?)", values
        ).lastrowid

    def draw(self, tournament_id: int, seeded: Sequence[int], next_game_id: int) -> None:
        self._database.executemany(
            "UPDATE entrants SET seed = ? WHERE tournament = ? AND player = ?",
            [(seed, tournament_id, player_id) for seed, player_id in enumerate(seeded, 1)],
        )
        self._database.execute("UPDATE tournaments SET first_game = ? WHERE id = ?", (next_game_id, tournament_id))

    def close(self, tournament_id: int, next_game_id: int) -> None:
        query = "UPDATE tournaments SET closed_at = ?, night_opened_at = NULL WHERE id = ?"
        self._database.execute(query, (next_game_id, tournament_id))

    def set_abandoned(self, tournament_id: int, is_abandoned: bool) -> None:
        self._database.execute("UPDATE tournaments SET abandoned = ? WHERE id = ?", (is_abandoned, tournament_id))

    def set_night(self, tournament_id: int, night: Night | None) -> None:
        """From then on it is played by nights. Closing one checks everybody out."""
        self._database.execute(
            "UPDATE tournaments SET night_opened_at = ?, night_rounds = ?, "
            "format = json_set(format, '$.by_nights', json('true')) WHERE id = ?",
            (*(night or (None, None)), tournament_id),
        )
        if not night:
            self._database.execute("UPDATE entrants SET checked_in = 0 WHERE tournament = ?", (tournament_id,))

    def set_final_standings(self, tournament_id: int, are_final: bool) -> None:
        values = {"id": tournament_id, "final": are_final}
        self._database.execute("UPDATE tournaments SET standings_final = :final WHERE id = :id", values)
        self._database.execute("UPDATE entrants SET left_early = :final AND withdrawn WHERE tournament = :id", values)

    def _tournaments(self, rest: str, *values: object) -> list[StoredTournament]:
        rows = self._database.execute(
            "SELECT id, name, settings, format, night_opened_at, night_rounds, "
            f"first_game, closed_at, abandoned, standings_final FROM tournaments {rest}",
            values,
        )
        return [
            StoredTournament(
                number,
                name,
                json.loads(settings),
                Format.model_validate_json(form),
                None if opened_at is None else Night(opened_at, rounds),
                *map(bool, flags),
            )
            for number, name, settings, form, opened_at, rounds, *flags in rows
        ]

    # Entrants

    def entrants(self, tournament_id: int) -> list[StoredEntrant]:
        """By seed, or before the draw as they entered. A player who was removed counts as the last to withdraw."""
        rows = self._database.execute(
            "SELECT id, name, color, logo, seed, CASE WHEN withdrawn THEN withdrawn ELSE removed * :last END, "
            "checked_in, left_early FROM entrants JOIN players ON id = player "
            "WHERE tournament = :id AND (seed OR NOT removed) ORDER BY seed, entrants.rowid",
            {"id": tournament_id, "last": LARGEST_ID},
        )
        return [
            StoredEntrant(Player(*player), seed, withdrawn, bool(checked_in), bool(left))
            for *player, seed, withdrawn, checked_in, left in rows
        ]

    def enter(self, tournament_id: int, player_id: int, seed: int | None = None) -> None:
        query = "INSERT INTO entrants (tournament, player, seed) VALUES (?, ?, ?)"
        self._database.execute(query, (tournament_id, player_id, seed))

    def set_checked_in(self, tournament_id: int, player_id: int, is_checked_in: bool) -> None:
        query = "UPDATE entrants SET checked_in = ? WHERE tournament = ? AND player = ?"
        self._database.execute(query, (is_checked_in, tournament_id, player_id))

    def drop_entry(self, tournament_id: int, player_id: int) -> None:
        self._database.execute("DELETE FROM entrants WHERE tournament = ? AND player = ?", (tournament_id, player_id))

    def withdraw(self, tournament_id: int, player_id: int) -> None:
        self._database.execute(
            "UPDATE entrants SET withdrawn = (SELECT max(withdrawn) + 1 FROM entrants) "
            "WHERE tournament = ? AND player = ? AND NOT withdrawn",
            (tournament_id, player_id),
        )

    def reinstate(self, tournament_id: int, player_id: int) -> None:
        query = "UPDATE entrants SET withdrawn = 0 WHERE tournament = ? AND player = ?"
        self._database.execute(query, (tournament_id, player_id))

    # Forfeits

    def forfeits(self, tournament_id: int) -> dict[FixtureKey, int]:
        """Who gave each up."""
        rows = self._database.execute(
            "SELECT round, loser, winner FROM forfeits WHERE tournament = ?", (tournament_id,)
        )
        return {(stage, Pair((loser, winner))): loser for stage, loser, winner in rows}

    def add_forfeit(self, tournament_id: int, fixture: FixtureKey, loser: int) -> None:
        stage, players = fixture
        query = "INSERT INTO forfeits (tournament, round, loser, winner) VALUES (?, ?, ?, ?)"
        self._database.execute(query, (tournament_id, stage, loser, *players - {loser}))

    def drop_forfeit(self, tournament_id: int, fixture: FixtureKey) -> bool:
        """Whether there was one."""
        stage, players = fixture
        query = "DELETE FROM forfeits WHERE (tournament, round, min(loser, winner), max(loser, winner)) = (?, ?, ?, ?)"
        return self._database.execute(query, (tournament_id, stage, min(players), max(players))).rowcount > 0

    def drop_forfeits_from(self, tournament_id: int, stage: int) -> None:
        self._database.execute("DELETE FROM forfeits WHERE tournament = ? AND round >= ?", (tournament_id, stage))

    # Games

    def games(self, tournament_id: int) -> list[FixtureGame]:
        """In the order in which they began."""
        return self._games("tournament = ? ORDER BY games.id", tournament_id)

    def game(self, game_id: int) -> FixtureGame | None:
        """None for a game that is no fixture's."""
        return next(iter(self._games("games.id = ?", game_id)), None)

    def on_tables(self) -> list[FixtureGame]:
        """Of any competition, finished or not."""
        return self._games("games.id IN (SELECT game FROM tables)")

    def last_game(self, tournament_id: int) -> int:
        """The latest that was begun, or 0."""
        query = "SELECT coalesce(max(game), 0) FROM fixture_games WHERE tournament = ?"
        return int(self._database.execute(query, (tournament_id,))[0][0])

    def add_game(self, game_id: int, tournament_id: int, stage: int) -> None:
        query = "INSERT INTO fixture_games (game, tournament, round) VALUES (?, ?, ?)"
        self._database.execute(query, (game_id, tournament_id, stage))

    def drop_game(self, game_id: int) -> None:
        self._database.execute("DELETE FROM fixture_games WHERE game = ?", (game_id,))

    def set_void(self, game_id: int, is_void: bool) -> None:
        self._database.execute("UPDATE fixture_games SET void = ? WHERE game = ?", (is_void, game_id))

    def _games(self, condition: str, *values: object) -> list[FixtureGame]:
        rows = self._database.execute(
            "SELECT games.id, tournament, round, h.player, a.player, finished, void, struck, tables.table_id "
            "FROM fixture_games JOIN games ON games.id = fixture_games.game "
            "JOIN lineups h ON h.game = games.id AND h.side = 'home' "
            "JOIN lineups a ON a.game = games.id AND a.side = 'away' "
            f"LEFT JOIN tables ON tables.table_id = games.table_id AND tables.game = games.id WHERE {condition}",
            values,
        )
        return [
            FixtureGame(
                game_id, tournament, stage, Pair((home, away)), finished is not None, bool(void), bool(struck), table_id
            )
            for game_id, tournament, stage, home, away, finished, void, struck, table_id in rows
        ]
