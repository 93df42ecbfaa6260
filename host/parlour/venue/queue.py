"""Who is waiting for a table. There is one queue for the whole venue, and it outlasts a restart."""

from typing import NamedTuple, cast

from parlour.games.game import Refused
from parlour.protocol.venue import QueuePlace
from parlour.referee.referee import Referee
from parlour.store.players import Player
from parlour.store.writer import writes

LONGEST_QUEUE = 100


class Party(NamedTuple):
    """One place in the queue. Until a partner with a phone has agreed, they are only `invited`."""

    player: Player
    partner: Player | None = None
    guest: Player | None = None  # a partner who will share the player's phone
    invited: Player | None = None

    @property
    def with_phones(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]

    def view(self) -> QueuePlace:
        place = cast(QueuePlace, self.player.view())
        if partner := self.partner or self.guest:
            place["partner"] = partner.view()
        if self.invited:
            place["invited"] = self.invited.view()
        return place


class Queue:
    def __init__(self, referee: Referee) -> None:
        self._store = referee.store

    def players(self) -> list[int]:
        return self._store.queue.players()

    def parties(self) -> list[Party]:
        """Two who have named each other are a pair, in the place of the one who joined first."""
        named, players = self._store.queue.partners(), self._store.players
        parties: list[Party] = []
        for player in filter(None, map(players.get, named)):
            other = players.get(partner_id) if (partner_id := named[player.id]) else None
            if other and not players.has_joined(other.id):
                parties.append(Party(player, guest=other))
            elif not other or named.get(other.id) != player.id:
                parties.append(Party(player, invited=other))
            elif Party(other, player) not in parties:
                parties.append(Party(player, other))
        return parties

    @writes
    def name_partner(self, player: int, partner: int) -> None:
        if partner == player:
            raise Refused("That is your own name. Type your partner's.")
        self._store.queue.set_partner(player, partner)

    @writes
    def join(self, player: int) -> None:
        if player in (waiting := self.players()):
            return
        if len(waiting) >= LONGEST_QUEUE:
            raise Refused(f"The queue is full, at {LONGEST_QUEUE} players.")
        self._store.queue.add(player)

    @writes
    def leave(self, player: int) -> None:
        self._store.queue.remove(player)
