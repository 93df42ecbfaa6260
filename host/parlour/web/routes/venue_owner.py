"""The owner's say over the latest knockout and the queue, and the exports."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from parlour.protocol.message import Json, Message
from parlour.store.results import ALL_TIME
from parlour.venue.export import as_csv, as_json
from parlour.web.dependencies import OWNER_OR_TOKEN, Asked, Named, TheVenue, Typed
from parlour.web.routes.owner import Naming

routes = APIRouter(prefix="/api/owner", dependencies=[OWNER_OR_TOKEN])

Listing = Literal["games", "players", "plays", "tournaments", "standings"]


class NewTournament(Message):
    name: Typed = "Tournament"
    settings: Json = {}  # noqa: RUF012


@routes.post("/tournament", status_code=204)
def open_tournament(form: NewTournament, venue: TheVenue) -> None:
    venue.open_tournament(form.name, form.settings)


@routes.post("/tournament/start", status_code=204)
def start(venue: TheVenue) -> None:
    venue.start_tournament()


@routes.delete("/tournament", status_code=204)
def close(venue: TheVenue) -> None:
    venue.close_tournament()


@routes.post("/tournament/entrants", status_code=204)
def enter(form: Naming, venue: TheVenue) -> None:
    venue.enter_by_name(form.name)


@routes.delete("/tournament/entrants/{player_id}", status_code=204)
def take_out(player: Named, venue: TheVenue) -> None:
    venue.withdraw(player)


@routes.post("/tournament/entrants/{player_id}", status_code=204)
def reinstate(player: Named, venue: TheVenue) -> None:
    venue.reinstate(player)


@routes.delete("/queue/{player_id}", status_code=204)
def dequeue(player: Named, venue: TheVenue) -> None:
    venue.leave_queue(player)


@routes.get("/export/{what}.{form}")
def export(what: Listing, form: Literal["csv", "json"], venue: TheVenue, scope: Asked = ALL_TIME) -> StreamingResponse:
    rows = venue.export.rows(what, scope)
    return StreamingResponse(
        as_csv(what, rows) if form == "csv" else as_json(rows),
        media_type="text/csv" if form == "csv" else "application/json",
        headers={"Content-Disposition": f'attachment; filename="parlour-{what}.{form}"'},
    )
