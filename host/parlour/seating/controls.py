"""Which seat may make which move in the table game, and which moves the other seat must agree to."""

from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.games.parlour_football.proposals import SHOOT_AGAIN
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.message import Json
from parlour.protocol.states import State
from parlour.protocol.tables import is_real
from parlour.seating.calls import SecretCalls
from parlour.seating.consent import Requests
from parlour.seating.errors import NotAllowed
from parlour.seating.lineups import all_of, roster_of, sit_as_in
from parlour.seating.moves import Heading, read_move
from parlour.seating.outcomes import outcome_of
from parlour.seating.seating import PHONE, Seating
from parlour.seating.sitting import Sitting, sitting_of
from parlour.store.lineups import Roster
from parlour.store.players import Player
from parlour.store.seats import SeatMap
from parlour.store.writer import writes

# One side could cheat with any of these.
_BY_AGREEMENT = ("shot", "undo", "redo", "correction", "count_practice", "adopt_dials")
# These put away a game in play.
_LEAVING = ("new_game", "resume", "shelve")


def _discards_proposal(state: State, event: Json) -> bool:
    question = state["question"]
    is_open = question and question["kind"] == "proposal" and event.get("question") == question["number"]
    return bool(is_open and event["choice"] == SHOOT_AGAIN)


class Controls:
    """A move is checked and made in one unit of work, so no coin flip can swap the seats in between."""

    def __init__(self, seating: Seating, calls: SecretCalls, requests: Requests) -> None:
        self.calls, self.requests = calls, requests
        self._seating, self._referee, self._store = seating, seating.referee, seating.store

    @writes
    def move(self, table_id: str, player: Player, message: Json) -> bool:
        """Whether it was made. If not, it waits for the other seat."""
        sitting, state, heading, event = self._read(table_id, player, message)
        self._seating.renew(table_id, player)
        if event["type"] == "call":
            self.calls.place(table_id, sitting.side(heading.side), event["call"], holder=player.id)
            return True
        side = self._side_for(sitting, state, heading, event)
        is_agreed = self.requests.has_asked(table_id, side.other, event)
        if not is_agreed and self._needs_consent(sitting, state, event):
            self.requests.ask(table_id, side, event, outcome_of(self._referee, table_id, event))
            return False
        self._make(table_id, event)
        return True

    def preview(self, table_id: str, player: Player, message: Json) -> str:
        """What a move would do."""
        sitting, state, heading, event = self._read(table_id, player, message)
        self._side_for(sitting, state, heading, event)
        return outcome_of(self._referee, table_id, event)

    @writes
    def answer_request(self, table_id: str, player: Player, request_id: str, agree: bool) -> None:
        sides = sitting_of(self._seating, table_id, player).sides
        self._seating.renew(table_id, player)
        if event := self.requests.answer(table_id, request_id, sides, agree):
            self._make(table_id, event)

    def _read(self, table_id: str, player: Player, message: Json) -> tuple[Sitting, State, Heading, Json]:
        sitting, state = sitting_of(self._seating, table_id, player), self._referee.state(table_id)
        if not state or state["game"] not in (None, TABLE_GAME):
            raise Refused("This table is not playing Parlour Football.")
        heading, event = read_move(message)
        if heading.play != state["play"]:
            raise Refused("The game has moved on since you pressed that.")
        if state["phase"] == "over" and not self._may_touch_finished(state, event["type"]):
            raise NotAllowed("The game is over, so only the owner can correct it.")
        if event["type"] == "resume":
            event["game_id"] = self._own_shelved_game(state, event.get("game_id"))
        return sitting, state, heading, event

    def _may_touch_finished(self, state: State, kind: str) -> bool:
        """What ended it can still be disputed, for as long as nobody else has sat down."""
        match = self._referee.match(state["table_id"])
        disputes = kind in ("challenge", "answer") or (kind == "undo" and match and match.was_ended_by_correction)
        return kind in _LEAVING or bool(disputes and self._is_theirs(state))

    def _is_theirs(self, state: State) -> bool:
        return sit_as_in(self._seats(state), self._roster(state["game_id"]))

    def _seats(self, state: State) -> SeatMap:
        return self._seating.seats.at(state["table_id"])

    def _roster(self, game_id: int | None) -> Roster:
        return self._store.lineups.roster(game_id) if game_id else roster_of({})

    def _side_for(self, sitting: Sitting, state: State, heading: Heading, event: Json) -> Team:
        """Checks that the move is this phone's to make."""
        if heading.side:
            sitting.side(heading.side)
        if event["type"] == "challenge":
            event["team"] = side = sitting.side(heading.side)
            return side
        if event["type"] == "kick" and state["possession"]:
            return sitting.side(state["possession"])
        if event["type"] == "answer" and (question := state["question"]) and question["team"]:
            return sitting.side(question["team"])
        return sitting.sides[0]

    def _needs_consent(self, sitting: Sitting, state: State, event: Json) -> bool:
        if len(sitting.sides) > 1:
            return False
        other_side = sitting.sides[0].other
        opponent = self._seating.seats.at(sitting.table_id).get(other_side)
        if _discards_proposal(state, event):
            # Whoever dislikes a ruling could wipe it out. An accepted one can still be challenged, so one tap will do.
            return bool(opponent and not opponent.computer)
        if event["type"] in _LEAVING:
            # A game whose last shot is under challenge is not settled, unless others have since sat down.
            is_challenged = state["question"] and self._is_theirs(state)
            if (state["phase"] in ("idle", "over") and not is_challenged) or (opponent and opponent.computer):
                return False
            # An empty seat whose side has a player is a walk-out. Otherwise someone may be at the board.
            if not opponent and self._roster(state["game_id"])[other_side]:
                return False
        elif event["type"] not in _BY_AGREEMENT and not event.get("shot"):
            return False
        if not opponent:
            raise Refused("The other player has to agree to that. Have them take the other seat, or share this phone.")
        # At a real table the camera can miss, and nothing is at stake, so the computer takes a person's word.
        if opponent.computer and not is_real(sitting.table_id):
            raise Refused("The computer does not agree to that.")
        return not opponent.computer

    def _own_shelved_game(self, state: State, game_id: int | None) -> int | None:
        game_id = game_id or next((game["game_id"] for game in state["shelved"]), None)
        if not all_of(self._roster(game_id)) <= all_of(roster_of(self._seats(state))):
            raise Refused("Only the players of that game can resume it, once they are all seated.")
        return game_id

    def _make(self, table_id: str, event: Json) -> None:
        if event["type"] == "new_game":
            self._seating.start_game(table_id, event)
        else:
            self._referee.act(table_id, PHONE, event)
        if event["type"] == "resume":
            self._seating.add_to_lineup(table_id)
        elif event["type"] == "shelve":
            self._seating.seats.touch(table_id)
        self.calls.light_up(table_id)
