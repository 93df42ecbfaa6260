"""What anyone may see of the queue, the tables and the records."""

from typing import NotRequired

from typing_extensions import TypedDict

from parlour.football.drives import Result
from parlour.football.teams import Team
from parlour.protocol.competitions import FixtureCall, SeasonView, TournamentView
from parlour.protocol.phone import PlayerView, SeatsView
from parlour.protocol.states import TeamsView
from parlour.protocol.views import DriveView, Score


class VoidedGame(TypedDict):
    """A tournament game that no longer counts, because its players are no longer due to meet."""

    game_id: int
    round: str
    players: list[str]
    finished: bool


class SeatedPlayers(TypedDict):
    """`fixture` is the one that they are playing, or may now start.

    Only a table where someone has a partner has `sides`: the ids of each side's players.
    """

    players: list[PlayerView]
    playing: bool
    fixture: FixtureCall | None
    sides: NotRequired[list[list[int]]]


class QueuePlace(PlayerView):
    """With a `partner`, the two wait for a side together. One who is `invited` has yet to agree to that."""

    partner: NotRequired[PlayerView]
    invited: NotRequired[PlayerView]


class VenueView(TypedDict):
    """`seated` is by table. `results` changes whenever the leaderboard may have.

    `tournament` is the latest knockout among the open `competitions`, and `up_next` the fixtures that wait for a table.
    """

    queue: list[QueuePlace]
    tournament: TournamentView | None
    seated: dict[str, SeatedPlayers]
    results: int
    competitions: list[TournamentView]
    up_next: list[FixtureCall]
    season: SeasonView | None


class TableSummary(TypedDict):
    table_id: str
    real: bool
    seats: SeatsView
    game: str | None
    game_id: int | None
    phase: str
    teams: TeamsView
    score: Score
    winner: Team | None
    possession: Team | None
    ball: int | None
    down: int | None
    to_go: int | None
    quarter: int | None
    situation: str | None
    drives: list[DriveView] | None
    headline: str | None


class LeaderboardLine(PlayerView):
    """`streak` is wins in a row, or below zero, losses."""

    rank: int
    rating: int
    wins: int
    losses: int
    ties: int
    points_for: int
    points_against: int
    streak: int


class PlayerIds(TypedDict):
    home: int | None
    away: int | None


class GameSummary(TypedDict):
    """A finished game. A `void` one lost its fixture to a correction, and the owner has `struck` one out.

    Neither counts for anything. One `with_guest` was a friendly with a player who had never joined, and is not rated.
    Only a doubles game has `partners`: the second player of each side.
    """

    game_id: int
    table_id: str
    game: str
    played_at: float
    teams: TeamsView
    score: Score
    winner: Team | None
    players: PlayerIds
    void: bool
    struck: bool
    with_guest: bool
    partners: NotRequired[PlayerIds]


class RatedSummary(GameSummary):
    """`rating_change` is null for a game that is not rated."""

    rating_change: Score | None


class PlayLine(TypedDict):
    """One line of a game's play-by-play. `x` and `y` are where the puck stopped, and `score` is that after it.

    A shot in doubles has a `shooter`: 0 for the first of the pair, 1 for the second.
    """

    number: int
    quarter: int | None
    down: int
    call: str | None
    guess: str | None
    team: Team | None
    situation: str | None
    headline: str
    text: str
    rule: str
    result: Result | None
    yards: int
    first_down: bool
    scorer: Team | None
    points: int
    close: bool
    x: float | None
    y: float | None
    score: Score
    shooter: NotRequired[int]


class HighScore(TypedDict):
    """`player` is null for a score that nobody has put a name to."""

    drill: int
    player: PlayerView | None
    score: int
    played_at: float


class HighScoreBoards(TypedDict):
    """Of one kind of drill, best first."""

    tonight: list[HighScore]
    all_time: list[HighScore]


class ShotPlace(TypedDict):
    """A `hit` touches the nearest target."""

    x: float
    y: float
    hit: bool


class TargetLine(TypedDict):
    """The shots that stopped nearest to one zone, and how far their mean place is from its crosshair or middle."""

    zone: str
    shots: int
    hits: int
    long_mm: int
    left_mm: int


class OutingLine(TypedDict):
    """A game or a drill: `kind` is `game`, or the drill's. Only a finished drill has a `score`."""

    kind: str
    played_at: float
    shots: int
    hits: int
    score: int | None


class ShootingView(TypedDict):
    """`outings` are oldest first."""

    shots: list[ShotPlace]
    targets: list[TargetLine]
    outings: list[OutingLine]
