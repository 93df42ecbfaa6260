"""A round robin and its standings, worked out from the seeding and the results."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

from parlour.protocol.competitions import Format, Measure, Standing
from parlour.venue.series import Fixture


def round_robin(seeded: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Everyone meets once, and the best two in the last round. Of an odd number, one sits out each round."""
    first, circle = seeded[0], [*seeded[1:], None] if len(seeded) % 2 else [*seeded[1:]]
    rounds = []
    for _ in range(len(circle)):
        places = [first, *circle]
        facing = zip(places[: len(places) // 2], reversed(places), strict=False)
        rounds.append([(one, other) for one, other in facing if one and other])
        circle = [circle[-1], *circle[:-1]]
    return rounds


@dataclass
class _Tally:
    seed: int
    beat: Counter[int] = field(default_factory=Counter)
    lost_to: Counter[int] = field(default_factory=Counter)
    games_won: int = 0
    games_lost: int = 0
    points_for: int = 0
    points_against: int = 0

    def add(self, fixture: Fixture, player: int, opponent: int) -> None:
        (self.beat if fixture.winner == player else self.lost_to)[opponent] += 1
        self.games_won += fixture.games_won(player)
        self.games_lost += fixture.games_won(opponent)
        self.points_for += sum(game.score_of(player) for game in fixture.games)
        self.points_against += sum(game.score_of(opponent) for game in fixture.games)


# More is better. Each is also given the players who are level so far.
_MEASURES: dict[Measure, Callable[[_Tally, Sequence[int]], int]] = {
    "wins": lambda tally, _: tally.beat.total(),
    "losses": lambda tally, _: -tally.lost_to.total(),
    "head_to_head": lambda tally, level: sum(tally.beat[other] - tally.lost_to[other] for other in level),
    "games": lambda tally, _: tally.games_won - tally.games_lost,
    "difference": lambda tally, _: tally.points_for - tally.points_against,
    "points": lambda tally, _: tally.points_for,
    "seed": lambda tally, _: -tally.seed,
}


@dataclass(frozen=True)
class League:
    seeded: Sequence[int]
    format: Format
    rounds: list[list[Fixture]]
    withdrawn: Sequence[int] = ()
    is_final: bool = False  # the owner has ended it, so what is unplayed stays so

    @property
    def is_complete(self) -> bool:
        return self.is_final or all(fixture.winner for fixtures in self.rounds for fixture in fixtures)

    @property
    def measures(self) -> list[Measure]:
        return [measure for measure in get_args(Measure) if measure != "games" or self.format.best_of > 1]

    @property
    def contenders(self) -> list[int]:
        """The best first."""
        return [line["player"] for line in self.standings if not line["left"]]

    @cached_property
    def standings(self) -> list[Standing]:
        """Only fixtures that are settled count."""
        tallies = {player: _Tally(seed) for seed, player in enumerate(self.seeded)}
        gave_walkovers: set[int] = set()
        for fixture in (fixture for fixtures in self.rounds for fixture in fixtures):
            one, other = fixture.pair
            if fixture.winner:
                tallies[one].add(fixture, one, other)
                tallies[other].add(fixture, other, one)
            if fixture.is_walkover:
                gave_walkovers |= fixture.pair - {fixture.winner}
        # With no play-offs to come, one who withdraws after their last fixture has given nothing up.
        left = set(self.withdrawn) if self.format.playoffs else gave_walkovers
        order = self._ranked(list(self.seeded), tallies)
        in_playoffs = [player for player, _ in order if player not in left][: self.format.playoffs]
        return [
            {
                "place": place,
                "player": player,
                "wins": tallies[player].beat.total(),
                "losses": tallies[player].lost_to.total(),
                "games_won": tallies[player].games_won,
                "games_lost": tallies[player].games_lost,
                "points_for": tallies[player].points_for,
                "points_against": tallies[player].points_against,
                "ahead_on": ahead_on,
                "left": player in left,
                "in_playoffs": player in in_playoffs,
            }
            for place, (player, ahead_on) in enumerate(order, 1)
        ]

    def _ranked(self, level: list[int], tallies: dict[int, _Tally]) -> list[tuple[int, Measure | None]]:
        """The first measure that tells any of them apart splits them. Those still level start again, by themselves."""
        for measure in self.measures:
            scores = {player: _MEASURES[measure](tallies[player], level) for player in level}
            if len(distinct := sorted(set(scores.values()), reverse=True)) > 1:
                ranked: list[tuple[int, Measure | None]] = []
                for score in distinct:
                    if ranked:
                        ranked[-1] = (ranked[-1][0], measure)
                    ranked += self._ranked([player for player in level if scores[player] == score], tallies)
                return ranked
        return [(player, None) for player in level]
