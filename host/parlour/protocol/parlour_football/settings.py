"""The level, house rules and length of a table game."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired, Self

from pydantic import Field, StrictBool, StrictInt, ValidationError, WrapValidator, model_validator
from typing_extensions import TypedDict

from parlour.errors import quote
from parlour.protocol.message import Message, shaped_as
from parlour.table.contact import Criterion

Level = Literal["basic", "high-school", "college", "pro"]


def _either(choices: str) -> WrapValidator:
    """One message for a setting that has two forms, in place of one for each."""

    def check(value: Any, validate: Any) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(f"should be {choices}, not {quote(value)}") from None

    return WrapValidator(check)


YardLine = Annotated[StrictInt, Field(ge=1, le=50)]
Down = Annotated[StrictInt, Field(ge=1, le=4)]
BigPlay = Annotated[
    Literal["off", "touchdown", "pass-touchdown", "run-touchdown", "onside"]
    | Annotated[StrictInt, Field(ge=1, le=100)],
    _either("off, touchdown, pass-touchdown, run-touchdown, onside or 1 to 100 yards"),
]


class Rules(Message):
    start: YardLine
    overtime_start: YardLine
    reward: Criterion
    hazard: Criterion
    extensions: StrictBool
    red_zones: Literal["matched", "always"]
    big_play: BigPlay
    big_play_downs: Annotated[Literal["all"] | tuple[Down, ...], _either("'all' or a list of downs such as [3, 4]")]
    crosshairs: StrictBool
    third_down: StrictBool
    blitz: Literal["chart", "flat", "off"]
    blitz_when: Literal["matched", "any"]
    max_blockers: Annotated[StrictInt, Field(ge=0, le=3)]
    blocker_leaves: Literal["wrong-guess", "gain"]
    blockers_on_kicks: StrictBool
    foul_yards: Annotated[StrictInt, Field(ge=1, le=30)]
    punt: Literal["fixed", "shot"]
    kicks: Literal["fourth", "any"]
    challenge: Literal["replay", "coin"]
    casual: StrictBool = False

    def big_play_is_live(self, down: int) -> bool:
        return self.big_play != "off" and (self.big_play_downs == "all" or down in self.big_play_downs)


class Length(Message):
    points: Annotated[StrictInt, Field(ge=1, le=1_000_000)] | None = None
    possessions: Annotated[StrictInt, Field(ge=1, le=1_000_000)] | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.points is None) == (self.possessions is None):
            raise ValueError('should be either {"points": N} or {"possessions": N}')
        return self


class NewGame(Message):
    level: Level = "high-school"
    length: Length = Length(points=21)
    house: dict[str, Any] = Field(default_factory=dict)
    doubles: StrictBool = False


class TableSettings(TypedDict):
    """As a game was started, with every rule of its level written out in `house`. Singles has no `doubles`."""

    level: Level
    length: Annotated[Mapping[str, int], shaped_as(Length)]
    house: Annotated[Mapping[str, Any], shaped_as(Rules)]
    doubles: NotRequired[bool]
