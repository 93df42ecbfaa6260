"""Writing games to the store and reading them back, which never runs the rules."""

import functools
import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from parlour.errors import InputError
from parlour.games.catalogue import build_game
from parlour.games.game import Refused
from parlour.games.timeline import Timeline
from parlour.protocol.events import Dials, Teams
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.states import ShelvedGame
from parlour.referee.events import Envelope
from parlour.referee.match import Entry, Match, moved
from parlour.referee.packed_entry import PackedEntry
from parlour.store.errors import GameDamaged, JournalDamaged
from parlour.store.events import EventKey, Move, Outcome, StoredEvent
from parlour.store.games import Progress, listed_teams
from parlour.store.store import Store
from parlour.store.tables import StoredTable
from parlour.table.file import parse_table, table_text

FIRST_PLAY = "00000000"
_SHELVED_SHOWN = 5

_parse_table = functools.lru_cache(maxsize=16)(parse_table)


@dataclass(frozen=True)
class SavedTable:
    """The part of a table's state that outlasts a restart."""

    match: Match | None = None
    play: str = FIRST_PLAY
    dials: Dials | None = None
    ruling: PublishedRuling | None = None


@dataclass(frozen=True)
class Change:
    """What an accepted event does."""

    after: SavedTable
    ruling: PublishedRuling | None = None
    move: Move | None = None
    seed: int | None = None
    shelves: Match | None = None  # the unfinished game that it puts aside


def key_of(envelope: Envelope) -> EventKey:
    return EventKey(envelope.table_id, envelope.source, envelope.id)


def save_change(store: Store, envelope: Envelope, change: Change, at: float, before: SavedTable) -> Outcome:
    """Call it in a unit of work."""
    # With no game, the table may have no row yet.
    if (row := _row(change.after)) != _row(before) or not before.match:
        store.tables.put(envelope.table_id, row)
    return save_event(store, envelope, change, at, before.match)


def _row(table: SavedTable) -> StoredTable:
    dials = table.dials.model_dump_json() if table.dials else None
    return StoredTable(table.match.id if table.match else None, table.play, dials)


def save_event(store: Store, envelope: Envelope, change: Change, at: float, before: Match | None) -> Outcome:
    """The event and its game, without putting that game on a table."""
    match = change.after.match
    # An undo or a redo leads to a state that is stored already.
    is_new_state = change.move in ("open", "step")
    state = match.game.states.dump_json(match.state, exclude_defaults=True) if match and is_new_state else b""
    game_id = match.id if match else None
    seq, outcome = store.events.add(
        StoredEvent(key_of(envelope), at, envelope.message, game_id, change.seed, change.move, change.ruling, state)
    )
    if match and match is not before:
        is_same_game = before is not None and before.id == match.id
        if not is_same_game and not store.games.exists(match.id):
            store.games.add(match.id, envelope.table_id, match.kind, match.game.settings, table_text(match.table), at)
        store.games.update(match.id, _progress(match), seq)
        was_over = bool(before and is_same_game and before.is_over)
        if match.is_over or was_over:
            store.games.touch_results(only_adds=not was_over)
    if change.shelves:
        store.games.shelve(change.shelves.id, seq)
    return outcome


def _progress(match: Match) -> Progress:
    score, teams = match.view["score"], match.teams.model_dump_json()
    return Progress(teams, match.timeline.present.at, score["home"], score["away"], match.view["winner"], match.is_over)


def load_saved_table(store: Store, table_id: str) -> SavedTable | None:
    """None for a table where nothing has ever been accepted. A damaged game is left off its table."""
    with store.snapshot():
        if not (row := store.tables.get(table_id)):
            return None
        dials = Dials.model_validate_json(row.dials) if row.dials else None
        if row.game_id:
            with suppress(GameDamaged), _reading_game(store, row.game_id):
                match = _load_match(store, row.game_id)
                return SavedTable(match, row.play, dials, store.events.last_ruling(row.game_id))
        return SavedTable(None, row.play, dials)


def shelve_if_damaged(store: Store, table_id: str) -> bool:
    """Frees a table whose unfinished game has failed to load. Once it is restored, that game can be resumed."""
    row = store.tables.get(table_id) if store.damaged_games else None
    if not (row and row.game_id and row.game_id in store.damaged_games and table_id in store.tables.in_play()):
        return False
    store.games.shelve(row.game_id, store.events.next_seq() - 1)
    store.tables.put(table_id, row._replace(game_id=None))
    return True


def load_match(store: Store, game_id: int) -> Match | None:
    """Raises GameDamaged."""
    with _reading_game(store, game_id):
        return _load_match(store, game_id)


@contextmanager
def _reading_game(store: Store, game_id: int) -> Iterator[None]:
    try:
        yield
    except (JournalDamaged, ValueError, InputError, Refused) as error:
        store.report_damage(game_id)
        raise GameDamaged(game_id) from error


def _load_match(store: Store, game_id: int) -> Match | None:
    with store.snapshot():
        if not (row := store.games.get(game_id)):
            return None
        moves = store.events.moves(game_id)
    table = _parse_table(row.table_file)
    game = build_game(row.kind, row.settings, table)
    timeline: Timeline[Entry] = Timeline(())
    for are_steps, run in itertools.groupby(moves, lambda stored: stored[0] in ("open", "step")):
        if are_steps:
            # All at once, since adding a step copies those before it.
            steps = (PackedEntry(outcome, game.states, move == "open", at) for move, at, outcome in run)
            timeline = Timeline((*timeline.steps, *steps))
        else:
            for move, _, _ in run:
                timeline = moved(timeline, move, None)
    if not timeline.steps:
        raise JournalDamaged("a game in it has no events")
    return Match(game_id, row.kind, game, table, Teams.model_validate_json(row.teams), timeline)


def load_shelved(store: Store, table_id: str) -> list[ShelvedGame]:
    """The latest of a table's shelved games, as its state lists them."""
    return [
        {"game_id": game_id, "teams": listed_teams(teams), "score": {"home": home, "away": away}}
        for game_id, teams, home, away in store.games.shelved(table_id, _SHELVED_SHOWN)
    ]
