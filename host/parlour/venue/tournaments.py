"""A competition as it stands: its entrants, and the standings and bracket that follow from its games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from parlour.protocol.competitions import (
    Entrant,
    FixtureCall,
    FixtureView,
    Format,
    LeagueView,
    RoundView,
    TournamentPhase,
    TournamentView,
)
from parlour.protocol.states import Settings
from parlour.store.results import LARGEST_ID, Result
from parlour.store.store import Store
from parlour.store.tournaments import FixtureGame, FixtureKey, Night, Pair, StoredEntrant, StoredTournament
from parlour.venue.bracket import Bracket, bracket_of, round_name
from parlour.venue.league import League, round_robin
from parlour.venue.series import Fixture, Players, settle


class Round(NamedTuple):
    name: str
    fixtures: list[Fixture]


class Due(NamedTuple):
    """A fixture that could be played now."""

    tournament_id: int
    settings: Settings
    round_index: int
    round_name: str
    fixture: Fixture

    @property
    def players(self) -> Pair:
        return self.fixture.pair

    @property
    def key(self) -> FixtureKey:
        return self.fixture.stage, self.players

    def view(self) -> FixtureCall:
        game = f", game {len(self.fixture.games) + 1}" if self.fixture.best_of > 1 else ""
        return {
            "competition": self.tournament_id,
            "stage": self.fixture.stage,
            "round": self.round_name + game,
            "players": list(filter(None, self.fixture.players)),
        }


@dataclass(frozen=True)
class Tournament:
    id: int
    name: str
    settings: Settings
    entrants: dict[int, Entrant]  # by player; in the order of seeding once it has started
    bracket: Bracket  # empty while players sign up, and in a league until its play-offs
    is_closed: bool = False
    is_abandoned: bool = False  # its final would go by a walkover to someone who has withdrawn as well
    format: Format = field(default_factory=Format)
    league: League | None = None  # None while players sign up
    night: Night | None = None

    @property
    def champion(self) -> int | None:
        if self.bracket:
            return None if self.is_abandoned else self.bracket[-1][0].winner
        return next(iter(self.league.contenders), None) if self.league and self._ends_with_its_league else None

    @property
    def phase(self) -> TournamentPhase:
        if self.champion or self.is_abandoned or self._ends_with_its_league:
            return "over"
        return "playing" if self.rounds else "entries"

    @property
    def _ends_with_its_league(self) -> bool:
        if not self.league or self.bracket:
            return False
        return self.league.is_final or (self.league.is_complete and not self.format.playoffs)

    @cached_property
    def rounds(self) -> list[Round]:
        """A league's, and then the bracket's."""
        league = self.league.rounds if self.league else []
        return [
            *(Round(f"Round {number}", fixtures) for number, fixtures in enumerate(league, 1)),
            *(Round(round_name(self.bracket, index), fixtures) for index, fixtures in enumerate(self.bracket)),
        ]

    @cached_property
    def ready(self) -> dict[FixtureKey, Due]:
        """Earlier rounds first."""
        first = len(self.league.rounds) if self.league and self.league.is_final else 0
        return {
            (fixture.stage, fixture.pair): Due(self.id, self.settings, index, name, fixture)
            for index, (name, fixtures) in enumerate(self.rounds)
            for fixture in fixtures
            if fixture.is_ready and index >= first and not self.is_closed
        }

    @property
    def due(self) -> list[Pair]:
        """The players of the fixtures that could be played now, earlier rounds first."""
        return [due.players for due in self.ready.values()]

    @cached_property
    def called(self) -> list[Due]:
        """Those that want a table. With nights, they are tonight's, between players who have checked in."""
        if not self.format.has_nights:
            return list(self.ready.values())
        if not self.night:
            return []
        here = {player for player, entrant in self.entrants.items() if entrant["checked_in"]}
        reach = self.night.rounds if self.night.rounds and not (self.league and self.bracket) else len(self.rounds)
        return [due for due in self.ready.values() if due.round_index < reach and due.players <= here]

    def awaits(self, game: FixtureGame) -> bool:
        """Whether an unfinished game would count for a fixture. It has to have begun after both came through."""
        due = self.ready.get(game.fixture)
        return bool(due and game.game_id > due.fixture.after)

    def round_of(self, game: FixtureGame) -> str:
        """Its name, even if the game's players no longer meet there."""
        index = game.stage - (self.format.legs if self.league else 0)
        if index >= 0:
            return round_name(self.bracket, index) if index < len(self.bracket) else "Play-offs"
        return next(
            name
            for name, fixtures in self.rounds
            if any((fixture.stage, fixture.pair) == game.fixture for fixture in fixtures)
        )

    def view(self) -> TournamentView:
        rounds = list(self.rounds)
        if self.bracket:
            rounds[-1] = rounds[-1]._replace(fixtures=[replace(self.bracket[-1][0], winner=self.champion)])
        called = {due.key for due in self.called}
        views: list[RoundView] = [
            {"name": name, "fixtures": [self._fixture_view(fixture, called) for fixture in fixtures]}
            for name, fixtures in rounds
        ]
        in_league = len(views) - len(self.bracket)
        return {
            "id": self.id,
            "name": self.name,
            "settings": self.settings,
            "phase": self.phase,
            "champion": self.champion,
            "entrants": list(self.entrants.values()),
            "rounds": views[in_league:],
            "format": self.format.model_dump(),
            "league": _league_view(self.league, views[:in_league]) if self.league else None,
            "has_nights": self.format.has_nights,
            "night": {"rounds": self.night.rounds} if self.night else None,
            "closed": self.is_closed,
        }

    def _fixture_view(self, fixture: Fixture, called: set[FixtureKey]) -> FixtureView:
        key, players = (fixture.stage, fixture.pair), fixture.players
        score_of = fixture.result.score_of if fixture.result and fixture.best_of == 1 else fixture.games_won
        return {
            "players": list(players),
            "winner": fixture.winner,
            "bye": fixture.is_bye,
            "game_id": fixture.result.game_id if fixture.result else None,
            "score": list(map(score_of, players)) if fixture.games else None,
            "stage": fixture.stage,
            "best_of": fixture.best_of,
            "games": [{"game_id": game.game_id, "score": list(map(game.score_of, players))} for game in fixture.games],
            "forfeit": fixture.is_forfeit,
            "due": key in self.ready,
            "called": key in called,
        }


