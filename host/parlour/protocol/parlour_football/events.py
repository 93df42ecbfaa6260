"""The events of the table game."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator
from typing_extensions import TypedDict

from parlour.football.teams import Team
from parlour.protocol.flags import Flag, ShotFlags
from parlour.protocol.message import Message
from parlour.protocol.parlour_football.settings import Down
from parlour.table.model import PieceKind

Call = Literal["run", "pass"]
KickKind = Literal["field_goal", "punt"]

Number = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]
Points = Annotated[StrictInt, Field(ge=0, le=1_000_000)]
Path = Annotated[tuple[tuple[Number, Number, Number], ...], Field(max_length=2000)]
# Accepted and dropped, so that what `parlour locate` and `parlour track` print can be sent as it is.
Ignored = Annotated[Any, Field(exclude=True)]


class Calls(Message):
    offense: Call
    defense: Call

    @property
    def matched(self) -> bool:
        return self.offense == self.defense


class Kick(Message):
    kind: KickKind


class CallsView(TypedDict):
    offense: Call
    defense: Call


class KickView(TypedDict):
    kind: KickKind


class Piece(Message):
    kind: PieceKind | None = None
    x: Number | None = None
    y: Number | None = None
    heading: Number | None = None
    uncertainty: Annotated[Number, Field(ge=0)] | None = None
    hidden: StrictBool = False
    fallen: StrictBool | None = None
    pixel: Ignored = None

    @model_validator(mode="after")
    def _seen_or_hidden(self) -> Self:
        if not self.hidden and (self.x is None or self.y is None):
            raise ValueError('needs x and y, or "hidden": true')
        return self

    @property
    def position(self) -> tuple[float, float] | None:
        return None if self.hidden or self.x is None or self.y is None else (self.x, self.y)


Pieces = Annotated[tuple[Piece, ...], Field(max_length=50)]


class Shot(ShotFlags):
    puck: Piece | None
    blitz: Piece | None = None
    doubt: tuple[Flag, ...] = Field((), max_length=12)
    camera: StrictBool | None = None
    blockers: Pieces | None = None
    path: Path = ()
    blitz_path: Path = ()
    speed: Number | None = None
    file: Ignored = None
    time: Ignored = None

    @model_validator(mode="after")
    def _has_a_puck(self) -> Self:
        if self.puck is None and not self.off_table:
            raise ValueError("has no puck; give its place, or set off_table")
        if any(piece and piece.kind == "blocker" for piece in (self.puck, self.blitz)):
            raise ValueError("has a blocker as a puck; its kind should be run, pass or blitz")
        return self

    @property
    def by_camera(self) -> bool:
        """The referee says so in `camera`. In a file of events, a stated uncertainty shows it."""
        return bool(self.puck and self.puck.uncertainty is not None) if self.camera is None else self.camera


class Unsure(Message):
    """With a `shot`, it proposes where the puck rests, though the camera could not follow it there."""

    reason: str = Field("The camera could not make a fair call.", max_length=200)
    shot: Shot | None = None
    file: Ignored = None
    time: Ignored = None


class Challenge(Message):
    """By a team, or by whoever stood at an end for the last play. `shot` is the players' own runner-up."""

    team: Team | None = None
    end: Literal["offense", "defense"] | None = None
    shot: Shot | None = None

    @model_validator(mode="after")
    def _one_challenger(self) -> Self:
        if (self.team is None) == (self.end is None):
            raise ValueError("needs either a team (home, away) or an end (offense, defense)")
        return self


class Answer(Message):
    choice: Annotated[StrictInt, Field(ge=0, le=1)]
    question: StrictInt | None = None


class ScoreCorrection(Message):
    home: Points | None = None
    away: Points | None = None


class Correction(Message):
    score: ScoreCorrection | None = None
    possession: Team | None = None
    ball: Annotated[StrictInt, Field(ge=1, le=99)] | None = None
    down: Down | None = None
    to_go: Annotated[StrictInt, Field(ge=1, le=99)] | None = None
    shooter: Annotated[StrictInt, Field(ge=0, le=1)] | None = None


EVENTS: dict[str, type[Message]] = {
    "calls": Calls,
    "kick": Kick,
    "shot": Shot,
    "unsure": Unsure,
    "challenge": Challenge,
    "answer": Answer,
    "correction": Correction,
}
