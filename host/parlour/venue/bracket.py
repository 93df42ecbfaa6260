"""A single-elimination bracket, worked out from the seeding and the results, so that it needs no advancing."""

from collections.abc import Callable, Sequence

from parlour.venue.series import Fixture, Players

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")

Bracket = list[list[Fixture]]


def bracket_of(seeded: Sequence[int], settle: Callable[[int, Players, int], Fixture]) -> Bracket:
    """`seeded` has the best first, and they get the byes.

    `settle` is given a round's index, two players, and the latest game that either came through.
    """
    places = [seeded[seed] if seed < len(seeded) else None for seed in _seed_order(len(seeded))]
    rounds = [
        [
            settle(0, (first, second), 0) if second else Fixture((first, None), first, is_bye=True)
            for first, second in zip(places[::2], places[1::2], strict=True)
        ]
    ]
    while len(feeders := rounds[-1]) > 1:
        rounds.append(
            [
                settle(len(rounds), (upper.winner, lower.winner), max(upper.last_game, lower.last_game))
                for upper, lower in zip(feeders[::2], feeders[1::2], strict=True)
            ]
        )
    return rounds


def round_name(bracket: Bracket, index: int) -> str:
    from_the_end = len(bracket) - 1 - index
    return _LAST_ROUNDS[from_the_end] if from_the_end < len(_LAST_ROUNDS) else f"Round {index + 1}"


def _seed_order(entrants: int) -> list[int]:
    """From the top of the bracket down, such that the best two can only meet in the final."""
    order = [0, 1]
    while len(order) < entrants:
        order = [seed for kept in order for seed in (kept, 2 * len(order) - 1 - kept)]
    return order
