"""Each player's doubles rating, which follows them from one partner to the next and never touches singles."""

from collections import defaultdict
from collections.abc import Iterable

from parlour.store.results import DoublesResult
from parlour.venue.ratings import HOME_SHARE, Ratings, Record, best_first, home_gain

# Its leaderboard's name, beside those of the games.
DOUBLES = "doubles"


def rate_doubles(results: Iterable[DoublesResult]) -> Ratings:
    """A pair is as strong as the mean of its two, and each of them gains or loses the whole change."""
    records: defaultdict[int, Record] = defaultdict(Record)
    changes = {}
    for game_id, home_pair, away_pair, home_score, away_score, winning_side in results:
        home, away = [records[each] for each in home_pair], [records[each] for each in away_pair]
        share = HOME_SHARE[winning_side]
        change = changes[game_id] = home_gain(_strength(*home), _strength(*away), share)
        for record in home:
            record.add(share, change, home_score, away_score)
        for record in away:
            record.add(1 - share, -change, away_score, home_score)
    return Ratings(best_first(records), changes)


def _strength(first: Record, second: Record) -> float:
    return (first.rating + second.rating) / 2
