import itertools

import pytest

from parlour.protocol.competitions import Format
from parlour.store.results import Result
from parlour.venue.league import League, round_robin
from parlour.venue.series import settle


def table(*games, players=4, best_of=1):
    """Each game is a winner, a loser and their points. Returns each player, with what puts them above the next."""
    results = [Result(number, *game, "home") for number, game in enumerate(games, 1)]
    seeded = range(1, players + 1)
    rounds = [
        [settle(pair, [each for each in results if set(each[1:3]) == set(pair)], best_of=best_of) for pair in pairs]
        for pairs in round_robin(seeded)
    ]
    standings = League(seeded, Format(kind="league", best_of=best_of), rounds).standings
    return [(line["player"], line["ahead_on"]) for line in standings]


@pytest.mark.parametrize("players", range(2, 25))
def test_everyone_meets_once_nobody_twice_in_a_round_and_the_best_two_last(players):
    rounds = round_robin(seeded := range(1, players + 1))
    assert sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs) == list(itertools.combinations(seeded, 2))
    assert {len(set(itertools.chain(*pairs))) for pairs in rounds} == {players // 2 * 2}
    assert (1, 2) in rounds[-1]


def test_before_any_game_the_order_is_the_seeding():
    assert table(players=3) == [(1, "seed"), (2, "seed"), (3, None)]


def test_a_fixture_in_hand_goes_above_a_loss():
    assert table((1, 2, 21, 0), (3, 1, 21, 20)) == [(3, "losses"), (1, "wins"), (4, "losses"), (2, None)]


def test_head_to_head_comes_before_points():
    games = [(2, 1, 21, 20), (1, 3, 21, 0), (1, 4, 21, 0), (2, 3, 21, 20), (4, 2, 21, 0), (3, 4, 21, 20)]
    assert table(*games) == [(2, "head_to_head"), (1, "wins"), (3, "head_to_head"), (4, None)]


def test_two_who_are_still_level_once_a_third_is_split_off_go_back_to_head_to_head():
    # 1 has the worst difference. 2 and 3 have the same, and 3 has scored more, but 2 won their game.
    games = [(1, 2, 7, 0), (2, 3, 21, 7), (3, 1, 21, 0)]
    assert table(*games, players=3) == [(2, "head_to_head"), (3, "difference"), (1, None)]


def test_points_scored_part_those_with_the_same_difference():
    assert table((1, 3, 21, 14), (2, 4, 28, 21)) == [(2, "points"), (1, "wins"), (4, "points"), (3, None)]


def test_in_a_best_of_three_games_come_before_points_and_half_a_fixture_counts_for_nothing():
    games = [(1, 3, 21, 0), (3, 1, 21, 20), (1, 3, 21, 0), (2, 4, 21, 20), (2, 4, 21, 20), (1, 2, 21, 0)]
    assert table(*games, best_of=3) == [(2, "games"), (1, "wins"), (3, "games"), (4, None)]
