"""A game that was played with no referee, of which only the score is known."""

import secrets
from collections.abc import Mapping

from parlour.protocol.message import Json
from parlour.protocol.tables import PAPER
from parlour.referee.events import Envelope
from parlour.referee.saved import SavedTable, save_event
from parlour.referee.scorebook import Scorebook
from parlour.store.store import Store
from parlour.table.model import Table

# Whoever leads has won, so that a game which was stopped at closing time can be entered, and corrected, as it stood.
_ANY_LENGTH = {"points": 1}


def add_paper_game(store: Store, table: Table, source: str, start: Json, score: Mapping[str, int], at: float) -> int:
    """It is stored like any other, on no table. `start` has `new_game`'s keys. Call it in a unit of work."""
    saved = SavedTable()
    for event in ({**start, "type": "new_game", "length": _ANY_LENGTH}, {"type": "correction", "score": dict(score)}):
        envelope = Envelope(PAPER, source, secrets.token_hex(8), event)
        change = Scorebook(store, PAPER, lambda: table, saved).consider(event, envelope.id, 0, at)
        save_event(store, envelope, change, at, saved.match)
        saved = change.after
    assert saved.match
    return saved.match.id
