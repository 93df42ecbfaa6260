"""Joining, sitting down, and each phone's own stream: the same for every game."""

from fastapi import APIRouter, Request, Response, WebSocket

from parlour.football.teams import Team
from parlour.protocol.events import TeamLook
from parlour.protocol.message import Json, Message
from parlour.seating import doubles, moving, renaming
from parlour.web.cookies import PLAYER_COOKIE, visitor_of
from parlour.web.dependencies import Joined, Named, TheAccess, TheFanout, ThePhones, TheSeating, Typed
from parlour.web.fanout import stream

routes = APIRouter(prefix="/api")


class Joining(Message):
    name: Typed
    code: Typed
    pin: Typed | None = None


class Look(TeamLook):
    name: None = None  # Only the owner renames.
    partner: None = None


class Sit(Message):
    side: Team | None = None
    guest: Typed | None = None


@routes.post("/players")
def join(form: Joining, request: Request, response: Response, access: TheAccess, seating: TheSeating) -> Json:
    access.check_join_code(visitor := visitor_of(request), form.code)
    access.count_new_name(visitor)
    token_hash = PLAYER_COOKIE.hash_in(request)
    if form.pin:
        player, token = moving.with_pin(seating, access, visitor, form.name, form.pin, token_hash)
    else:
        player, token = seating.join(form.name, token_hash)
    PLAYER_COOKIE.give(response, token)
    return {**player.view()}


@routes.get("/me")
def me(player: Joined, seating: TheSeating) -> Json:
    return {**player.view(), "tables": seating.tables_of(player), "has_pin": seating.players.pins.is_set(player)}


@routes.post("/me/look", status_code=204)
def set_look(look: Look, player: Joined, seating: TheSeating) -> None:
    renaming.set_look(seating, player, look.color, look.logo)


@routes.delete("/me", status_code=204)
def sign_out(player: Joined, seating: TheSeating) -> None:
    """The browser keeps its cookie, by which it is known if it joins under the name again."""
    seating.sign_out(player)


@routes.get("/tables/{table_id}/seats")
def seats(table_id: str, seating: TheSeating) -> Json:
    seating.check_exists(table_id)
    return {**seating.seats_view(table_id)}


@routes.post("/tables/{table_id}/seats")
def sit(table_id: str, form: Sit, request: Request, player: Joined, access: TheAccess, seating: TheSeating) -> Json:
    seating.check_exists(table_id)
    if form.guest is not None:
        access.count_new_name(visitor_of(request))
    seating.sit(table_id, player, form.side, form.guest)
    return {"sides": seating.sides_of(table_id, player)}


@routes.delete("/tables/{table_id}/seats", status_code=204)
def leave(table_id: str, player: Joined, seating: TheSeating) -> None:
    seating.leave(table_id, player)


@routes.delete("/tables/{table_id}/seats/{player_id}", status_code=204)
def unseat_guest(table_id: str, guest: Named, player: Joined, seating: TheSeating) -> None:
    doubles.unseat_guest(seating, table_id, player, guest)


@routes.post("/tables/{table_id}/doubles", status_code=204)
def set_for_doubles(table_id: str, player: Joined, seating: TheSeating) -> None:
    doubles.set_table(seating, table_id, player, doubles=True)


@routes.delete("/tables/{table_id}/doubles", status_code=204)
def set_for_singles(table_id: str, player: Joined, seating: TheSeating) -> None:
    doubles.set_table(seating, table_id, player, doubles=False)


@routes.post("/tables/{table_id}/doubles/partners", status_code=204)
def change_partners(table_id: str, player: Joined, seating: TheSeating) -> None:
    doubles.change_partners(seating, table_id, player)


@routes.get("/tables/{table_id}/me")
def own_view(table_id: str, request: Request, phones: ThePhones) -> Json:
    return {**phones.view(table_id, PLAYER_COOKIE.hash_in(request))}


@routes.websocket("/tables/{table_id}/me")
async def own_stream(table_id: str, socket: WebSocket, phones: ThePhones, fanout: TheFanout) -> None:
    token_hash = PLAYER_COOKIE.hash_in(socket)
    await stream(socket, fanout.views(table_id, ("phone", token_hash), lambda: phones.view(table_id, token_hash)))
