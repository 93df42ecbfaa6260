"""Every event, with its answer, its ruling and the state that it led to."""

import json
import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast, get_args

from pydantic_core import to_json

from parlour.protocol.message import Json
from parlour.protocol.rulings import PublishedRuling
from parlour.store.database import Arguments, Database
from parlour.store.errors import JournalDamaged
from parlour.store.packing import Texts, pack, to_text, unpack

Move = Literal["open", "step", "undo", "redo"]

# Enough of a refused event to see what was wrong with it.
_REFUSED_CHARACTERS = 2000
# These hold paths and pieces. The rest stay plain text, in which a name can be found and replaced.
_BULKY_TYPES = ("shot", "unsure", "pieces")
_MOVES = {move.encode() for move in get_args(Move)}

# What `checked_outcome` takes. As bytes, since damaged text may not be UTF-8.
MOVE_COLUMNS = "CAST(move AS BLOB), CAST(packed AS BLOB), CAST(ruling AS BLOB), CAST(state AS BLOB), crc"
WITH_CHECKSUMS = "events LEFT JOIN checksums USING (seq)"


class EventKey(NamedTuple):
    """An event with the same key is a repeat."""

    table_id: str
    source: str
    event_id: str


class Answer(NamedTuple):
    refused: str | None


@dataclass(frozen=True)
class StoredEvent:
    """One that was accepted."""

    key: EventKey
    at: float  # seconds since the epoch
    message: Json  # as it came
    game_id: int | None = None
    seed: int | None = None
    move: Move | None = None  # None if the game's timeline did not change
    ruling: PublishedRuling | None = None
    state: bytes = b""  # JSON, as the game's rules wrote it


# An event's ruling and state, not yet read: packed, or as format 1 stored them.
Outcome = bytes | Texts


def texts_of(outcome: Outcome) -> Texts:
    return unpack(outcome) if isinstance(outcome, bytes) else outcome


def checked_outcome(
    move: bytes | None, packed: bytes | None, ruling: bytes | None, state: bytes | None, crc: int | None
) -> Outcome:
    """Raises JournalDamaged unless it is as it was written."""
    if move and move not in _MOVES:
        raise JournalDamaged("an event in it has no known move")
    if packed:
        unpack(packed)
        return packed
    texts = Texts(b"", ruling or b"", state or b"")
    if zlib.crc32(texts.ruling + texts.state) != crc:
        raise JournalDamaged("an event in it has changed")
    return texts


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_seq: int | None = None  # the writer's, which saves it a query at every event

    def answer_to(self, key: EventKey) -> Answer | None:
        """None if the event is new."""
        query = "SELECT refused FROM events WHERE table_id = ? AND source = ? AND event_id = ?"
        row = self._database.execute(query, key).fetchone()
        return Answer(*row) if row else None

    def next_seq(self) -> int:
        if self._last_seq and self._database.is_writer:
            return self._last_seq + 1
        return int(self._database.execute("SELECT coalesce(max(seq), 0) + 1 FROM events")[0][0])

    def add_refused(self, key: EventKey, at: float, message: Json, reason: str) -> None:
        try:
            text = to_text(message)[:_REFUSED_CHARACTERS]
        except RecursionError:
            text = ""
        self._insert(
            "INSERT INTO events (table_id, source, event_id, at, event, refused) VALUES (?, ?, ?, ?, ?, ?)",
            (*key, at, text, reason),
        )

    def add(self, event: StoredEvent) -> tuple[int, Outcome]:
        """Returns its number, and its outcome as it was stored."""
        plain, bulky = to_text(event.message), ""
        if (kind := event.message.get("type")) in _BULKY_TYPES:
            plain, bulky = to_text({"type": kind}), plain
        texts = Texts(bulky.encode(), to_json(event.ruling) if event.ruling else b"", event.state)
        packed = pack(texts) if any(texts) else None
        seq = self._insert(
            "INSERT INTO events (table_id, source, event_id, at, event, game, seed, move, packed) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*event.key, event.at, plain, event.game_id, event.seed, event.move, packed),
        )
        return seq, packed or texts

    def _insert(self, sql: str, values: Arguments) -> int:
        self._database.on_rollback(self._forget_last_seq)
        self._last_seq = self._database.execute(sql, values).lastrowid
        return self._last_seq

    def _forget_last_seq(self) -> None:
        self._last_seq = None

    def moves(self, game_id: int) -> list[tuple[Move, float, Outcome]]:
        """What changed a game's timeline, and when. Raises JournalDamaged."""
        query = f"SELECT at, {MOVE_COLUMNS} FROM {WITH_CHECKSUMS} WHERE game = ? AND move IS NOT NULL ORDER BY seq"
        return [
            (cast(Move, move.decode()), at, checked_outcome(move, *columns))
            for at, move, *columns in self._database.execute(query, (game_id,))
        ]

    def last_ruling(self, game_id: int) -> PublishedRuling | None:
        query = (
            f"SELECT {MOVE_COLUMNS} FROM {WITH_CHECKSUMS} WHERE game = ? AND (move IS NOT NULL "
            "OR json_valid(event) AND json_extract(event, '$.type') = 'resume') ORDER BY seq DESC LIMIT 1"
        )
        row = self._database.execute(query, (game_id,)).fetchone()
        return json.loads(texts_of(checked_outcome(*row)).ruling) if row else None

    def rename_team(self, game_id: int, side: str, old: str, new: str, key: str = "name") -> None:
        """In the events that named it, so that a name can be forgotten."""
        for path in (f"$.teams.{side}.{key}", f"$.{side}.{key}"):
            self._database.execute(
                "UPDATE events SET event = json_set(event, :path, :new) "
                "WHERE game = :game AND json_valid(event) AND json_extract(event, :path) = :old",
                {"path": path, "game": game_id, "old": old, "new": new},
            )
