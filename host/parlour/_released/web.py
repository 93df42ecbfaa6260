"""The web application as it was released: it built its own parts, and its routes took a `door` and a `lobby`."""

import inspect
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp

from parlour._released.seating import CardTables, Computer, Controls, Lobby, Screens, Steward, raising_http
from parlour._released.venue import Venue
from parlour.protocol.parlour_football.events import ScoreCorrection
from parlour.referee.clock import Clock
from parlour.referee.folder import DataFolder
from parlour.referee.pictures import Pictures
from parlour.referee.referee import Referee
from parlour.referee.shot_files import ShotFiles
from parlour.seating import renaming
from parlour.seating.access import AccessControl
from parlour.store.players import Player
from parlour.upkeep.settings import read_settings, update_settings
from parlour.venue import corrections
from parlour.venue.clips import MEGABYTE
from parlour.venue.videos import Videos
from parlour.venue.webhooks.webhooks import Webhooks
from parlour.web import guard
from parlour.web.address import SiteAddress, welcome
from parlour.web.app import build_app
from parlour.web.cookies import visitor_of
from parlour.web.fanout import Fanout
from parlour.web.routes import access, owner, players, venue, watching
from parlour.web.services import Services


class Door:
    """Access control that is asked about connections."""

    def __init__(self, referee: Referee, folder: DataFolder, reach: SiteAddress, now: Callable[[], float]) -> None:
        self._wrap(referee, AccessControl(referee.store, folder.owner, now), reach)

    @classmethod
    def of(cls, services: Services) -> "Door":
        (door := cls.__new__(cls))._wrap(services.referee, services.access, services.address)
        return door

    def _wrap(self, referee: Referee, access: AccessControl, reach: SiteAddress) -> None:
        self.access, self.reach, self.owner = access, reach, access.owner
        self.screens = access.screens = Screens(referee)

    @property
    def join_code(self) -> str:
        return self.access.join_code

    def change_join_code(self) -> None:
        self.access.change_join_code()

    def welcome(self, local_url: str) -> str:
        return welcome(self.reach, local_url, self.join_code, self.owner.first_use_code)

    def is_owner(self, connection: HTTPConnection) -> bool:
        return self.access.is_owner(visitor_of(connection))

    def may_see_join_code(self, connection: HTTPConnection) -> bool:
        return self.access.may_see_join_code(visitor_of(connection))

    @raising_http
    def check_join_code(self, connection: HTTPConnection, typed: str) -> None:
        self.access.check_join_code(visitor_of(connection), typed)

    @raising_http
    def count_new_name(self, connection: HTTPConnection) -> None:
        self.access.count_new_name(visitor_of(connection))

    @raising_http
    def check_first_use_code(self, connection: HTTPConnection, typed: str) -> None:
        self.access.check_first_use_code(visitor_of(connection), typed)

    @raising_http
    def check_password(self, connection: HTTPConnection, typed: str) -> None:
        self.access.check_password(visitor_of(connection), typed)


class Guard(guard.Guard):
    def __init__(self, app: ASGIApp, door: Door, now: Callable[[], float]) -> None:
        super().__init__(app, door.access, door.reach, now)


def create_app(
    referee: Referee,
    pictures: Pictures,
    folder: DataFolder,
    reach: SiteAddress | None = None,
    now: Callable[[], float] = time.monotonic,
) -> FastAPI:
    door, lobby = Door(referee, folder, reach or SiteAddress(), now), Lobby(referee, now)
    controls, venue, fanout = Controls(lobby), Venue(lobby), Fanout(referee, lobby.changes)
    parts = (door.reach, door.access, lobby, lobby.phones, controls, CardTables(lobby), venue, fanout)
    webhooks = Webhooks(referee, Clock(now))
    videos = Videos(referee, ShotFiles(folder.clips, ".mp4", read_settings(folder.settings).clips_mb * MEGABYTE))
    save_settings = partial(update_settings, folder.settings)
    app = build_app(Services(referee, pictures, *parts, webhooks, videos, save_settings), now)
    app.state.door, app.state.lobby, app.state.controls, app.state.venue = door, lobby, controls, venue
    serving = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with serving(app):
            steward = Steward(lobby, controls.calls, venue.usher.make_round)
            with steward.running(), Computer(lobby).running(), webhooks.running():
                yield

    app.router.lifespan_context = lifespan
    return app


def _state(name: str) -> Any:
    async def find(connection: HTTPConnection) -> object:
        return getattr(connection.app.state, name)

    return Depends(find)


TheDoor = Annotated[Door, _state("door")]
TheLobby = Annotated[Lobby, _state("lobby")]


def watching_router(referee: Referee, pictures: Pictures, feed: Fanout) -> APIRouter:
    return watching.router(referee, pictures, feed)


def _route(new: Callable[..., Any], parameters: str) -> Callable[..., Any]:
    """Today's route, taking the parameters that it had. It finds its parts in the old ones."""
    today = inspect.signature(new).parameters
    gone = inspect.Parameter("gone", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    signature = inspect.Signature([today.get(name, gone).replace(name=name) for name in parameters.split()])

    @raising_http
    def old(*args: Any, **kwargs: Any) -> Any:
        given = dict(signature.bind(*args, **kwargs).arguments)
        if door := given.get("door"):
            given |= {"access": door.access, "address": door.reach}
        if lobby := given.get("lobby") or getattr(given.get("venue"), "lobby", None):
            given |= {"seating": lobby, "phones": lobby.phones, "fanout": lobby.wakeups}
        return new(**{name: value for name, value in given.items() if name in today})

    old.__signature__ = signature  # type: ignore[attr-defined]
    return old


invitation = _route(access.invitation, "request response door table_id")
qr_code = _route(access.qr_code, "request door table_id")
standing = _route(access.owner_status, "request door")
first_use = _route(access.first_use, "form request response door")
sign_in = _route(access.sign_in, "form request response door")
sign_owner_out = _route(access.sign_out, "request response door")
change_password = _route(access.change_password, "form request response door")
change_join_code = _route(access.change_join_code, "door")
approved_screens = _route(access.approved_screens, "door")
approve_screen = _route(access.approve_screen, "form door")
forget_screen = _route(access.forget_screen, "number door")

join = _route(players.join, "form request response door lobby")
me = _route(players.me, "player lobby")
dress = _route(players.set_look, "look player lobby")
sign_out = _route(players.sign_out, "player response lobby")
seats = _route(players.seats, "table_id lobby")
sit = _route(players.sit, "table_id form request player door lobby")
leave = _route(players.leave, "table_id player lobby")
own_view = _route(players.own_view, "table_id request lobby")
own_stream = _route(players.own_stream, "table_id socket lobby")

list_players = _route(owner.players, "lobby search")
rename = _route(owner.rename, "player form lobby")
release = _route(owner.release, "player lobby")
tables = _route(owner.tables, "lobby")
free_seats = _route(owner.free_seats, "table_id lobby")
act = _route(owner.act, "table_id event lobby")

live = _route(venue.live, "socket venue")


def join_queue(player: Player, venue: Venue) -> None:
    venue.join_queue(player)


def remove(player: Player, lobby: Lobby) -> None:
    renaming.remove(lobby, player)


def correct_score(game_id: int, score: ScoreCorrection, lobby: Lobby) -> None:
    corrections.correct_score(lobby.referee, game_id, score.model_dump(exclude_none=True))
