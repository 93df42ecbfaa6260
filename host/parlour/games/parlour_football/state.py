"""Everything that changes in a game, and everything that does not."""

from dataclasses import dataclass, field

from parlour.football.drives import Drives
from parlour.football.series import Series
from parlour.football.teams import Tally, Team
from parlour.protocol.parlour_football.events import Calls, Kick, Shot
from parlour.protocol.parlour_football.settings import Length, Level, Rules
from parlour.protocol.parlour_football.view import QuestionKind
from parlour.table.model import Table

BLITZES_A_DRIVE = 2
CHALLENGES_A_GAME = Tally(2, 2)
_FIRST_PLAYERS = Tally(0, 0)


@dataclass(frozen=True)
class Terms:
    """What was agreed before the game."""

    table: Table
    level: Level
    length: Length
    rules: Rules
    doubles: bool = False


@dataclass(frozen=True)
class Situation:
    """A finished game keeps the drive that would have come next, in case a correction reopens it."""

    score: Tally
    possession: Team
    series: Series
    blockers: int = 0
    blitzes: int = BLITZES_A_DRIVE
    holds_onside: bool = False
    drives_counted: int = 0
    overtime: bool = False
    winner: Team | None = None
    called: Calls | Kick | None = None
    drives: Drives = field(default=(), compare=False)
    shooters: Tally = _FIRST_PLAYERS  # in doubles, who takes each team's next shot: 0 or 1


@dataclass(frozen=True)
class Review:
    """The last shot, for as long as it can be challenged."""

    before: Situation
    shot: Shot
    runner_up: Shot | None = None
    accepted: bool = False  # it was a proposal

    @property
    def was_followed(self) -> bool:
        """Whether a camera saw all of the shot, so that its replay can settle a challenge."""
        return self.shot.by_camera and not self.accepted


@dataclass(frozen=True)
class Question:
    """Something that the players must settle, with two answers."""

    kind: QuestionKind
    text: str
    options: tuple[str, str]
    team: Team | None = None  # who answers; None for either


@dataclass(frozen=True)
class State:
    situation: Situation
    challenges: Tally = CHALLENGES_A_GAME
    review: Review | None = None
    question: Question | None = None
    questions_asked: int = 0
    awaits_entry: bool = False  # the players chose to enter a result that the camera could not call
    proposal: Shot | None = None  # what the open question offers
    proposed_calls: Calls | None = None  # those that were drawn for it, in a casual game
