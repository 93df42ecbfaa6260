"""Everything that Parlour keeps in its journal, and the only way to change it."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from parlour.errors import InputError
from parlour.store.card_tables import CardTables
from parlour.store.checkpoints import Checkpointer
from parlour.store.claims import BarredNames, Claims
from parlour.store.database import Database
from parlour.store.disk import why_unwritable
from parlour.store.drills import Drills
from parlour.store.errors import SQLITE_ERRORS, JournalDamaged, is_damage
from parlour.store.events import Events
from parlour.store.games import Games
from parlour.store.lineups import Lineups
from parlour.store.players import Players
from parlour.store.programs import ApiTokens, Webhooks
from parlour.store.queue import Queue
from parlour.store.results import Results
from parlour.store.schema import migrate
from parlour.store.screens import Screens
from parlour.store.seasons import Seasons
from parlour.store.seats import Seats
from parlour.store.tables import Tables
from parlour.store.tournaments import Tournaments
from parlour.store.transaction import Callback
from parlour.store.writer import Writer

T = TypeVar("T")

# An event changes a few bytes on each of several pages, and a commit writes them whole. Only a new file takes it up.
_PAGE_BYTES = 1024
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    # What a savepoint would undo is otherwise spilt to a temporary file.
    "temp_store = MEMORY",
    # If commits never pause, the checkpointer never quite catches up. At this many pages the writer does the rest.
    "wal_autocheckpoint = 16000",
    f"journal_size_limit = {64 << 20}",
)


class Store:
    """Any thread may read, and sees what is on disk. A change is a unit of work. With no path, it lives in memory."""

    def __init__(self, path: Path | None = None) -> None:
        connection = _connect(path)
        self._checkpointer = Checkpointer(path) if path else None
        count = self._checkpointer.count if self._checkpointer else lambda rows: None
        self._writer = Writer(connection, count, path and path.parent)
        self._database = database = Database(path, self._writer)
        self.damaged_games: frozenset[int] = frozenset()  # those found so far
        self.events = Events(database)
        self.games = Games(database)
        self.tables = Tables(database)
        self.players = Players(database)
        self.claims = Claims(database)
        self.barred_names = BarredNames(database)
        self.screens = Screens(database)
        self.api_tokens = ApiTokens(database)
        self.webhooks = Webhooks(database)
        self.seats = Seats(database)
        self.lineups = Lineups(database)
        self.card_tables = CardTables(database)
        self.queue = Queue(database)
        self.tournaments = Tournaments(database)
        self.seasons = Seasons(database)
        self.results = Results(database)
        self.drills = Drills(database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Work that has been submitted is finished first. Any that comes later raises JournalError."""
        self._writer.close()
        self._database.close()
        if self._checkpointer:
            self._checkpointer.close()
        # The last connection to close folds the log into the file, which a read-only one cannot.
        with self._writer.exclusive():
            self._writer.connection.close()

    @property
    def trouble(self) -> str | None:
        """Why the last write failed, in words for the players."""
        return self._writer.trouble

    @property
    def is_writer(self) -> bool:
        """Whether the caller is on the writer's thread, and so sees what is not yet committed."""
        return self._writer.is_current

    def on_damage(self, listener: Callable[[int | None], object]) -> None:
        """The one listener hears of each game newly found damaged, and with None of a page. It must not wait."""
        self._database.on_damage = listener

    def report_damage(self, game_id: int) -> None:
        if game_id not in self.damaged_games:
            self.damaged_games |= {game_id}
            self._database.on_damage(game_id)

    def write(self, work: Callable[[], T]) -> T:
        """Runs `work` on the writer's thread, all or nothing, and returns or raises once its commit is on disk.

        Inside another unit of work it joins that one. Raises JournalError if the disk would not take it.
        """
        return self._writer.write(work)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Like `write`, but it never waits, and is always a unit of its own."""
        return self._writer.submit(work)

    def after_commit(self, callback: Callback) -> None:
        """Called on the writer's thread, in order, once the present unit is on disk. It must not wait."""
        self._database.after_commit(callback)

    def on_rollback(self, callback: Callback) -> None:
        """Called, latest first, if the present unit or its commit fails."""
        self._database.on_rollback(callback)

    def restore_on_rollback(self, thing: object) -> None:
        """Puts an object's attributes back as they are now. They must be replaced, never changed in place."""
        self.on_rollback(partial(vars(thing).update, dict(vars(thing))))

    def snapshot(self) -> AbstractContextManager[None]:
        """The calling thread's reads within it all see the same commit."""
        return self._database.snapshot()


def _connect(path: Path | None) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        try:
            connection = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
            on_failure.callback(connection.close)
            connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
            migrate(connection, str(path))
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except SQLITE_ERRORS as error:
            if is_damage(error):
                raise JournalDamaged(str(error)) from error
            raise InputError(f"{path}: cannot be opened: {why_unwritable(path and path.parent, error)}") from error
        on_failure.pop_all()
    return connection
