"""What anyone may see of a table game."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from parlour.football.teams import Team
from parlour.protocol.parlour_football.events import CallsView, KickKind
from parlour.protocol.views import FieldView, Score

TablePhase = Literal["calls", "shot", "over"]
QuestionKind = Literal["coin", "pick", "unsure", "proposal"]


class OpenQuestion(TypedDict):
    """Something that the players must settle. With no `team`, either may answer."""

    number: int
    kind: QuestionKind
    text: str
    options: tuple[str, str]
    team: Team | None


class TableView(FieldView):
    """Only doubles has a `shooter`: 0 if this down is between each side's first player, 1 if between their partners."""

    phase: TablePhase
    blockers: int
    blitzes: int
    onside: bool
    challenges: Score
    challengeable: bool
    calls: CallsView | None
    kick: KickKind | None
    kicks: list[KickKind]
    question: OpenQuestion | None
    awaits_entry: bool
    shooter: NotRequired[int]
