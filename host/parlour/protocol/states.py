"""The whole public state of a table: its game's view, which game that is, and what goes on around it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired, TypeGuard, cast

from typing_extensions import TypedDict

from parlour.football.teams import Team
from parlour.protocol.card_bowl import moves as card_bowl
from parlour.protocol.card_bowl.view import CardBowlView
from parlour.protocol.events import TeamLook, Teams
from parlour.protocol.message import shaped_as
from parlour.protocol.parlour_football.events import Piece
from parlour.protocol.parlour_football.settings import TableSettings
from parlour.protocol.parlour_football.view import TableView
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.signals import PartView, Ready
from parlour.protocol.solo import ScoredSlide, SoloKeys
from parlour.protocol.that_football_game import moves as that_football_game
from parlour.protocol.that_football_game.view import ThatFootballView
from parlour.protocol.views import Score

CardView = ThatFootballView | CardBowlView
View = TableView | CardView
# The keys that `new_game` takes for a game, with every default filled in.
Settings = Mapping[str, Any]


class LookView(TypedDict):
    name: str | None
    color: str | None
    logo: str | None


class TeamView(LookView):
    """A pair's `name` is "Ann & Bob", and only a pair has `players`, in the order in which they shoot."""

    players: NotRequired[list[str | None]]


class TeamsView(TypedDict):
    home: TeamView
    away: TeamView


class ShelvedGame(TypedDict):
    game_id: int
    teams: TeamsView
    score: Score


class PracticeSlide(TypedDict):
    """A shot with no hike, which the players have `seconds` left to count. `id` is its event's."""

    id: str
    puck: Annotated[Mapping[str, Any], shaped_as(Piece)] | None
    seconds: int
    counting: bool
    would_be: ScoredSlide | None


class Awaited(TypedDict):
    """A move that `side` has yet to agree to: the `type` of its event, and its `outcome` in words."""

    side: Team
    type: str
    outcome: str


class GameKeys(TypedDict):
    """What a state says of its game besides the game's own view. `undo` and `redo` name the play each would affect."""

    game_id: int
    teams: TeamsView
    undo: str | None
    redo: str | None


class TableKeys(SoloKeys):
    """What a state says whatever the game, and with none."""

    table_id: str
    play: str
    ruling: PublishedRuling | None
    shelved: list[ShelvedGame]
    ready: Ready
    parts: dict[str, PartView]
    dials: Score | None
    dial_hints: list[str]
    warnings: list[str]
    practice: PracticeSlide | None
    notice: str | None
    fault: str | None
    awaited: NotRequired[Awaited | None]


class _NoTableGame(TypedDict):
    blockers: None
    blitzes: None
    question: None


class _NoGame(_NoTableGame):
    phase: Literal["idle"]
    score: Score
    winner: None
    quarter: None
    possession: None
    ball: None
    down: None
    to_go: None
    game: None
    game_id: None
    settings: None
    undo: None
    redo: None
    teams: TeamsView


class IdleState(_NoGame, TableKeys):
    """A table with no game."""


class TableState(TableView, GameKeys, TableKeys):
    """A table with a game of Parlour Football."""

    game: Literal["parlour-football"]
    settings: TableSettings


class ThatFootballState(ThatFootballView, _NoTableGame, GameKeys, TableKeys):
    game: Literal["that-football-game"]
    settings: Annotated[Settings, shaped_as(that_football_game.Options)]


class CardBowlState(CardBowlView, _NoTableGame, GameKeys, TableKeys):
    game: Literal["card-bowl"]
    settings: Annotated[Settings, shaped_as(card_bowl.Options)]


CardState = ThatFootballState | CardBowlState
# `game` tells them apart.
State = IdleState | TableState | CardState


def teams_view(teams: Teams) -> TeamsView:
    return {"home": _team_view(teams.home), "away": _team_view(teams.away)}


def _team_view(team: TeamLook) -> TeamView:
    view: TeamView = {"name": team.name, "color": team.color, "logo": team.logo}
    if team.partner:
        view["players"] = players = [team.name, team.partner]
        view["name"] = " & ".join(filter(None, players))
    return view


NO_GAME: _NoGame = {
    "phase": "idle",
    "score": {"home": 0, "away": 0},
    "winner": None,
    "quarter": None,
    "possession": None,
    "ball": None,
    "down": None,
    "to_go": None,
    "blockers": None,
    "blitzes": None,
    "question": None,
    "game": None,
    "game_id": None,
    "settings": None,
    "undo": None,
    "redo": None,
    "teams": teams_view(Teams()),
}


def idle_state(table: TableKeys) -> IdleState:
    return {**NO_GAME, **table}


def game_state(kind: str, settings: Settings, view: View, game: GameKeys, table: TableKeys) -> State:
    """The kind, settings and view must be those of one game."""
    return cast(State, {**NO_GAME, **view, "game": kind, "settings": settings, **game, **table})


def awaits_shot(state: Mapping[str, Any]) -> bool:
    """Whether the next slide would be ruled on. A camera asks it of whatever JSON came off the bus."""
    match state:
        case {"drill": {"due": due}}:
            return bool(due)
        case {"computer": {"side": side}} if side == state.get("possession"):
            return False
        case {"phase": "shot"} | {"phase": "calls", "settings": {"house": {"casual": True}}}:
            return not state.get("question") and not state.get("awaits_entry")
    return False


def is_table_view(view: View) -> TypeGuard[TableView]:
    return "turn" not in view


def is_card_view(view: View) -> TypeGuard[CardView]:
    return "turn" in view
