"""The invitation on the TV, and the owner's signing in."""

import io
import zlib
from typing import Annotated
from urllib.parse import urlencode

import segno
from fastapi import APIRouter, HTTPException, Query, Request, Response

from parlour.bus.topics import DEFAULT_TABLE, Topics
from parlour.protocol.message import Json, Message
from parlour.seating.access import AccessControl
from parlour.web.address import SiteAddress, is_on_host
from parlour.web.cookies import OWNER_COOKIE, SCREEN_COOKIE, visitor_of
from parlour.web.dependencies import OWNER_ONLY, OWNER_OR_TOKEN, TheAccess, TheAddress, Typed

routes = APIRouter(prefix="/api")

TableId = Annotated[str, Query(alias="table")]


class SignIn(Message):
    password: Typed


class FirstUse(SignIn):
    code: Typed


class NewPassword(SignIn):
    old_password: Typed


class Approval(Message):
    number: Typed


def _play_url(address: SiteAddress, table_id: str, code: str | None) -> str | None:
    query = {"table": Topics(table_id).table_id} if table_id != DEFAULT_TABLE else {}
    query |= {"code": code} if code else {}
    return (site := address.url()) and f"{site}/play{'?' * bool(query)}{urlencode(query)}"


def _code_for(request: Request, access: AccessControl) -> str | None:
    return access.join_code if access.may_see_join_code(visitor_of(request)) else None


@routes.get("/join")
def invitation(
    request: Request, response: Response, access: TheAccess, address: TheAddress, table_id: TableId = DEFAULT_TABLE
) -> Json:
    """What a screen shows to those who want to play."""
    code, number = _code_for(request, access), None
    if not code:
        number, token = access.screens.number_of(SCREEN_COOKIE.hash_in(request))
        if token:
            SCREEN_COOKIE.give(response, token)
    # The picture's address changes with what it holds, so a screen knows when to fetch it again.
    held = _play_url(address, table_id, code)
    return {
        "url": _play_url(address, table_id, None),
        "code": code,
        "qr": held and f"/api/join/qr.svg?{urlencode({'table': table_id, 'v': zlib.crc32(held.encode())})}",
        "problem": None if held else address.why_no_url,
        "owner_code": access.owner.first_use_code if is_on_host(request) else None,
        "screen": number,
    }


@routes.get("/join/qr.svg")
def qr_code(request: Request, access: TheAccess, address: TheAddress, table_id: TableId = DEFAULT_TABLE) -> Response:
    if not (url := _play_url(address, table_id, _code_for(request, access))):
        raise HTTPException(404, address.why_no_url)
    picture = io.BytesIO()
    segno.make_qr(url, error="l").save(picture, kind="svg", light="#fff", omitsize=True, scale=8)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@routes.get("/owner")
def owner_status(request: Request, access: TheAccess) -> Json:
    return {"has_password": not access.owner.first_use_code, "signed_in": access.is_owner(visitor_of(request))}


@routes.post("/owner", status_code=204)
def first_use(form: FirstUse, request: Request, response: Response, access: TheAccess) -> None:
    access.check_first_use_code(visitor_of(request), form.code)
    access.owner.set_password(form.password)
    OWNER_COOKIE.give(response, access.owner.sign_in())


@routes.post("/owner/session", status_code=204)
def sign_in(form: SignIn, request: Request, response: Response, access: TheAccess) -> None:
    access.check_password(visitor_of(request), form.password)
    OWNER_COOKIE.give(response, access.owner.sign_in())


@routes.delete("/owner/session", status_code=204)
def sign_out(request: Request, response: Response, access: TheAccess) -> None:
    access.owner.sign_out(OWNER_COOKIE.hash_in(request))
    OWNER_COOKIE.take_back(response)


@routes.post("/owner/password", status_code=204, dependencies=[OWNER_ONLY])
def change_password(form: NewPassword, request: Request, response: Response, access: TheAccess) -> None:
    access.check_password(visitor_of(request), form.old_password)
    access.owner.set_password(form.password)
    OWNER_COOKIE.give(response, access.owner.sign_in())


@routes.post("/owner/join-code", status_code=204, dependencies=[OWNER_OR_TOKEN])
def change_join_code(access: TheAccess) -> None:
    access.change_join_code()


@routes.get("/owner/screens", dependencies=[OWNER_ONLY])
def approved_screens(access: TheAccess) -> list[Json]:
    return [{"number": number} for number in access.screens.numbers()]


@routes.post("/owner/screens", status_code=204, dependencies=[OWNER_ONLY])
def approve_screen(form: Approval, access: TheAccess) -> None:
    access.screens.approve(form.number)


@routes.delete("/owner/screens/{number}", status_code=204, dependencies=[OWNER_ONLY])
def forget_screen(number: str, access: TheAccess) -> None:
    access.screens.forget(number)
