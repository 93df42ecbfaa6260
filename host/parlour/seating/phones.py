"""What each phone may know of a table."""

from typing import cast

from parlour.football.teams import Team
from parlour.protocol.phone import PhoneView
from parlour.protocol.seats import Secrets
from parlour.referee.match import Match
from parlour.seating.calls import SecretCalls
from parlour.seating.cards.view import card_game, seat_view
from parlour.seating.consent import Requests
from parlour.seating.seating import Seating


class PhoneViews:
    def __init__(self, seating: Seating, calls: SecretCalls, requests: Requests) -> None:
        self._seating, self._calls, self._requests = seating, calls, requests

    def view(self, table_id: str, token_hash: str) -> PhoneView:
        seating = self._seating
        # The state comes first: if the game moves on meanwhile, a move made from this view is refused as late.
        state, match = seating.referee.state(table_id), seating.referee.match(table_id)
        with seating.store.snapshot():
            player = seating.players.with_token(token_hash)
            sides = seating.sides_of(table_id, player)
            if match and card_game(match):
                sides = self._dealt_in(table_id, match, sides)
            return {
                "state": state,
                "player": player.view() if player else None,
                "sides": list(sides),
                "seats": seating.seats_view(table_id),
                "secrets": {side: _shown(self._secrets(table_id, match, side), sides) for side in sides if match},
            }

    def _dealt_in(self, table_id: str, match: Match, sides: tuple[Team, ...]) -> tuple[Team, ...]:
        """The phone's sides in this very game, for the seats may already have been swapped for the next."""
        seats, lineup = self._seating.seats.at(table_id), self._seating.store.lineups.of(match.id)
        held = {seats[side].occupant for side in sides}
        return tuple(side for side in Team if lineup.get(side) in held)

    def _secrets(self, table_id: str, match: Match, side: Team) -> Secrets:
        request = self._requests.at(table_id)
        asked = request.view() if request else None
        if card_game(match):
            return seat_view(match, side, asked)
        call = self._calls.of(table_id, side)
        return {"has_called": bool(call), "call": call, "request": asked}


def _shown(secrets: Secrets, sides: tuple[Team, ...]) -> Secrets:
    """A phone with seats on both sides is in the opponent's hands too."""
    return cast(Secrets, {**secrets, "call": None}) if len(sides) > 1 and "has_called" in secrets else secrets
