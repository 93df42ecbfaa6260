"""A game in the words of its players, on the reference table unless another is given."""

import pytest

from parlour.files import load_table
from parlour.games.game import Refused
from parlour.referee.offline import OfflineTable

REFERENCE = load_table()

# Places where a puck is wholly inside a zone. Only the crosshairs' own entries touch a crosshair.
PLACES = {
    "nothing": (1700, 350),
    "short": (1400, 300),
    "turnover": (1530, 205),
    "sack": (1530, 350),
    "middle": (1860, 476),
    "middle crosshair": (1860, 440),
    "short-right": (1690, 242),
    "gold crosshair": (2215, 340),
    "third-down crosshair": (1850, 205),
    "third-down risk": (1850, 160),
    "big-play crosshair": (2070, 480),
    "big-play risk": (2070, 525),
    "kick-30": (2110, 70),
    "kick-40": (2240, 70),
    "kick-50": (2350, 70),
    "pick": (260, 300),
    "hit": (260, 360),
    "miss": (600, 300),
}


def piece(place, **fields):
    if isinstance(place, dict):
        return place
    x, y = PLACES.get(place, place)
    return {"x": x, "y": y, **fields}


class Game:
    def __init__(self, level="high-school", length=None, table=REFERENCE, doubles=False, **house):
        self.table = OfflineTable(table)
        self.send("new_game", level=level, house=house, doubles=doubles, **({"length": length} if length else {}))

    def __getitem__(self, key):
        return self.table.state[key]

    def send(self, type, **fields):
        self.ruling = self.table.play({"type": type, **fields})
        return self.ruling

    def refusal(self, type, **fields):
        before = self.table.state
        with pytest.raises(Refused) as refused:
            self.send(type, **fields)
        assert self.table.state == before
        return str(refused.value)

    def call(self, offense="run", defense="pass"):
        return self.send("calls", offense=offense, defense=defense)

    def slide(self, into, blitz=None, **flags):
        return self.send("shot", puck=into and piece(into), blitz=blitz and piece(blitz), **flags)

    def play(self, into, offense="run", defense="pass", **more):
        self.call(offense, defense)
        return self.slide(into, **more)

    def kick(self, kind, into, **more):
        self.send("kick", kind=kind)
        return self.slide(into, **more)

    def set(self, **situation):
        self.send("correction", **situation)
        return self

    def touchdown(self):
        return self.play("gold crosshair")

    def give_away(self, drives=1):
        for _ in range(drives):
            self.play("turnover", "run", "run")

    @property
    def situation(self):
        return f"{self['possession']} {self['situation']}"

    @property
    def score(self):
        return self["score"]["home"], self["score"]["away"]
