"""What a webhook is sent: the highlight, or the owner's own JSON with the highlight's values put in."""

import json
from string import Template

from pydantic_core import from_json

from parlour.errors import InputError, suggest
from parlour.football.teams import Team
from parlour.protocol.message import Json
from parlour.protocol.programs import TableHighlight

EXAMPLE: TableHighlight = {
    "event_type": "touchdown",
    "side": Team.HOME,
    "name": "Home",
    "score": {"home": 7, "away": 0},
    "rgb_color": [47, 125, 246],
    "table_id": "main",
    "game_id": None,
    "home": "Home",
    "away": "Away",
}


def body_for(template: str | None, highlight: TableHighlight) -> bytes:
    """Values go in after the JSON is parsed, so a player's name can only ever be text."""
    body = _filled(from_json(template), _values_of(highlight)) if template else highlight
    return json.dumps(body, allow_nan=False).encode()


def check_template(template: str | None, label: str) -> None:
    try:
        body_for(template, EXAMPLE)
    except ValueError as error:
        raise InputError(f"{label} is not JSON: {error}.") from error
    except KeyError as error:
        [unknown] = error.args
        known = list(_values_of(EXAMPLE))
        raise InputError(f"{label} has ${unknown}, which is not known; {suggest(unknown, known)}") from error


def _values_of(highlight: TableHighlight) -> Json:
    return {**highlight, "home_score": highlight["score"]["home"], "away_score": highlight["score"]["away"]}


def _filled(part: object, values: Json) -> object:
    """A string that is one $name and no more becomes the value itself, such as a number or a list."""
    if isinstance(part, dict):
        return {key: _filled(each, values) for key, each in part.items()}
    if isinstance(part, list):
        return [_filled(each, values) for each in part]
    if not isinstance(part, str):
        return part
    template = Template(part)
    found = {name: values[name] for name in template.get_identifiers()}
    return found[part[1:]] if part[:1] == "$" and part[1:] in found else template.safe_substitute(found)
