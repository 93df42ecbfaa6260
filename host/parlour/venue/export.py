"""The venue's games, players, plays, fixtures and standings as CSV or JSON, a row at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

from parlour.football.teams import Team
from parlour.protocol.message import Json
from parlour.protocol.venue import GameSummary
from parlour.protocol.views import Score
from parlour.referee.referee import Referee
from parlour.referee.saved import load_match
from parlour.store.errors import GameDamaged
from parlour.store.results import ALL_TIME, Scope
from parlour.venue.competitions import Tournaments
from parlour.venue.records import BOARDS, Records
from parlour.venue.story import play_by_play
from parlour.venue.tournaments import Tournament

_GAMES_AT_ONCE = 100
# A spreadsheet takes a cell that starts with one of these, or their full-width forms, for a formula.
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")

COLUMNS = {
    "games": "game_id played_at game table_id home away home_score away_score winner home_rating_change void struck "
    "doubles home_first home_second away_first away_second",
    "players": "game rank id name rating wins losses ties points_for points_against streak",
    "plays": "game_id number quarter offense situation call guess result yards points headline text x y close "
    "home_score away_score shooter",
    "tournaments": "tournament_id tournament round first second first_score second_score winner game_id "
    "best_of forfeit",
    "standings": "tournament_id tournament place name wins losses games_won games_lost points_for points_against "
    "ahead_on",
}


class Export:
    def __init__(self, referee: Referee, records: Records, tournaments: Tournaments) -> None:
        self._referee, self._records, self._tournaments = referee, records, tournaments

    def rows(self, what: str, scope: Scope = ALL_TIME) -> Iterator[Json]:
        sources: dict[str, Callable[[Scope], Iterator[Json]]] = {
            "games": self._games,
            "players": self._players,
            "plays": self._plays,
            "tournaments": self._fixtures,
            "standings": self._standings,
        }
        return ({column: row[column] for column in COLUMNS[what].split()} for row in sources[what](scope))

    def _finished(self, scope: Scope) -> Iterator[Json]:
        """A few at a time, so that memory stays small."""
        before = None
        while games := self._records.games(_GAMES_AT_ONCE, before, scope=scope):
            yield from ({**game, **_names(game)} for game in games)
            before = games[-1]["game_id"]

    def _games(self, scope: Scope) -> Iterator[Json]:
        for game in self._finished(scope):
            yield game | {
                **_scores(game["score"]),
                **_pairs(game),
                "played_at": datetime.fromtimestamp(game["played_at"], UTC).isoformat(timespec="seconds"),
                "winner": game["winner"] and game[game["winner"]],
                "home_rating_change": game["rating_change"] and game["rating_change"]["home"],
            }

    def _players(self, scope: Scope) -> Iterator[Json]:
        return ({**line, "game": kind} for kind in BOARDS for line in self._records.leaderboard(kind, scope=scope))

    def _plays(self, scope: Scope) -> Iterator[Json]:
        for game in self._finished(scope):
            try:
                match = load_match(self._referee.store, game["game_id"])
            except GameDamaged as damage:
                words = {"game_id": damage.game_id, "result": "damaged", "text": str(damage)}
                yield dict.fromkeys(COLUMNS["plays"].split()) | words
                continue
            for play in play_by_play(match) if match else ():
                offense = game[play["team"]] if play["team"] else None
                shooter = _pair(game, play["team"])[play["shooter"]] if play["team"] and "shooter" in play else None
                names = {"offense": offense, "shooter": shooter}
                yield {**play, **_scores(play["score"]), "game_id": game["game_id"], **names}

    def _competitions(self, scope: Scope) -> Iterator[Tournament]:
        """In a range of dates, those with a game there. Each is given whole."""
        ids = [line["id"] for line in self._tournaments.listed() if scope.competition in (None, line["id"])]
        is_dated = scope._replace(competition=None) != ALL_TIME
        wanted = self._referee.store.results.competitions_in(scope) if is_dated else ids
        return (self._tournaments.get(each) for each in ids if each in wanted)

    def _standings(self, scope: Scope) -> Iterator[Json]:
        for tournament in self._competitions(scope):
            for line in tournament.league.standings if tournament.league else ():
                name = tournament.entrants[line["player"]]["name"]
                yield {**line, "tournament_id": tournament.id, "tournament": tournament.name, "name": name}

    def _fixtures(self, scope: Scope) -> Iterator[Json]:
        for tournament in self._competitions(scope):
            names: dict[int | None, str] = {player: entrant["name"] for player, entrant in tournament.entrants.items()}
            view = tournament.view()
            for stage in (*(view["league"]["rounds"] if view["league"] else ()), *view["rounds"]):
                for fixture in stage["fixtures"]:
                    yield {
                        **fixture,
                        "tournament_id": tournament.id,
                        "tournament": tournament.name,
                        "round": stage["name"],
                        **dict(zip(("first", "second"), map(names.get, fixture["players"]), strict=True)),
                        **dict(zip(("first_score", "second_score"), fixture["score"] or (None, None), strict=True)),
                        "winner": names.get(fixture["winner"]),
                    }


def _names(game: GameSummary) -> dict[str, str]:
    return {side: game["teams"][side.value]["name"] or side.label for side in Team}


def _pair(game: Json, side: Team) -> list[str | None]:
    """A doubles side's two names, in the order in which they shoot."""
    team = game["teams"][side]
    return list(team.get("players") or [team["name"], None]) if "partners" in game else [None, None]


def _pairs(game: Json) -> Json:
    places = ("first", "second")
    names = {f"{side}_{place}": name for side in Team for place, name in zip(places, _pair(game, side), strict=True)}
    return {"doubles": "partners" in game, **names}


def _scores(score: Score) -> dict[str, int]:
    return {"home_score": score["home"], "away_score": score["away"]}


def as_csv(what: str, rows: Iterable[Json]) -> Iterator[str]:
    # Without the byte-order mark, Excel takes the file for the local code page.
    yield "\ufeff" + _csv_line(COLUMNS[what].split())
    for row in rows:
        yield _csv_line(map(_as_text, row.values()))


def as_json(rows: Iterable[Json]) -> Iterator[str]:
    yield "["
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n{json.dumps(row, ensure_ascii=False)}"
    yield "\n]\n"


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # Quoted, a name stays one cell where a spreadsheet splits at semicolons.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return line.getvalue()
