"""What the switches and buttons mean."""

from inputs import CENTRE, HOLD_MS, PASS, RUN, Button
from panel import Panel
from referee import Referee
from signals import Buzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from link import Message

CALLS = {RUN: "run", PASS: "pass"}
ANSWERS = {RUN: 0, PASS: 1}
ACCEPT = 0
# A press so soon after a proposal appears was made without reading it.
READING_MS = 500
# These act as the button comes up, so that one that sticks or chatters is never a play.
TAPS = {
    "punt": {"type": "kick", "kind": "punt"},
    "field_goal": {"type": "kick", "kind": "field_goal"},
    "undo": {"type": "undo"},
    "challenge_offense": {"type": "challenge", "end": "offense"},
    "challenge_defense": {"type": "challenge", "end": "defense"},
}


class Controls:
    def __init__(self, panel: Panel, referee: Referee, buzzer: Buzzer) -> None:
        self._panel, self._referee, self._buzzer = panel, referee, buzzer
        self._taps = [(panel.buttons[name], event) for name, event in TAPS.items()]
        self._ask = 0
        self._unread_ms = 0
        self._was_calling = False
        self._adopting = False
        self._doubles = False  # HIKE was pressed during this hold of NEW GAME
        self._accepting = 0  # the question that this press of HIKE accepts, if it ends as a tap

    def spend_switches(self) -> None:
        for switch in self._panel.switches:
            switch.spend()

    def step(self, elapsed_ms: int) -> None:
        if self._unread_ms:
            self._unread_ms = max(self._unread_ms - elapsed_ms, 0)
        # A call is never taken for an answer, nor an answer for a call.
        if self._referee.ask != self._ask:
            self._take_question()
        if not self._panel.is_awake:
            return
        for button, event in self._taps:
            if button.released:
                self._tell(dict(event), button)
        self._watch_new_game(self._panel.buttons["new_game"])
        self._watch_hike(self._panel.buttons["hike"])

    def _take_question(self) -> None:
        self._ask, self._unread_ms, self._was_calling = self._referee.ask, READING_MS, self._is_any_switch_set()
        self.spend_switches()
        if self._referee.proposal:
            self._buzzer.sound("chirp")

    def _is_any_switch_set(self) -> bool:
        return any(switch.choice() for switch in self._panel.switches)

    def _watch_new_game(self, button: Button) -> None:
        if button.pressed:
            self._doubles = False
        if self._let_go_after_hold(button):
            self._tell({"type": "new_game", "doubles": True} if self._doubles else {"type": "new_game"}, button)

    def _is_new_game_held(self) -> bool:
        """One that is stuck must not take HIKE with it."""
        button = self._panel.buttons["new_game"]
        return bool(button.value) and not button.fault()

    def _watch_hike(self, button: Button) -> None:
        if button.pressed and self._is_new_game_held():
            self._doubles, self._adopting, self._accepting = True, False, 0
        elif button.pressed:
            offense, defense = self._panel.switches
            self._adopting = offense.value == defense.value == CENTRE
            self._accepting = self._ask if self._may_accept() else 0
            self._was_calling = False
            if not (self._adopting or self._accepting):
                self._hike(offense.choice(), defense.choice(), button)
        elif self._accepting and button.released and button.held_ms < HOLD_MS:
            self._tell({"type": "answer", "question": self._accepting, "choice": ACCEPT}, button)
        elif self._adopting or self._accepting:
            if self._adopting and self._let_go_after_hold(button) and self._panel.dials():
                self._tell({"type": "adopt_dials"}, button)
            elif button.released:
                self._buzzer.sound("refusal")

    def _may_accept(self) -> bool:
        """Whether HIKE alone means yes. If a call was set as the proposal came, the first press was meant for that."""
        return self._referee.proposal and not (self._unread_ms or self._was_calling or self._is_any_switch_set())

    def _hike(self, offense: int, defense: int, button: Button) -> None:
        """What is refused here never leaves the board, so the calls stay secret and stay set."""
        if self._ask and bool(offense) != bool(defense):
            # With both set it is refused even if they agree, or the buzzer would say whether they do.
            self._tell({"type": "answer", "question": self._ask, "choice": ANSWERS[offense or defense]}, button)
        elif not self._ask and offense and defense and self._referee.phase == "calls":
            self._tell({"type": "calls", "offense": CALLS[offense], "defense": CALLS[defense]}, button)
        else:
            self._buzzer.sound("refusal")
            return
        self.spend_switches()

    def _let_go_after_hold(self, button: Button) -> bool:
        """A chirp says when the hold is long enough."""
        if button.now_long:
            self._buzzer.sound("chirp")
        return button.released and button.held_ms >= HOLD_MS

    def _tell(self, event: Message, button: Button) -> None:
        # With no token for the down, an event could land on any.
        if self._referee.play is None:
            self._buzzer.sound("refusal")
        else:
            self._referee.tell(event, button.still_ms)
