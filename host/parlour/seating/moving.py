"""Taking a name to another phone, with its PIN or a link. Its seats and its place in the queue go with it."""

from parlour.seating.access import AccessControl, Visitor
from parlour.seating.errors import NotFound
from parlour.seating.seating import Seating
from parlour.store.players import Player


def with_pin(
    seating: Seating, access: AccessControl, visitor: Visitor, name: str, pin: str, token_hash: str
) -> tuple[Player, str]:
    """Returns the phone's new token."""
    if not (player := seating.players.find(name)):
        raise NotFound("Nobody here has that name. Check its spelling, or join with no PIN.")
    access.check_pin(visitor, lambda: seating.players.pins.is_right(player, pin))
    return player, seating.give_phone(player, token_hash)


def with_link(seating: Seating, link: str, token_hash: str) -> tuple[Player, str]:
    def work() -> tuple[Player, str]:
        player = seating.players.with_link(link)
        return player, seating.give_phone(player, token_hash)

    return seating.store.write(work)
