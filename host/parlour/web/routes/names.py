"""Keeping a name: its PIN, the links that take it to another phone, and the owner's help with both."""

import segno
from fastapi import APIRouter, Request, Response

from parlour.protocol.message import Json, Message
from parlour.seating import moving
from parlour.seating.players import HANDOVER_S
from parlour.web.address import SiteAddress
from parlour.web.cookies import PLAYER_COOKIE, visitor_of
from parlour.web.dependencies import OWNER_ONLY, Joined, Named, TheAccess, TheAddress, TheSeating, Typed
from parlour.web.routes.owner import Naming

routes = APIRouter(prefix="/api")


class NewPin(Message):
    pin: Typed


class Moving(Message):
    link: Typed


def _link_view(link: str, request: Request, address: SiteAddress) -> Json:
    """The secret is after the #, which a browser sends to no server or proxy."""
    url = f"{address.url() or str(request.base_url).rstrip('/')}/play#move={link}"
    qr = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True, scale=8)
    return {"link": link, "url": url, "qr": qr, "lasts_s": HANDOVER_S}


@routes.post("/me/pin", status_code=204)
def choose_pin(form: NewPin, request: Request, player: Joined, access: TheAccess, seating: TheSeating) -> None:
    access.count_new_name(visitor_of(request), "new PINs")
    seating.players.pins.choose(player, form.pin)


@routes.delete("/me/pin", status_code=204)
def drop_pin(player: Joined, seating: TheSeating) -> None:
    seating.players.pins.forget(player)


@routes.post("/me/link")
def own_link(player: Joined, request: Request, seating: TheSeating, address: TheAddress) -> Json:
    return _link_view(seating.players.new_link(player), request, address)


@routes.post("/move/preview")
def whose_link(form: Moving, seating: TheSeating) -> Json:
    return {**seating.players.with_link(form.link).view()}


@routes.post("/move")
def follow_link(form: Moving, request: Request, response: Response, seating: TheSeating) -> Json:
    player, token = moving.with_link(seating, form.link, PLAYER_COOKIE.hash_in(request))
    PLAYER_COOKIE.give(response, token)
    return {**player.view()}


@routes.post("/owner/players/{player_id}/link", dependencies=[OWNER_ONLY])
def link_for(player: Named, request: Request, seating: TheSeating, address: TheAddress) -> Json:
    return _link_view(seating.players.new_link(player), request, address)


@routes.delete("/owner/players/{player_id}/pin", status_code=204, dependencies=[OWNER_ONLY])
def forget_pin(player: Named, seating: TheSeating) -> None:
    seating.players.pins.forget(player)


@routes.post("/owner/names/allow", status_code=204, dependencies=[OWNER_ONLY])
def allow_name(form: Naming, seating: TheSeating) -> None:
    seating.players.barred.lift(form.name)
