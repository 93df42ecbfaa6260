import random

import pytest

from parlour._released.venue import draw
from parlour.store.results import Result
from parlour.venue.bracket import round_name


def won(game_id, winner, loser):
    return Result(game_id, winner, loser, 21, 7, "home")


def due(bracket):
    return [fixture.players for fixtures in bracket for fixture in fixtures if fixture.is_ready]


def test_the_best_seeds_have_the_byes_and_meet_last():
    bracket = draw([1, 2, 3, 4, 5], [])
    assert [fixture.players for fixture in bracket[0]] == [(1, None), (4, 5), (2, None), (3, None)]
    assert due(bracket) == [(4, 5), (2, 3)]
    assert [round_name(bracket, index) for index in range(3)] == ["Quarter-final", "Semi-final", "Final"]


@pytest.mark.parametrize("entrants", [*range(2, 20), 64, 65])
def test_everyone_but_the_champion_loses_once(entrants):
    chance, players, results = random.Random(entrants), range(1, entrants + 1), []
    while pairs := due(bracket := draw(players, results)):
        results.append(won(len(results) + 1, *chance.sample(chance.choice(pairs), 2)))
    assert sorted([bracket[-1][0].winner, *(result.away_player for result in results)]) == list(players)


def test_a_changed_result_voids_what_followed_from_it():
    later = [won(2, 2, 3), won(3, 1, 2)]
    assert draw([1, 2, 3, 4], [won(1, 1, 4), *later])[-1][0].winner == 1
    assert due(draw([1, 2, 3, 4], [won(1, 4, 1), *later])) == [(4, 2)]


def test_a_friendly_before_both_came_through_does_not_count():
    assert due(draw([1, 2, 3], [won(1, 1, 2), won(2, 2, 3)])) == [(1, 2)]


def test_a_rematch_does_not_change_a_fixture():
    assert draw([1, 2], [won(1, 2, 1), won(2, 1, 2)])[0][0].winner == 2


def test_withdrawing_gives_up_only_the_next_fixture():
    # 4 leaves, so 1 goes through, beats 2 in the final, and only then leaves too.
    bracket = draw([1, 2, 3, 4], [won(1, 2, 3), won(2, 1, 2)], withdrawn=[4, 1])
    assert [fixture.winner for fixtures in bracket for fixture in fixtures] == [1, 2, 1]
    assert draw([1, 2, 3], [won(1, 2, 3)], withdrawn=[1])[-1][0].winner == 2
