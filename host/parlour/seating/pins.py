"""The PIN with which a player takes their name to another phone."""

import math
import secrets
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from parlour.errors import InputError
from parlour.seating.errors import NotAllowed, TooOften
from parlour.seating.tokens import slow_hash
from parlour.store.players import Player
from parlour.store.store import Store
from parlour.store.writer import writes

SHORTEST_PIN, LONGEST_PIN = 4, 8
# After these, the wait doubles with each wrong one: some 15 guesses in the first day, and then one a day.
FREE_GUESSES = 5
FIRST_WAIT_S, LONGEST_WAIT_S = 60, 24 * 3600


def _digits(typed: str) -> str:
    """A keyboard may have its own script's digits."""
    return "".join(str(unicodedata.decimal(c, c)) for c in typed if not c.isspace())


def _checked(typed: str) -> str:
    pin = _digits(typed)
    if not (pin.isdecimal() and SHORTEST_PIN <= len(pin) <= LONGEST_PIN):
        raise InputError(f"A PIN is {SHORTEST_PIN} to {LONGEST_PIN} digits.")
    if {int(second) - int(first) for first, second in pairwise(pin)} in ({0}, {1}, {-1}):
        raise InputError("That PIN is among the first that anyone would try. Choose another.")
    return pin


def _hashed(pin: str, salt: str) -> str:
    # So few digits are kept safe by the limit on guesses, and no amount of hashing would do it.
    return f"{salt}:{slow_hash(pin, salt, passes=1)}"


class Pins:
    """Hashing is slow, so `choose` and `is_right` must not be called in a unit of work."""

    def __init__(self, store: Store, wall: Callable[[], float]) -> None:
        self._store, self._wall = store, wall

    def is_set(self, player: Player) -> bool:
        return bool((claim := self._store.claims.of(player.id)) and claim.pin)

    def choose(self, player: Player, typed: str) -> None:
        pin = _hashed(_checked(typed), secrets.token_hex(16))
        self._store.write(lambda: self._store.claims.change(player.id, pin=pin, wrong_pins=0))

    @writes
    def forget(self, player: Player) -> None:
        self._store.claims.change(player.id, pin=None, wrong_pins=0)

    def is_right(self, player: Player, typed: str) -> bool:
        """A guess is counted first, so that many at once gain nothing. The count outlasts a restart."""
        pin = self._count_guess(player)
        if not secrets.compare_digest(_hashed(_digits(typed), pin.partition(":")[0]), pin):
            return False
        self._store.write(lambda: self._store.claims.change(player.id, wrong_pins=0))
        return True

    @writes
    def _count_guess(self, player: Player) -> str:
        if not ((claim := self._store.claims.of(player.id)) and claim.pin):
            raise NotAllowed(f"{player.name} has no PIN. Use a link from the old phone, or ask the owner for one.")
        now = self._wall()
        if claim.wrong_pins >= FREE_GUESSES:
            wait_s = min(FIRST_WAIT_S << (claim.wrong_pins - FREE_GUESSES), LONGEST_WAIT_S)
            # A host with no clock of its own can start up in the past, which must not lengthen the wait.
            if 0 <= (waited_s := now - claim.pin_tried_at) < wait_s:
                raise TooOften("wrong PINs for that name", math.ceil(wait_s - waited_s))
        self._store.claims.change(player.id, wrong_pins=claim.wrong_pins + 1, pin_tried_at=now)
        return claim.pin
