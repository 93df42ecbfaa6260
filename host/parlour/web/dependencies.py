"""What a route can ask to be given: a part of the host, or who is asking."""

from datetime import date
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Path, Query, Request
from pydantic import Field
from starlette.requests import HTTPConnection

from parlour.seating.access import AccessControl
from parlour.seating.phones import PhoneViews
from parlour.seating.seating import Seating
from parlour.store.players import Player
from parlour.store.results import LARGEST_ID, Scope
from parlour.venue.venue import Venue
from parlour.venue.webhooks.webhooks import Webhooks
from parlour.web.address import SiteAddress
from parlour.web.cookies import PLAYER_COOKIE, visitor_of
from parlour.web.fanout import Fanout
from parlour.web.services import Services

Typed = Annotated[str, Field(max_length=200)]
Id = Annotated[int, Path(ge=1, lt=LARGEST_ID)]
AnyId = Annotated[int | None, Query(ge=1, lt=LARGEST_ID)]
Day = Annotated[date, Field(ge=date(1971, 1, 1), le=date(2999, 12, 31))]

_SIGN_IN = "That is for the owner. Sign in at /owner."
_NO_TOKEN_WILL_DO = f"{_SIGN_IN} No token can do it."
_UNKNOWN_TOKEN = "That token is mistyped or has been revoked. The owner makes them at /owner."


def _service(name: str) -> Any:
    async def find(connection: HTTPConnection) -> object:
        return getattr(connection.app.state.services, name)

    return Depends(find)


TheAccess = Annotated[AccessControl, _service("access")]
TheAddress = Annotated[SiteAddress, _service("address")]
TheFanout = Annotated[Fanout, _service("fanout")]
ThePhones = Annotated[PhoneViews, _service("phones")]
TheSeating = Annotated[Seating, _service("seating")]
TheVenue = Annotated[Venue, _service("venue")]
TheWebhooks = Annotated[Webhooks, _service("webhooks")]


async def _require_owner(connection: HTTPConnection, access: TheAccess) -> None:
    if not access.is_owner(visitor := visitor_of(connection)):
        raise HTTPException(401, _NO_TOKEN_WILL_DO if visitor.api_token_hash else _SIGN_IN)


def _require_owner_or_token(request: Request, access: TheAccess) -> None:
    if access.is_owner(visitor := visitor_of(request)):
        return
    if not (scope := access.api_tokens.use(visitor.api_token_hash)):
        raise HTTPException(401, _UNKNOWN_TOKEN if visitor.api_token_hash else _SIGN_IN)
    if scope == "read" and request.method != "GET":
        raise HTTPException(403, "That token can only read. The owner can make one for running the venue.")


def _joined(connection: HTTPConnection, seating: TheSeating) -> Player:
    if not (player := seating.players.with_token(PLAYER_COOKIE.hash_in(connection))):
        raise HTTPException(401, "Join first, with the code on the TV.")
    return player


def may_see_pictures(connection: HTTPConnection) -> bool:
    services: Services = connection.app.state.services
    token_hash = PLAYER_COOKIE.hash_in(connection)
    return services.access.may_see_pictures(
        visitor_of(connection), lambda: bool(services.seating.players.with_token(token_hash))
    )


def _require_audience(connection: HTTPConnection, access: TheAccess) -> None:
    if not may_see_pictures(connection):
        who = "players who have joined" if access.audience == "players" else "the venue's own screens"
        raise HTTPException(403, f"The owner shows the camera's pictures only to {who}.")


def _named(player_id: Id, seating: TheSeating) -> Player:
    if not (player := seating.players.get(player_id)):
        raise HTTPException(404, "There is no such player.")
    return player


def _scope(
    venue: TheVenue,
    season: AnyId = None,
    first_day: Annotated[Day | None, Query(alias="from")] = None,
    last_day: Annotated[Day | None, Query(alias="to")] = None,
    competition: AnyId = None,
) -> Scope:
    return venue.seasons.scope(season, first_day, last_day, competition)


OWNER_ONLY = Depends(_require_owner)
# For running the venue. Whatever hands out access, or sets the host up, is `OWNER_ONLY`.
OWNER_OR_TOKEN = Depends(_require_owner_or_token)
AUDIENCE_ONLY = Depends(_require_audience)
Joined = Annotated[Player, Depends(_joined)]
# The games that the query asks for.
Asked = Annotated[Scope, Depends(_scope)]
# The player whose id is in the path.
Named = Annotated[Player, Depends(_named)]
