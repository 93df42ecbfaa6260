"""Who a name belongs to: the phone that joined with it, and whoever that phone's player lets have it next."""

import time
from collections.abc import Callable

from parlour.games.game import Refused
from parlour.seating.barred_names import BarredNames
from parlour.seating.errors import Needs, NotFound
from parlour.seating.names import checked_name, name_key
from parlour.seating.pins import Pins
from parlour.seating.tokens import hash_of, new_token
from parlour.store.players import Player
from parlour.store.store import Store
from parlour.store.writer import writes

# How long a link lasts, or a name that the owner has released stays open: time to get the other phone out.
HANDOVER_S = 600


class Players:
    def __init__(self, store: Store, wall: Callable[[], float] = time.time) -> None:
        self._store, self._wall = store, wall
        self.pins, self.barred = Pins(store, wall), BarredNames(store, wall)

    def get(self, player_id: int) -> Player | None:
        return self._store.players.get(player_id)

    def with_token(self, token_hash: str) -> Player | None:
        return self._store.players.with_token(token_hash)

    def with_phone(self, player_id: int) -> Player | None:
        return self._store.players.with_phone(player_id)

    def has_joined(self, player: Player) -> bool:
        return self._store.players.has_joined(player.id)

    def find(self, typed: str) -> Player | None:
        return self._store.players.with_key(name_key(checked_name(typed)))

    def search(self, text: str, most: int) -> list[tuple[Player, bool]]:
        """The newest players whose names hold the text, and whether a phone has each."""
        return self._store.players.search(name_key(text), most)

    @writes
    def named(self, typed: str) -> Player:
        """The player of that name, new if need be."""
        name = checked_name(typed)
        return self.find(name) or self._store.players.add(name, name_key(name))

    @writes
    def unclaimed(self, typed: str, token_hash: str = "") -> Player:
        """The same, but refused if the name is barred or is another's. `token_hash` is of the browser that asks."""
        name = checked_name(typed)
        if not (player := self.find(name)):
            self.barred.check(name)
            return self.named(name)
        if self.pins.is_set(player):
            raise Needs("pin", f"{name} is taken. Add an initial, or if it is yours, join with your PIN.")
        if self.with_phone(player.id) or self._is_kept(player, token_hash):
            remedy = "get a link from your old phone or from the owner"
            raise Refused(f"{name} is taken. Add an initial, or if it is yours, {remedy}.")
        return player

    @writes
    def claim(self, player: Player, old_token_hash: str = "") -> str:
        """Returns the token for the player's phone. Any other phone is signed out, and any link is spent."""
        if not self.get(player.id):
            raise NotFound("There is no such player.")
        token, token_hash = new_token()
        self._store.players.set_token(player.id, token_hash)
        self._store.claims.follow_browser(old_token_hash, token_hash)
        self._store.claims.change(player.id, left_token_hash=None, open_until=0, link_hash=None)
        return token

    @writes
    def sign_out(self, player: Player) -> None:
        """With no PIN, only the same browser can come back to the name by typing it."""
        self._store.claims.note_left(player.id)
        self._store.players.set_token(player.id, None)

    @writes
    def release(self, player: Player) -> None:
        """Signs the phone out for good. With no PIN, the first to join under the name soon after has its record."""
        self._store.players.set_token(player.id, None)
        self._store.claims.change(player.id, left_token_hash=None, link_hash=None, open_until=self._wall() + HANDOVER_S)

    @writes
    def new_link(self, player: Player) -> str:
        """A secret that gives the name to the first phone that brings it. It replaces any earlier one."""
        if not self.has_joined(player):
            raise Refused(f"{player.name} has never joined, so needs no link: they join under that name.")
        link, link_hash = new_token()
        self._store.claims.change(player.id, link_hash=link_hash, link_until=self._wall() + HANDOVER_S)
        return link

    def with_link(self, link: str) -> Player:
        claim = self._store.claims.with_link(hash_of(link))
        if not (claim and self._is_ahead(claim.link_until) and (player := self.get(claim.player))):
            raise NotFound("That link has been used, or is too old. Get a new one.")
        return player

    def _is_kept(self, player: Player, token_hash: str) -> bool:
        """Whether a name that no phone holds is kept from this browser. A guest's is nobody's yet."""
        claim = self._store.claims.of(player.id)
        if not claim or claim.left_token_hash == token_hash or self._is_ahead(claim.open_until):
            return False
        return self._store.claims.has_record(player.id)

    def _is_ahead(self, end_of_handover: float) -> bool:
        """A clock that has been put back does not make it last longer."""
        return 0 < end_of_handover - self._wall() <= HANDOVER_S
