"""The events that the referee deals with itself, whatever the game, and the stamp that any event may carry."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Final

from pydantic import AfterValidator, ConfigDict, Field, StrictInt

from parlour.protocol.message import Json, Message
from parlour.protocol.parlour_football.events import Pieces
from parlour.protocol.solo import SOLO_EVENTS
from parlour.table.model import Color

TABLE_GAME: Final = "parlour-football"

# Control characters, and those that turn the rest of a line around.
_UNPRINTABLE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def tidy_name(name: str) -> str:
    """A name in any script, on one line."""
    kept = (
        character
        for character in " ".join(unicodedata.normalize("NFC", name).split())
        if unicodedata.category(character) not in _UNPRINTABLE_CATEGORIES
        and unicodedata.bidirectional(character) not in _DIRECTION_CONTROLS
    )
    if not (tidy := "".join(kept).strip()):
        raise ValueError("is empty; type a name")
    return tidy


Name = Annotated[str, Field(max_length=40), AfterValidator(tidy_name)]
Milliseconds = Annotated[float, Field(strict=True, ge=0, le=1e12)]
Dial = Annotated[StrictInt, Field(ge=0, le=99)]


class TeamLook(Message):
    name: Name | None = None  # None for a side that nobody has put a name to
    color: Color | None = None
    logo: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,32}$")] | None = None
    partner: Name | None = None  # the side's second player, in doubles


class Teams(Message):
    home: TeamLook = TeamLook()
    away: TeamLook = TeamLook()


class NewGame(Message):
    """Its other keys are the game's own settings."""

    model_config = ConfigDict(extra="allow")
    game: Annotated[str, Field(max_length=60)] = TABLE_GAME
    teams: Teams = Teams()


class Resume(Message):
    game_id: Annotated[StrictInt, Field(ge=1, lt=1 << 62)] | None = None


class Dials(Message):
    home: Dial
    away: Dial


class PiecesAtRest(Message):
    pieces: Pieces


class Stamp(Message):
    """When an event happened, and on which down."""

    play: Annotated[str, Field(max_length=64)] | None = None
    age_ms: Milliseconds | None = None
    duration_ms: Milliseconds = 0  # of a shot, from its release to the camera's decision


REFEREE_EVENTS: dict[str, type[Message]] = {
    "new_game": NewGame,
    "shelve": Message,
    "resume": Resume,
    "undo": Message,
    "redo": Message,
    "teams": Teams,
    "dials": Dials,
    "adopt_dials": Message,
    "count_practice": Message,
    "pieces": PiecesAtRest,
    **SOLO_EVENTS,
}


STAMP_KEYS = frozenset(Stamp.model_fields)


def unstamped(message: Mapping[str, Any]) -> Json:
    """An event as the rules take it: without its id and stamp."""
    return {key: value for key, value in message.items() if key != "id" and key not in STAMP_KEYS}
