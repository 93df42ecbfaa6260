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
    for game_id, home_1, home_2, away_1, away_2, home_score, away_score, winning_side in results:
        home, home_partner, away, away_partner = records[home_1], records[home_2], records[away_1], records[away_2]
        share = HOME_SHARE[winning_side]
        home_mean, away_mean = (home.rating + home_partner.rating) / 2, (away.rating + away_partner.rating) / 2
        change = changes[game_id] = home_gain(home_mean, away_mean, share)
        home.add(share, change, home_score, away_score)
        home_partner.add(share, change, home_score, away_score)
        away.add(1 - share, -change, away_score, home_score)
        away_partner.add(1 - share, -change, away_score, home_score)
    return Ratings(best_first(records), changes)
