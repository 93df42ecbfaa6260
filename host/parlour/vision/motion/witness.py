"""The second witness: the table before and after. When the track fails, it still shows where the puck rests."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from parlour.vision.calibration import Calibration
from parlour.vision.frames import Frame
from parlour.vision.motion.close_look import place_of
from parlour.vision.motion.reports import Hidden, Shot, ShotDue, Unsure
from parlour.vision.photos import Photo
from parlour.vision.sighting import Piece

# The puck of a spoilt shot is waited for this long: enough for it to stop, and for an arm to be drawn back.
_WAIT_S = 2.5
# A puck that is found again within this distance has not been played.
_SAME_MM = 15
_UNSEEN = "The camera did not see the slide."
_REBUFFED = "The camera saw the blitz puck struck, but not the shot."


@dataclass(frozen=True)
class _Owed:
    """An answer that the players are waiting for."""

    released: float
    reason: str
    until: float


class Witness:
    def __init__(self) -> None:
        self._due: ShotDue | None = None
        self._owed: _Owed | None = None
        self._before: list[Piece] | None = None  # what is accounted for; None until the table has been looked over

    def expect(self, due: ShotDue | None) -> None:
        self._due = due

    def answer(self, unsure: Unsure) -> list[Unsure]:
        """For a shot whose puck was not found. If it was due, the answer waits a little for the puck to show."""
        if not self._due:
            return [unsure]
        self._owed = _Owed(unsure.released, unsure.reason, unsure.decided + _WAIT_S)
        return []

    def note_call(self, released: float, pieces: Sequence[Piece]) -> None:
        """A shot has been answered, and these pieces are accounted for."""
        self._before, self._owed = list(pieces), None
        if self._due and released > self._due.since:
            self._due = None

    def give_up(self, now: float, patient: bool = True) -> list[Unsure]:
        """The answer that is owed, with no proposal, once there is no more time to wait for one."""
        if not (owed := self._owed) or (patient and now < owed.until):
            return []
        self._owed = None
        return [Unsure(owed.released, now, owed.reason)]

    def propose_collision(
        self, struck_at: float, frame: Frame, pieces: Sequence[Piece], calibration: Calibration
    ) -> Unsure:
        """For a blitz that was struck by a puck that was not seen. Where they rest makes no difference to that."""
        unseen, flags = Hidden("run", kind_is_clear=False), frozenset(["collision"])
        blockers = tuple(piece for piece in pieces if piece.kind == "blocker")
        shot = Shot(
            struck_at, frame.time, unseen, unseen, flags, frozenset(), blockers, [], [], 0, frame.image, calibration
        )
        self.note_call(struck_at, pieces)
        return Unsure(struck_at, frame.time, _REBUFFED, shot)

    def testify(
        self,
        now: float,
        pieces: Sequence[Piece],
        put_down: Sequence[Piece],
        image: Callable[[], Photo],
        calibration: Calibration,
        beyond_x: float,
    ) -> list[Unsure]:
        """Given all that now rests on the table: a proposal, if one new puck has come to rest beyond the bridge."""
        before, owed, due = self._before, self._owed, self._due
        self._before = list(pieces)
        if before is None or not (owed or (due and now > due.since)):
            return []
        new = [piece for piece in pieces if piece.kind != "blocker" and not any(_is_same(piece, old) for old in before)]
        pucks = [
            piece for piece in new if piece.kind != "blitz" and (owed or (piece.x > beyond_x and piece not in put_down))
        ]
        if due and len(pucks) > 1:
            pucks = [puck for puck in pucks if puck.kind == due.kind or not puck.kind_is_clear]
        if len(pucks) != 1:
            return []
        blitz = next((piece for piece in new if piece.kind == "blitz" and piece.x < beyond_x), None)
        blockers = tuple(piece for piece in pieces if piece.kind == "blocker")
        fallen = sum(bool(piece.fallen) for piece in blockers) > sum(bool(piece.fallen) for piece in before)
        released = owed.released if owed else max(now - 1, due.since + 1e-3 if due else -math.inf)
        doubt = frozenset(["blocker_down"] * fallen)
        shot = Shot(released, now, pucks[0], blitz, doubt, doubt, blockers, [], [], 0, image(), calibration)
        self.note_call(released, pieces)
        return [Unsure(released, now, owed.reason if owed else _UNSEEN, shot)]


def _is_same(piece: Piece, old: Piece) -> bool:
    return old.kind != "blocker" and abs(place_of(piece) - place_of(old)) < _SAME_MM
