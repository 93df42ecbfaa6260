"""Names that the owner has removed or changed, which nobody may take for a while."""

import unicodedata
from collections.abc import Callable

from parlour.games.game import Refused
from parlour.seating.errors import NotFound
from parlour.seating.names import checked_name, name_key
from parlour.seating.tokens import hash_of
from parlour.store.store import Store
from parlour.store.writer import writes

# Several weekly nights. It is not for good, since an ordinary name is removed when its player asks.
BARRED_S = 30 * 24 * 3600


def _key_hash(name: str) -> str:
    """Punctuation does not make it another name."""
    key = name_key(name)
    return hash_of("".join(c for c in key if not unicodedata.category(c).startswith("P")) or key)


class BarredNames:
    def __init__(self, store: Store, wall: Callable[[], float]) -> None:
        self._store, self._wall = store, wall

    def check(self, name: str) -> None:
        if self._has(name):
            raise Refused("That name cannot be used here. Choose another.")

    @writes
    def add(self, name: str) -> None:
        self._store.barred_names.add(_key_hash(name), now := self._wall(), now + BARRED_S)

    @writes
    def lift(self, typed: str) -> None:
        if not self._has(name := checked_name(typed)):
            raise NotFound("That name is not barred. Check its spelling.")
        self._store.barred_names.remove(_key_hash(name))

    def _has(self, name: str) -> bool:
        return self._store.barred_names.has(_key_hash(name), self._wall())
