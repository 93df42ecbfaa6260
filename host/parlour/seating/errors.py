"""Why a person may not do something, apart from the rules of the game. Each message is in words for that person."""

import math
from typing import Literal

from parlour.games.game import Refused


class NotAllowed(Exception):
    """It is not theirs to do."""


class NotFound(Exception):
    """What they named does not exist."""


class Ambiguous(Exception):
    """They have to say more."""


class Needs(Refused):
    """It can be done, if they ask again with something more."""

    def __init__(self, what: Literal["pin", "confirmation"], words: str) -> None:
        super().__init__(words)
        self.what = what


class TooOften(Exception):
    """They have to wait."""

    def __init__(self, what: str, wait_s: int) -> None:
        super().__init__(f"Too many {what}. Try again in {_in_words(wait_s)}.")
        self.wait_s = wait_s


def _in_words(seconds: int) -> str:
    if seconds <= 120:
        return f"{seconds} s"
    return f"{math.ceil(seconds / 60)} minutes" if seconds <= 7200 else f"{math.ceil(seconds / 3600)} hours"
