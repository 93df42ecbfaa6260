"""The venue for anyone to read, and a player's own place in the queue and the tournament."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, WebSocket

from parlour.protocol.events import TABLE_GAME
from parlour.protocol.message import Json, Message
from parlour.referee.saved import load_match
from parlour.seating.changes import VENUE
from parlour.store.results import ALL_TIME
from parlour.table.file import table_data
from parlour.venue.story import box_score, play_by_play
from parlour.web.cookies import visitor_of
from parlour.web.dependencies import AnyId, Asked, Id, Joined, Named, TheAccess, TheFanout, TheVenue, Typed
from parlour.web.fanout import stream
from parlour.web.pages import add_page

routes = APIRouter()
add_page(routes, "/tables", "venue/tables.html")
add_page(routes, "/records", "venue/records.html")

_GAMES_LISTED = 20


class Pairing(Message):
    partner: Typed | None = None


@routes.get("/api/venue")
def view(venue: TheVenue) -> Json:
    return {**venue.view()}


@routes.websocket("/api/venue")
async def live(socket: WebSocket, venue: TheVenue, fanout: TheFanout) -> None:
    await stream(socket, fanout.views(VENUE, "anyone", venue.view))


@routes.get("/api/tables")
def tables(venue: TheVenue) -> list[Json]:
    return list(map(dict, venue.tables()))


@routes.get("/api/leaderboard")
def leaderboard(
    venue: TheVenue,
    game: Annotated[str, Query(max_length=60)] = TABLE_GAME,
    most: Annotated[int, Query(ge=1, le=1000)] = 100,
    scope: Asked = ALL_TIME,
) -> list[Json]:
    return list(map(dict, venue.records.leaderboard(game, most, scope)))


@routes.get("/api/players/{player_id}")
def record(player: Named, venue: TheVenue) -> Json:
    return {**player.view(), "records": venue.records.of_player(player.id)}


@routes.get("/api/games")
def games(venue: TheVenue, before: AnyId = None, player: AnyId = None, scope: Asked = ALL_TIME) -> list[Json]:
    return list(map(dict, venue.records.games(_GAMES_LISTED, before, player, scope)))


@routes.get("/api/games/{game_id}")
def story(game_id: Id, venue: TheVenue) -> Json:
    if not ((game := venue.records.game(game_id)) and (match := load_match(venue.referee.store, game_id))):
        raise HTTPException(404, "There is no such finished game.")
    plays = play_by_play(match)
    return {
        **game,
        "settings": match.game.settings,
        "box": box_score(plays),
        "plays": plays,
        "layout": table_data(match.table) if match.kind == TABLE_GAME else None,
    }


@routes.post("/api/queue", status_code=204)
def join_queue(
    request: Request, player: Joined, access: TheAccess, venue: TheVenue, form: Pairing | None = None
) -> None:
    if (partner := form.partner if form else None) is not None:
        access.count_new_name(visitor_of(request))
    venue.join_queue(player, partner)


@routes.delete("/api/queue", status_code=204)
def leave_queue(player: Joined, venue: TheVenue) -> None:
    venue.leave_queue(player)


@routes.post("/api/tournament/entry", status_code=204)
def enter(player: Joined, venue: TheVenue) -> None:
    venue.enter(player)


@routes.delete("/api/tournament/entry", status_code=204)
def leave_tournament(player: Joined, venue: TheVenue) -> None:
    venue.withdraw(player)
