"""The owner's say over names, seats and finished games."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from parlour.protocol.message import Json, Message
from parlour.protocol.parlour_football.events import ScoreCorrection
from parlour.seating import ejecting, renaming
from parlour.venue.corrections import OWNER, preview_correction
from parlour.web.dependencies import OWNER_ONLY, OWNER_OR_TOKEN, Id, Named, TheSeating, TheVenue, Typed

routes = APIRouter(prefix="/api/owner", dependencies=[OWNER_OR_TOKEN])

_LISTED = 20


class Naming(Message):
    name: Typed


class Start(Message):
    phone: Typed | None = None  # the name of the player who lends theirs


@routes.get("/players")
def players(seating: TheSeating, search: Annotated[str, Query(max_length=200)] = "") -> list[Json]:
    return [
        {
            **player.view(),
            "has_phone": has_phone,
            "has_joined": seating.players.has_joined(player),
            "has_pin": seating.players.pins.is_set(player),
        }
        for player, has_phone in seating.players.search(search, _LISTED)
    ]


@routes.post("/players/{player_id}/name", status_code=204)
def rename(player: Named, form: Naming, seating: TheSeating, bar: bool = True) -> None:
    renaming.rename(seating, player, form.name, bar=bar)


@routes.delete("/players/{player_id}/phone", status_code=204, dependencies=[OWNER_ONLY])
def release(player: Named, seating: TheSeating, keep: bool = False) -> None:
    """The seats are kept, so that a player whose phone has died can carry on from another."""
    (seating.players.sign_out if keep else seating.players.release)(player)


@routes.delete("/players/{player_id}", status_code=204)
def remove(player: Named, venue: TheVenue) -> None:
    venue.remove_player(player)


@routes.get("/tables")
def tables(seating: TheSeating) -> list[Json]:
    return [
        {"table_id": table_id, "state": seating.referee.state(table_id), "seats": seating.seats_view(table_id)}
        for table_id in seating.table_ids()
    ]


@routes.delete("/tables/{table_id}/seats", status_code=204)
def free_seats(table_id: str, seating: TheSeating, ask: bool = False) -> None:
    ejecting.free_seats(seating, table_id, ask=ask)


@routes.delete("/tables/{table_id}/seats/{player_id}", status_code=204)
def free_seat(table_id: str, player: Named, seating: TheSeating, ask: bool = False) -> None:
    ejecting.free_seats(seating, table_id, player, ask=ask)


@routes.post("/tables/{table_id}/start", status_code=204)
def start_game(table_id: str, form: Start, seating: TheSeating) -> None:
    """Flips the coin for those seated, who may have no phone of their own."""
    seating.check_exists(table_id)
    seating.start_for_those_seated(table_id, form.phone)


@routes.post("/tables/{table_id}/events")
def act(table_id: str, event: Annotated[Json, Body()], seating: TheSeating) -> Json:
    """Any event, with nobody's consent."""
    seating.check_exists(table_id)
    return {**seating.referee.act(table_id, OWNER, event | {"id": None})}


@routes.post("/games/{game_id}/score", status_code=204)
def correct_score(game_id: Id, score: ScoreCorrection, venue: TheVenue) -> None:
    venue.correct_score(game_id, score.model_dump(exclude_none=True))


@routes.post("/games/{game_id}/score/preview")
def preview_score(game_id: Id, score: ScoreCorrection, venue: TheVenue) -> Json:
    """The tournament games that the correction would void. It changes nothing."""
    return {"voids": preview_correction(venue.referee, game_id, score.model_dump(exclude_none=True))}
