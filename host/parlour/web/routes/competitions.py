"""Competitions and seasons for anyone to read, and a player's own entry and check-in."""

from fastapi import APIRouter

from parlour.protocol.message import Json
from parlour.web.dependencies import Id, Joined, TheVenue

routes = APIRouter()


@routes.get("/api/seasons")
def seasons(venue: TheVenue) -> list[Json]:
    return list(map(dict, venue.seasons.all()))


@routes.get("/api/competitions")
def listed(venue: TheVenue) -> list[Json]:
    return list(map(dict, venue.tournaments.listed()))


@routes.get("/api/competitions/{which}")
def competition(which: Id, venue: TheVenue) -> Json:
    return {**venue.tournaments.get(which).view()}


@routes.post("/api/competitions/{which}/entry", status_code=204)
def enter(which: Id, player: Joined, venue: TheVenue) -> None:
    venue.enter(player, which)


@routes.delete("/api/competitions/{which}/entry", status_code=204)
def withdraw(which: Id, player: Joined, venue: TheVenue) -> None:
    venue.withdraw(player, which)


@routes.post("/api/competitions/{which}/check-in", status_code=204)
def check_in(which: Id, player: Joined, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.check_in(which, player.id))


@routes.delete("/api/competitions/{which}/check-in", status_code=204)
def check_out(which: Id, player: Joined, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.check_out(which, player.id))
