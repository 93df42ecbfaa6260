"""The web application."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI

from parlour.web.dependencies import AUDIENCE_ONLY
from parlour.web.guard import Guard
from parlour.web.pages import PageFiles, add_page
from parlour.web.problems import answer_problems
from parlour.web.routes import (
    access,
    caller,
    cards,
    competitions,
    competitions_owner,
    moves,
    names,
    owner,
    players,
    programs,
    solo,
    venue,
    venue_owner,
    video,
    watching,
)
from parlour.web.services import Services


def build_app(services: Services, now: Callable[[], float]) -> FastAPI:
    """Everything but the routes that need a camera or a broker."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with services.fanout.running():
            yield

    # FastAPI's own documentation pages load scripts from the internet.
    app = FastAPI(title="Parlour", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.services = services
    app.add_middleware(Guard, access=services.access, address=services.address, now=now)
    answer_problems(app, lambda: services.referee.store.trouble)
    app.include_router(watching.router(services.referee, services.pictures, services.fanout, AUDIENCE_ONLY))
    for module in (access, players, names, owner, venue, venue_owner, competitions, competitions_owner, solo, programs):
        app.include_router(module.routes)
    app.include_router(moves.router(services.controls))
    app.include_router(cards.router(services.cards))
    app.include_router(video.router(services.videos, services.referee, services.save_settings))
    app.include_router(caller.router(services.own_clips))
    add_page(app.router, "/play", "play/index.html")
    add_page(app.router, "/owner", "owner/index.html")
    add_page(app.router, "/", "tv/index.html")
    add_page(app.router, "/overlay", "overlay/index.html")
    app.mount("/static", PageFiles())
    return app
