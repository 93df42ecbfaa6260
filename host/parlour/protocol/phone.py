"""What a phone is told of players and seats."""

from typing import NotRequired

from typing_extensions import TypedDict

from parlour.football.teams import Team
from parlour.protocol.seats import Secrets
from parlour.protocol.states import LookView, State


class PlayerView(TypedDict):
    id: int
    name: str
    color: str | None
    logo: str | None


class SeatView(LookView):
    """`computer` is its strength. A seat is `open` once it has lapsed, and `has_phone` if a phone acts for it.

    In doubles, `holder` is the player whose phone that is, and `partner` is the side's second seat.
    """

    player: int | None
    computer: str | None
    open: bool
    has_phone: bool
    holder: NotRequired[int | None]
    partner: NotRequired["SeatView"]


class SeatsView(TypedDict):
    """It has `doubles` only while the table is set for two to a side."""

    home: SeatView | None
    away: SeatView | None
    doubles: NotRequired[bool]


class PhoneView(TypedDict):
    """All that one phone may know of a table. `sides` are those that it acts for."""

    state: State | None
    player: PlayerView | None
    sides: list[Team]
    seats: SeatsView
    secrets: dict[Team, Secrets]


class SavedCardGame(TypedDict):
    """`names` and `score` have Home first."""

    game_id: int
    table_id: str
    game: str
    names: list[str]
    score: list[int]


class InvitationView(TypedDict):
    """The optional keys are the options of its game."""

    table_id: str
    host: LookView
    game: str
    even_deal: NotRequired[bool]
    line_scores: NotRequired[bool]
    two_point_difference: NotRequired[int]
    plays_a_quarter: NotRequired[int]


class CardsOverview(TypedDict):
    """The card tables with a game in play, and who is waiting for an opponent."""

    tables: list[str]
    invitations: list[InvitationView]
