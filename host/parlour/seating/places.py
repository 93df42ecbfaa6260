"""Which side a newcomer goes to, and who gives way to them."""

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.referee.match import Match
from parlour.seating.lineups import all_of, places_in, roster_of
from parlour.seating.seats import (
    is_guest,
    is_set_for_doubles,
    members,
    only,
    people_only,
    players_in,
    seated_as,
    without,
)
from parlour.store.lineups import Roster
from parlour.store.seats import Seat, SeatMap


def has_left(roster: Roster, seats: SeatMap) -> bool:
    """Whether a game has people in it, and none of them is in these seats."""
    people = {occupant.player for occupant in all_of(roster) if occupant.player}
    return bool(people) and people.isdisjoint(players_in(seats))


def emptiest_side(choices: list[Team], seats: SeatMap, staying: SeatMap) -> Team:
    return min(choices, key=lambda side: (len(members(staying, side)), len(members(seats, side))))


def side_in_game(seat: Seat, choices: list[Team], seats: SeatMap, match: Match, roster: Roster) -> Team:
    """A place in a game in play is kept for its player, for as long as any of its players is still seated."""
    if own := next((side for side in Team if seat.occupant in roster[side]), None):
        if own not in choices:
            raise Refused(f"{seat.name} is already playing the other side of this game.")
        return own
    seated = roster_of(seats)
    taken = {side: len({*roster[side], *seated[side]}) for side in choices}
    chosen = min(choices, key=taken.__getitem__)
    if taken[chosen] == places_in(match) and not has_left(roster, seats):
        team = getattr(match.teams, chosen)
        name = team.partner if roster[chosen][0] in seated[chosen] else team.name
        raise Refused(f"That seat is kept for {name} until this game ends or is stopped.")
    return chosen


def with_newcomer(seat: Seat, side: Team, seats: SeatMap, staying: SeatMap, places: int) -> dict[Team, Seat]:
    """`places` is how many a side has. Someone who is not staying gives way only if there is no other room."""
    if places == 1 and is_set_for_doubles(seats):
        seats = staying
    kept = only(seats, lambda other: other.player != seat.player)
    idle = [other for other in members(kept, side) if other not in members(staying, side)]
    # A guest would be put on the phone of a partner who may have gone home.
    for other in idle if is_guest(seat) else idle[: len(members(kept, side)) + 1 - places]:
        kept = without(kept, other.player.id) if other.player else people_only(kept)
    return kept | seated_as({side: [*members(kept, side), seat]})
