"""Playing alone: the challenges and their high scores, the computer at a real table, and a player's shooting."""

import time
from typing import Literal

from fastapi import APIRouter

from parlour.protocol.message import Json, Message
from parlour.protocol.parlour_football.settings import NewGame
from parlour.protocol.solo import DrillKind, Strength
from parlour.seating.solo import SoloControls
from parlour.table.file import table_data
from parlour.web.dependencies import OWNER_OR_TOKEN, Id, Joined, Named, TheSeating, TheVenue

routes = APIRouter(prefix="/api")

Where = Literal["real", "virtual"]


class DrillChoice(Message):
    kind: DrillKind


class ComputerChoice(Message):
    strength: Strength
    settings: NewGame = NewGame()


@routes.post("/tables/{table_id}/drills", status_code=204)
def start_drill(table_id: str, form: DrillChoice, player: Joined, seating: TheSeating) -> None:
    SoloControls(seating).start_drill(table_id, player, form.kind)


@routes.post("/tables/{table_id}/drills/{drill_id}/claim", status_code=204)
def claim_drill(table_id: str, drill_id: Id, player: Joined, seating: TheSeating) -> None:
    SoloControls(seating).claim_drill(table_id, player, drill_id)


@routes.delete("/tables/{table_id}/drills/{drill_id}", status_code=204)
def stop_drill(table_id: str, drill_id: Id, player: Joined, seating: TheSeating) -> None:
    SoloControls(seating).stop_drill(table_id, player, drill_id)


@routes.post("/tables/{table_id}/computer", status_code=204)
def play_computer(table_id: str, form: ComputerChoice, player: Joined, seating: TheSeating) -> None:
    SoloControls(seating).play_computer(table_id, player, form.strength, form.settings.model_dump(exclude_none=True))


@routes.get("/high-scores")
def high_scores(venue: TheVenue, tables: Where = "real") -> Json:
    return {str(kind): boards for kind, boards in venue.high_scores.boards(tables == "real", time.time()).items()}


@routes.delete("/owner/high-scores/{drill_id}", status_code=204, dependencies=[OWNER_OR_TOKEN])
def strike_high_score(drill_id: Id, venue: TheVenue) -> None:
    venue.strike_high_score(drill_id)


@routes.get("/players/{player_id}/shooting")
def shooting(player: Named, venue: TheVenue, tables: Where = "real") -> Json:
    view, table = venue.shooting.of_player(player.id, tables == "real")
    return {**view, "layout": table_data(table) if table else None}
