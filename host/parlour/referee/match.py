"""One game in progress or finished: its rules, its teams and what has happened in it."""

import itertools
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from parlour.games.game import Game
from parlour.games.timeline import Timeline
from parlour.protocol.events import Teams
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.states import View
from parlour.store.events import Move
from parlour.table.model import Table


@dataclass(frozen=True)
class Entry:
    state: Any
    ruling: PublishedRuling
    opens: bool
    at: float  # seconds since the epoch


def moved(timeline: Timeline[Entry], move: Move, entry: Entry | None) -> Timeline[Entry]:
    if move in ("undo", "redo"):
        return timeline.undo() if move == "undo" else timeline.redo()
    assert entry
    return timeline.then(replace(entry, ruling=without_paths(entry.ruling)))


def without_paths(ruling: PublishedRuling) -> PublishedRuling:
    """The journal has them. A hall's paths would fill the memory for nothing."""
    if not (shot := ruling.get("shot")):
        return ruling
    return {**ruling, "shot": {key: value for key, value in shot.items() if key not in ("path", "blitz_path")}}


def name_of_play(entries: tuple[Entry, ...]) -> str | None:
    """Such as "Gain of 8 on 1st & 10 at own 35"."""
    if not entries:
        return None
    ruling = next((entry for entry in reversed(entries) if entry.ruling["result"]), entries[0]).ruling
    return f"{ruling['headline']} on {ruling['situation']}" if ruling["situation"] else ruling["headline"]


@dataclass(frozen=True)
class Match:
    id: int
    kind: str
    game: Game[Any]
    table: Table
    teams: Teams
    timeline: Timeline[Entry]

    @property
    def state(self) -> Any:
        return self.timeline.present.state

    @cached_property
    def view(self) -> View:
        return self.game.view(self.state)

    @property
    def is_over(self) -> bool:
        return self.view["phase"] == "over"

    @property
    def is_doubles(self) -> bool:
        return "doubles" in self.game.settings

    @property
    def was_ended_by_correction(self) -> bool:
        """Not so for a finished game whose score has been corrected since."""
        steps = self.timeline.steps
        is_corrected = self.is_over and steps[-1].ruling["rule"] == "correction"
        return is_corrected and self.game.view(steps[-2].state)["phase"] != "over"

    @property
    def proposal(self) -> PublishedRuling | None:
        """The ruling that shows a proposal, for as long as the players have yet to answer it."""
        ruling = self.timeline.present.ruling
        return ruling if ruling.get("proposed") else None

    @property
    def plays(self) -> list[tuple[Entry, Entry]]:
        """The plays and corrections that stand, in order, each after the entry that it started from."""
        plays: list[tuple[Entry, Entry]] = []
        for before, entry in itertools.pairwise(self.timeline.steps):
            start = plays.pop()[0] if entry.ruling["overturns"] else before
            if entry.ruling["result"] or entry.ruling["rule"] == "correction":
                plays.append((start, entry))
        return plays
