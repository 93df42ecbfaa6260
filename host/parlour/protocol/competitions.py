"""How a competition is played, and what anyone may see of one."""

from typing import Annotated, Literal, Self

from pydantic import model_validator
from typing_extensions import TypedDict

from parlour.protocol.message import Json, Message, shaped_as
from parlour.protocol.parlour_football.settings import TableSettings
from parlour.protocol.phone import PlayerView
from parlour.protocol.states import Settings

TournamentPhase = Literal["entries", "playing", "over"]
# What orders a league's standings, in the order in which they are tried.
Measure = Literal["wins", "losses", "head_to_head", "games", "difference", "points", "seed"]


class Format(Message):
    """In a league everyone meets `legs` times, and then the best `playoffs` of them play a knockout."""

    kind: Literal["knockout", "league"] = "knockout"
    best_of: Literal[1, 3] = 1
    by_nights: bool = False  # a league always is
    legs: Literal[1, 2] = 1
    playoffs: Literal[0, 2, 4, 8] = 0
    playoff_best_of: Literal[1, 3] = 1

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "knockout" and (self.legs, self.playoffs, self.playoff_best_of) != (1, 0, 1):
            raise ValueError('has legs or play-offs, which only "kind": "league" can have')
        return self

    @property
    def has_nights(self) -> bool:
        return self.by_nights or self.kind == "league"


class Entrant(PlayerView):
    seed: int | None
    withdrawn: bool
    checked_in: bool


class GameScore(TypedDict):
    game_id: int
    score: list[int]


class FixtureView(TypedDict):
    """A player is null for a bye, or for a winner still to come. Each `score` is in the order of `players`.

    For a best of three, `score` is games won, and `game_id` the game that settled it. `stage` and `players` name a
    fixture in a request. One that is `due` could be played now, and one that is `called` is to be played tonight.
    """

    players: list[int | None]
    winner: int | None
    bye: bool
    game_id: int | None
    score: list[int] | None
    stage: int
    best_of: int
    games: list[GameScore]
    forfeit: bool
    due: bool
    called: bool


class RoundView(TypedDict):
    name: str
    fixtures: list[FixtureView]


class Standing(TypedDict):
    """`ahead_on` is what puts this line above the next. One who has `left` can be neither champion nor seeded."""

    place: int
    player: int
    wins: int
    losses: int
    games_won: int
    games_lost: int
    points_for: int
    points_against: int
    ahead_on: Measure | None
    left: bool
    in_playoffs: bool


class LeagueView(TypedDict):
    rounds: list[RoundView]
    standings: list[Standing]
    measures: list[Measure]
    final: bool


class NightView(TypedDict):
    """`rounds` is how many it reaches, or null for all."""

    rounds: int | None


class TournamentView(TypedDict):
    """`rounds` is its bracket: for a league, the play-offs. One that is over has no `champion` if all withdrew."""

    id: int
    name: str
    settings: Annotated[Settings, shaped_as(TableSettings)]
    phase: TournamentPhase
    champion: int | None
    entrants: list[Entrant]
    rounds: list[RoundView]
    format: Annotated[Json, shaped_as(Format)]
    league: LeagueView | None
    has_nights: bool
    night: NightView | None
    closed: bool


class CompetitionLine(TypedDict):
    id: int
    name: str
    kind: str
    closed: bool


class FixtureCall(TypedDict):
    """A fixture that is at a table, or next for one. In a best of three, `round` says which game it is."""

    competition: int
    stage: int
    round: str
    players: list[int]


class SeasonView(TypedDict):
    """Both days are part of it, as YYYY-MM-DD. With no last day, it is still going on."""

    id: int
    name: str
    first_day: str
    last_day: str | None