def _league_view(league: League, rounds: list[RoundView]) -> LeagueView:
    return {"rounds": rounds, "standings": league.standings, "measures": league.measures, "final": league.is_final}


class _Meetings:
    """What has been played or forfeited in one competition."""

    def __init__(self, store: Store, tournament_id: int) -> None:
        self._forfeits = store.tournaments.forfeits(tournament_id)
        self._games: defaultdict[FixtureKey, list[Result]] = defaultdict(list)
        for stage, result in store.results.of_tournament(tournament_id):
            self._games[stage, Pair((result.home_player, result.away_player))].append(result)

    def settle(self, stage: int, players: Players, best_of: int, withdrawn: Sequence[int], after: int = 0) -> Fixture:
        key = (stage, Pair(filter(None, players)))
        games, loser = self._games.get(key, ()), self._forfeits.get(key)
        return settle(players, games, withdrawn, forfeited_by=loser, best_of=best_of, stage=stage, after=after)


def load_tournament(store: Store, stored: StoredTournament) -> Tournament:
    with store.snapshot():
        rows, meetings = store.tournaments.entrants(stored.id), _Meetings(store, stored.id)
    entrants: dict[int, Entrant] = {
        row.player.id: {
            **row.player.view(),
            "seed": row.seed,
            "withdrawn": bool(row.withdrawn),
            "checked_in": bool(stored.night) and row.is_checked_in and not row.withdrawn,
        }
        for row in rows
    }
    form, league = stored.format, None
    gone = sorted((row for row in rows if row.withdrawn), key=lambda row: row.withdrawn)
    seeded, first_stage, best_of = list(entrants) if stored.is_drawn else [], 0, form.best_of
    if seeded and form.kind == "league":
        league = _league(stored, seeded, gone, meetings)
        seeded = league.contenders[: form.playoffs] if league.is_final else []
        first_stage, best_of = form.legs, form.playoff_best_of
    withdrawn = [row.player.id for row in gone]

    def settle_round(index: int, players: Players, after: int) -> Fixture:
        return meetings.settle(first_stage + index, players, best_of, withdrawn, after)

    bracket = bracket_of(seeded, settle_round) if len(seeded) > 1 else []
    flags = (stored.is_closed, stored.is_abandoned)
    return Tournament(stored.id, stored.name, stored.settings, entrants, bracket, *flags, form, league, stored.night)


def _league(stored: StoredTournament, seeded: list[int], gone: list[StoredEntrant], meetings: _Meetings) -> League:
    """Withdrawing once the standings are final, or being removed once the league is closed, leaves them as they are."""
    form, is_final = stored.format, stored.has_final_standings
    withdrawn = [row.player.id for row in gone if (row.left_early if is_final else row.withdrawn < LARGEST_ID)]
    rounds = [
        [meetings.settle(leg, pair[::-1] if leg else pair, form.best_of, withdrawn) for pair in pairs]
        for leg in range(form.legs)
        for pairs in round_robin(seeded)
    ]
    return League(seeded, form, rounds, withdrawn, is_final)
