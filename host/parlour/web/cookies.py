"""The cookies by which a browser is known, and the header by which a program is."""

from dataclasses import dataclass

from fastapi import Response
from starlette.requests import HTTPConnection

from parlour.seating.access import Visitor
from parlour.seating.owner import SESSION_S
from parlour.seating.tokens import hash_of
from parlour.web.address import address_of, is_on_host

# The longest that browsers allow.
LONGEST_COOKIE_S = 400 * 24 * 3600


@dataclass(frozen=True)
class Cookie:
    name: str
    lasts_s: int = LONGEST_COOKIE_S

    def hash_in(self, connection: HTTPConnection) -> str:
        """With no cookie, a hash that no token has."""
        return hash_of(connection.cookies.get(self.name, ""))

    def give(self, response: Response, token: str) -> None:
        response.set_cookie(self.name, token, max_age=self.lasts_s, httponly=True, samesite="lax")

    def take_back(self, response: Response) -> None:
        response.delete_cookie(self.name, httponly=True, samesite="lax")


OWNER_COOKIE = Cookie("parlour_owner", SESSION_S)
SCREEN_COOKIE = Cookie("parlour_screen")
PLAYER_COOKIE = Cookie("parlour_player")


def visitor_of(connection: HTTPConnection) -> Visitor:
    owner, screen = OWNER_COOKIE.hash_in(connection), SCREEN_COOKIE.hash_in(connection)
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    bearer = hash_of(token.strip()) if scheme.lower() == "bearer" else None
    return Visitor(address_of(connection), is_on_host(connection), owner, screen, bearer)
