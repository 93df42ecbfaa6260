"""Records and Elo ratings. Nothing of them is stored, so an undo or a correction repairs them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from parlour.store.results import Result

FIRST_RATING = 1500.0
_MOST_AT_STAKE = 32
_TEN_TO_ONE = 400  # a lead in rating that makes a win ten times as likely as a loss
HOME_SHARE = {"home": 1.0, None: 0.5, "away": 0.0}


@dataclass(slots=True)
class Record:
    rating: float = FIRST_RATING
    wins: int = 0
    losses: int = 0
    ties: int = 0
    points_for: int = 0
    points_against: int = 0
    streak: int = 0  # wins in a row, or below zero, losses
    arrival: int = field(default=0, compare=False)  # of equal ratings, the one who played first goes first

    def add(self, share: float, change: float, scored: int, conceded: int) -> None:
        self.rating += change
        self.points_for += scored
        self.points_against += conceded
        if share == 1:
            self.wins, self.streak = self.wins + 1, self.streak + 1 if self.streak > 0 else 1
        elif share == 0:
            self.losses, self.streak = self.losses + 1, self.streak - 1 if self.streak < 0 else -1
        else:
            self.ties, self.streak = self.ties + 1, 0


@dataclass(frozen=True)
class Ratings:
    records: dict[int, Record]  # by player, the best first
    changes: dict[int, float]  # by game: what Home gained, and Away lost


def rate(results: Iterable[Result], earlier: Ratings | None = None) -> Ratings:
    """It carries on from `earlier`, which it leaves as it is."""
    earlier = earlier or Ratings({}, {})
    records: defaultdict[int, Record] = defaultdict(lambda: Record(arrival=len(records)))
    for player, record in sorted(earlier.records.items(), key=lambda item: item[1].arrival):
        records[player] = replace(record)
    changes = dict(earlier.changes)
    for game_id, home_player, away_player, home_score, away_score, winning_side in results:
        home, away, share = records[home_player], records[away_player], HOME_SHARE[winning_side]
        change = changes[game_id] = home_gain(home.rating, away.rating, share)
        home.add(share, change, home_score, away_score)
        away.add(1 - share, -change, away_score, home_score)
    return Ratings(best_first(records), changes)


def home_gain(home_rating: float, away_rating: float, home_share: float) -> float:
    expected = 1 / (1 + 10 ** ((away_rating - home_rating) / _TEN_TO_ONE))
    return _MOST_AT_STAKE * (home_share - expected)


def best_first(records: dict[int, Record]) -> dict[int, Record]:
    return dict(sorted(records.items(), key=lambda item: -item[1].rating))
