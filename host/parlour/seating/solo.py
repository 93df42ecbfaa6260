"""What one person can start from a phone: a drill, or a game against the computer at a real table."""

from parlour.games.game import Refused
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.solo import DrillKind, DrillView
from parlour.protocol.states import Settings
from parlour.protocol.tables import is_real
from parlour.seating.errors import NotAllowed
from parlour.seating.seating import PHONE, Seating
from parlour.seating.sitting import sitting_of
from parlour.store.players import Player
from parlour.store.seats import Seat
from parlour.store.writer import writes


class SoloControls:
    def __init__(self, seating: Seating) -> None:
        self._seating, self._referee, self._store = seating, seating.referee, seating.store

    @writes
    def start_drill(self, table_id: str, player: Player, kind: DrillKind) -> None:
        """At a real table it needs no seat, and takes none."""
        self._check_may_use(table_id, player)
        self._seating.renew(table_id, player)
        self._referee.act(table_id, PHONE, {"type": "new_drill", "kind": kind, "player": player.id})

    @writes
    def claim_drill(self, table_id: str, player: Player, drill_id: int) -> None:
        self._drill(table_id, player, drill_id)
        self._referee.act(table_id, PHONE, {"type": "claim_drill", "player": player.id})

    @writes
    def stop_drill(self, table_id: str, player: Player, drill_id: int) -> None:
        if self._drill(table_id, player, drill_id)["player"] not in (None, player.id):
            raise NotAllowed("That challenge is someone else's.")
        self._referee.act(table_id, PHONE, {"type": "stop_drill"})

    @writes
    def play_computer(self, table_id: str, player: Player, strength: str, settings: Settings) -> None:
        seating = self._seating
        seating.check_exists(table_id)
        if not is_real(table_id):
            raise Refused("That is for a real table. A virtual one is opened at /virtual.")
        if seating.game_in_play(table_id):
            raise Refused("A game is already in play at this table.")
        seating.sit(table_id, player)
        seats, side = seating.staying(table_id), seating.sides_of(table_id, player)[0]
        if side.other in seats:
            raise Refused("Someone has the other seat.")
        if seats[side].partner:
            raise Refused("The computer does not play doubles.")
        seating.assign(table_id, {side: seats[side], side.other: Seat.of_computer(strength)})
        seating.start_game(table_id, {**settings, "game": TABLE_GAME})

    def _check_may_use(self, table_id: str, player: Player) -> None:
        self._seating.check_exists(table_id)
        if not is_real(table_id):
            sitting_of(self._seating, table_id, player)

    def _drill(self, table_id: str, player: Player, drill_id: int) -> DrillView:
        self._check_may_use(table_id, player)
        state = self._referee.state(table_id)
        if not (state and (drill := state.get("drill")) and drill["id"] == drill_id):
            raise Refused("That challenge is no longer on the table.")
        return drill
