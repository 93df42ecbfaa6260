"""One game told play by play, and its box score."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from parlour.football.drives import Result
from parlour.football.teams import Team
from parlour.protocol.states import is_table_view
from parlour.protocol.venue import PlayLine
from parlour.referee.match import Entry, Match

_FROM_SCRIMMAGE = (Result.GAIN, Result.NO_GAIN, Result.LOSS, Result.TOUCHDOWN, Result.DOWNS, Result.SAFETY)
_COUNTED_AS: dict[str, tuple[str, ...]] = {
    Result.FIELD_GOAL: ("field_goals", "field_goal_tries"),
    Result.MISSED_FIELD_GOAL: ("field_goal_tries",),
    Result.BLOCKED_FIELD_GOAL: ("field_goal_tries",),
    Result.PUNT: ("punts",),
    Result.BLOCKED_PUNT: ("punts",),
    Result.TURNOVER: ("turnovers",),
}
_BY_THE_OFFENSE, _BY_THE_DEFENSE = "blocker_down", "collision"
# Card Bowl has no calls, but the way in which a down ended says what was tried.
_CALL_BY_RULE = {"run": "run"} | dict.fromkeys(
    ("catch", "sack", "overthrown", "broken_up", "dropped", "interception"), "pass"
)
_LINES = (
    *("plays", "first_downs", "yards", "longest", "runs", "run_yards", "passes", "pass_yards"),
    *("third_downs", "third_downs_made", "touchdowns", "field_goals", "field_goal_tries", "punts", "turnovers"),
    *("fouls", "foul_yards"),
)


def play_by_play(match: Match) -> list[PlayLine]:
    """Only what stands: nothing that was undone or overturned."""
    return [_play(match, number, before, entry) for number, (before, entry) in enumerate(match.plays, 1)]


def _play(match: Match, number: int, start: Entry, entry: Entry) -> PlayLine:
    before, ruling = match.game.view(start.state), entry.ruling
    called: Mapping[str, Any] = ruling.get("called") or {}
    puck = (ruling.get("shot") or {}).get("puck") or {}
    play: PlayLine = {
        "number": number,
        "quarter": before["quarter"],
        "down": before["down"],
        "call": called.get("offense") or called.get("kind") or _CALL_BY_RULE.get(ruling["rule"]),
        "guess": called.get("defense"),
        "team": ruling["team"],
        "situation": ruling["situation"],
        "headline": ruling["headline"],
        "text": ruling["text"],
        "rule": ruling["rule"],
        "result": ruling["result"],
        "yards": ruling["yards"],
        "first_down": ruling["first_down"],
        "scorer": ruling["scorer"],
        "points": ruling["points"],
        "close": ruling.get("close", False),
        "x": puck.get("x"),
        "y": puck.get("y"),
        "score": match.game.view(entry.state)["score"],
    }
    if ruling.get("shot") and is_table_view(before) and "shooter" in before:
        play["shooter"] = before["shooter"]
    return play


def box_score(plays: list[PlayLine]) -> dict[str, dict[str, int]]:
    box: dict[str, Counter[str]] = {team: Counter() for team in Team}
    for play in plays:
        if not (play["result"] and (team := play["team"])):
            continue
        offense, defense = box[team], box[Team(team).other]
        offense["first_downs"] += play["first_down"]
        if play["scorer"] and play["result"] in (Result.TOUCHDOWN, Result.DEFENSE_SCORES):
            box[play["scorer"]]["touchdowns"] += 1
        if play["rule"] in (_BY_THE_OFFENSE, _BY_THE_DEFENSE):
            (offense if play["rule"] == _BY_THE_OFFENSE else defense).update(fouls=1, foul_yards=abs(play["yards"]))
        elif (kind := _kind(play)) in _COUNTED_AS:
            offense.update(_COUNTED_AS[kind])
            if kind == Result.TURNOVER:
                _count_attempt(offense, play, 0)
        elif kind in _FROM_SCRIMMAGE:
            _count_attempt(offense, play, play["yards"])
    return {team: {line: counts[line] for line in _LINES} for team, counts in box.items()}


def _kind(play: PlayLine) -> str:
    """A touchback and a score by the defense each end more than one kind of play."""
    if play["result"] == Result.TOUCHBACK:
        return Result.TURNOVER if play["call"] in ("run", "pass") else Result.PUNT
    if play["result"] == Result.DEFENSE_SCORES:
        return Result.BLOCKED_FIELD_GOAL if play["rule"] == "field_goal" else Result.TURNOVER
    return str(play["result"])


def _count_attempt(offense: Counter[str], play: PlayLine, yards: int) -> None:
    offense.update(plays=1, yards=yards)
    offense["longest"] = max(offense["longest"], yards)
    if play["call"] == "run":
        offense.update(runs=1, run_yards=yards)
    elif play["call"] == "pass":
        offense.update(passes=1, pass_yards=yards)
    if play["down"] == 3:
        offense.update(third_downs=1, third_downs_made=int(play["first_down"] or play["result"] == Result.TOUCHDOWN))
