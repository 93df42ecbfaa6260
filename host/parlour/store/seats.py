"""Who sits at each table now."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from parlour.football.teams import Team
from parlour.protocol.states import LookView
from parlour.store.database import Database
from parlour.store.lineups import Occupant
from parlour.store.players import Player

_SELECT = """
    SELECT table_id, side, holder, partner_holder, computer, for_fixture, doubles,
        a.id, a.name, a.color, a.logo, b.id, b.name, b.color, b.logo
    FROM seats LEFT JOIN players a ON a.id = player LEFT JOIN players b ON b.id = partner
"""


@dataclass(frozen=True)
class Seat:
    player: Player | None = None
    holder: int | None = None  # the player whose phone acts for the seat: another's, if the phone is shared
    computer: str | None = None  # its strength
    for_fixture: bool = False  # a tournament gave it out, and takes it back
    doubles: bool = False  # the table is set for two to a side
    partner: "Seat | None" = None  # the side's second seat

    @staticmethod
    def of(player: Player) -> "Seat":
        return Seat(player, player.id)

    @staticmethod
    def of_computer(strength: str) -> "Seat":
        return Seat(computer=strength)

    @property
    def members(self) -> tuple["Seat", ...]:
        """This side's seats, each by itself."""
        return (replace(self, partner=None), self.partner) if self.partner else (self,)

    @property
    def name(self) -> str:
        return self.player.name if self.player else f"Computer ({self.computer})"

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.player.id if self.player else None, self.computer)

    @property
    def look(self) -> LookView:
        """As one of a game's `teams`, less any partner."""
        if not self.player:
            return {"name": self.name, "color": None, "logo": None}
        return {"name": self.name, "color": self.player.color, "logo": self.player.logo}


SeatMap = Mapping[Team, Seat]


class Seats:
    """Home comes first."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def at(self, table_id: str) -> dict[Team, Seat]:
        rows = self._database.execute(f"{_SELECT} WHERE table_id = ? ORDER BY side DESC", (table_id,))
        return _by_table(rows).get(table_id, {})

    def all(self) -> dict[str, dict[Team, Seat]]:
        """Of every table that has a seat taken."""
        return _by_table(self._database.execute(f"{_SELECT} ORDER BY table_id, side DESC"))

    def tables_of(self, player_id: int) -> list[str]:
        """Where the player sits, or where their phone acts for someone who does."""
        query = "SELECT DISTINCT table_id FROM seats WHERE ? IN (player, holder, partner, partner_holder) ORDER BY 1"
        return [table_id for [table_id] in self._database.execute(query, (player_id,))]

    def any_for_fixture(self) -> bool:
        return bool(self._database.execute("SELECT 1 FROM seats WHERE for_fixture LIMIT 1"))

    def put(self, table_id: str, seats: SeatMap) -> None:
        self._database.execute("DELETE FROM seats WHERE table_id = ?", (table_id,))
        self._database.executemany(
            "INSERT INTO seats (table_id, side, player, computer, holder, for_fixture, doubles, partner, "
            "partner_holder) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(table_id, side, *_columns(seat)) for side, seat in seats.items()],
        )


def _columns(seat: Seat) -> tuple[object, ...]:
    partner = seat.partner or Seat()
    return *seat.occupant, seat.holder, seat.for_fixture, seat.doubles, partner.occupant.player, partner.holder


def _by_table(rows: list[Any]) -> dict[str, dict[Team, Seat]]:
    tables: dict[str, dict[Team, Seat]] = {}
    for table_id, side, holder, partner_holder, computer, for_fixture, doubles, *people in rows:
        player, second = (Player(*fields) if fields[0] else None for fields in (people[:4], people[4:]))
        partner = Seat(second, partner_holder, doubles=True) if second else None
        seat = Seat(player, holder, computer, bool(for_fixture), bool(doubles), partner)
        tables.setdefault(table_id, {})[Team(side)] = seat
    return tables
