"""Where one player's shots land against each target, and how that has changed."""

import functools
import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import shapely

from parlour.games.parlour_football.doubles import shooter
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.tables import is_real
from parlour.protocol.venue import OutingLine, ShootingView, TargetLine
from parlour.referee.saved import load_match
from parlour.store.errors import GameDamaged
from parlour.store.lineups import Occupant
from parlour.store.store import Store
from parlour.table.file import parse_table
from parlour.table.model import Table, Zone

OUTINGS = 30
_SUMMARIES_READ = 200
_GAMES_CACHED = 256
# Nobody says what they aim at, so a shot is put down to the nearest target. One that is further off is put to none.
_NEAR_MM = 150
_TARGETS = ("yardage", "third_down", "big_play")

_parse_table = functools.lru_cache(maxsize=8)(parse_table)


class _Landing(NamedTuple):
    place: tuple[float, float] | None  # None for a puck that was hidden or left the table
    target: Zone | None
    is_hit: bool  # it touches that target's printed shape, whatever the level asks


@dataclass(frozen=True)
class _Outing:
    """A game or a drill."""

    kind: str
    played_at: float
    table: Table
    landings: list[_Landing]
    score: int | None = None  # of a finished drill


class Shooting:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._game = functools.lru_cache(_GAMES_CACHED)(self._read_game)

    def of_player(self, player: int, on_real: bool) -> tuple[ShootingView, Table | None]:
        """Over their latest outings. The shots are those made on the table that they last played on, which is given."""
        outings = [outing for outing in self._outings(player, on_real) if outing.landings]
        outings = sorted(outings, key=lambda outing: outing.played_at)[-OUTINGS:]
        table = outings[-1].table if outings else None
        landings = [
            each for outing in outings if table and outing.table.zones == table.zones for each in outing.landings
        ]
        view: ShootingView = {
            "shots": [{"x": each.place[0], "y": each.place[1], "hit": each.is_hit} for each in landings if each.place],
            "targets": [line for zone in (table.zones if table else ()) if (line := _target_line(zone, landings))],
            "outings": list(map(_outing_line, outings)),
        }
        return view, table

    def _outings(self, player: int, on_real: bool) -> Iterator[_Outing]:
        for drill in self._store.drills.of_player(player, on_real, OUTINGS):
            table = _parse_table(drill.table_file)
            landings = [_landing(table, slide["call"] == "kick", slide["puck"]) for slide in drill.slides]
            score = drill.score if drill.ending == "finished" else None
            yield _Outing(drill.kind, drill.played_at, table, landings, score)
        summaries = self._store.results.summaries(_SUMMARIES_READ, player=player)
        games = [game for game in summaries if game["game"] == TABLE_GAME and is_real(game["table_id"]) == on_real]
        for game in games[:OUTINGS]:
            if outing := self._game(game["game_id"], player, game["played_at"]):
                yield outing

    def _read_game(self, game_id: int, player: int, played_at: float) -> _Outing | None:
        """`played_at` changes with anything that could change its shots."""
        try:
            match = load_match(self._store, game_id)
        except GameDamaged:
            return None
        if not match:
            return None
        roster, occupant = self._store.lineups.roster(game_id), Occupant(player, None)
        side = next(side for side in roster if occupant in roster[side])
        landings = [
            _landing(match.table, "kind" in (entry.ruling.get("called") or {}), shot.get("puck"))
            for start, entry in match.plays
            if entry.ruling["team"] == side and (shot := entry.ruling.get("shot"))
            if not match.is_doubles or shooter(start.state.situation) == roster[side].index(occupant)
        ]
        return _Outing("game", played_at, match.table, landings)


def _landing(table: Table, is_kick: bool, puck: Mapping[str, Any] | None) -> _Landing:
    if not puck or puck.get("hidden") or "x" not in puck:
        return _Landing(None, None, False)
    place = shapely.Point(puck["x"], puck["y"])
    zones = [zone for zone in table.zones if (zone.kind == "kick" if is_kick else zone.kind in _TARGETS)]
    nearest = min(zones, key=lambda zone: _prize(zone).distance(place), default=None)
    gap_mm = _prize(nearest).distance(place) - table.pieces["run"].width / 2 if nearest else _NEAR_MM
    target = nearest if gap_mm < _NEAR_MM else None
    return _Landing((round(place.x, 1), round(place.y, 1)), target, gap_mm <= 0)


def _prize(zone: Zone) -> shapely.Polygon:
    """Around the crosshair of the Big Play and of third down, the zone is a hazard."""
    return (zone.crosshair_disc if zone.kind in ("third_down", "big_play") else None) or zone.shape.geometry


def _target_line(zone: Zone, landings: list[_Landing]) -> TargetLine | None:
    theirs = [
        (each.place, each.is_hit) for each in landings if each.place and each.target and each.target.id == zone.id
    ]
    if not theirs:
        return None
    x, y = (zone.crosshair or zone.shape.geometry.centroid.coords[0])[:2]
    return {
        "zone": zone.id,
        "shots": len(theirs),
        "hits": sum(is_hit for _, is_hit in theirs),
        "long_mm": round(statistics.fmean(place[0] - x for place, _ in theirs)),
        "left_mm": round(statistics.fmean(place[1] - y for place, _ in theirs)),
    }


def _outing_line(outing: _Outing) -> OutingLine:
    hits, shots = sum(each.is_hit for each in outing.landings), len(outing.landings)
    return {"kind": outing.kind, "played_at": outing.played_at, "shots": shots, "hits": hits, "score": outing.score}
