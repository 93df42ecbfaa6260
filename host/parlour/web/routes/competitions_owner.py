"""The owner's say over competitions, their nights and fixtures, struck games and seasons."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StrictInt

from parlour.protocol.competitions import Format
from parlour.protocol.message import Json, Message
from parlour.protocol.parlour_football.events import Points
from parlour.seating.names import checked_name
from parlour.store.results import LARGEST_ID
from parlour.store.tournaments import FixtureKey, Pair
from parlour.venue.corrections import preview, strike
from parlour.web.dependencies import OWNER_OR_TOKEN, Day, Id, Named, TheVenue, Typed
from parlour.web.routes.owner import Naming

routes = APIRouter(prefix="/api/owner", dependencies=[OWNER_OR_TOKEN])

Number = Annotated[StrictInt, Field(ge=0, lt=LARGEST_ID)]


class NewCompetition(Message):
    name: Typed
    settings: Json = {}  # noqa: RUF012
    format: Format = Format()


class NewNight(Message):
    rounds: Annotated[Number, Field(ge=1)] | None = None


class WhichFixture(Message):
    stage: Number
    players: tuple[Number, Number]

    @property
    def key(self) -> FixtureKey:
        return self.stage, Pair(self.players)


class FixtureStart(WhichFixture):
    table_id: Typed | None = None
    phone: Typed | None = None  # the name of the player who lends theirs


class PaperResult(WhichFixture):
    scores: Annotated[list[tuple[Points, Points]], Field(min_length=1, max_length=3)]
    day: Day | None = None


class Forfeit(WhichFixture):
    loser: Number | None  # None takes it back


class Strike(Message):
    struck: bool = True


class Season(Message):
    name: Typed
    first_day: Day
    last_day: Day | None = None


@routes.post("/competitions")
def add(form: NewCompetition, venue: TheVenue) -> Json:
    return {"id": venue.change(lambda: venue.tournaments.add(checked_name(form.name), form.settings, form.format))}


@routes.delete("/competitions/{which}", status_code=204)
def close(which: Id, venue: TheVenue) -> None:
    venue.close_tournament(which)


@routes.post("/competitions/{which}/start", status_code=204)
def draw(which: Id, venue: TheVenue) -> None:
    venue.start_tournament(which)


@routes.post("/competitions/{which}/entrants", status_code=204)
def enter(which: Id, form: Naming, venue: TheVenue) -> None:
    venue.enter_by_name(form.name, which)


@routes.delete("/competitions/{which}/entrants/{player_id}", status_code=204)
def withdraw(which: Id, player: Named, venue: TheVenue) -> None:
    venue.withdraw(player, which)


@routes.post("/competitions/{which}/entrants/{player_id}", status_code=204)
def reinstate(which: Id, player: Named, venue: TheVenue) -> None:
    venue.reinstate(player, which)


@routes.post("/competitions/{which}/night", status_code=204)
def open_night(which: Id, form: NewNight, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.open(which, form.rounds))


@routes.delete("/competitions/{which}/night", status_code=204)
def close_night(which: Id, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.close(which))


@routes.post("/competitions/{which}/night/{player_id}", status_code=204)
def check_in(which: Id, player: Named, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.check_in(which, player.id))


@routes.delete("/competitions/{which}/night/{player_id}", status_code=204)
def check_out(which: Id, player: Named, venue: TheVenue) -> None:
    venue.change(lambda: venue.nights.check_out(which, player.id))


@routes.post("/competitions/{which}/final-standings", status_code=204)
def finish_league(which: Id, venue: TheVenue) -> None:
    venue.change(lambda: venue.tournaments.finish_league(which))


@routes.delete("/competitions/{which}/final-standings", status_code=204)
def reopen_league(which: Id, venue: TheVenue) -> None:
    venue.change(lambda: venue.tournaments.reopen_league(which))


@routes.post("/competitions/{which}/fixtures/start", status_code=204)
def start_fixture(which: Id, form: FixtureStart, venue: TheVenue) -> None:
    venue.change(lambda: venue.officiating.start(which, form.key, form.table_id, form.phone))


@routes.post("/competitions/{which}/fixtures/result", status_code=204)
def enter_result(which: Id, form: PaperResult, venue: TheVenue) -> None:
    venue.change(lambda: venue.officiating.enter_result(which, form.stage, form.players, form.scores, form.day))


@routes.post("/competitions/{which}/fixtures/forfeit", status_code=204)
def forfeit(which: Id, form: Forfeit, venue: TheVenue) -> None:
    if (loser := form.loser) is None:
        venue.change(lambda: venue.officiating.take_back_forfeit(which, form.key))
    else:
        venue.change(lambda: venue.officiating.forfeit(which, form.key, loser))


@routes.post("/games/{game_id}/strike", status_code=204)
def strike_game(game_id: Id, form: Strike, venue: TheVenue) -> None:
    venue.change(lambda: strike(venue.referee, game_id, is_struck=form.struck))


@routes.post("/games/{game_id}/strike/preview")
def preview_strike(game_id: Id, form: Strike, venue: TheVenue) -> Json:
    """The tournament games that it would void. It changes nothing."""
    return {"voids": preview(venue.referee, lambda: strike(venue.referee, game_id, is_struck=form.struck))}


@routes.post("/seasons")
def add_season(form: Season, venue: TheVenue) -> Json:
    return {"id": venue.change(lambda: venue.seasons.put(None, form.name, form.first_day, form.last_day))}


@routes.post("/seasons/{season_id}", status_code=204)
def change_season(season_id: Id, form: Season, venue: TheVenue) -> None:
    venue.change(lambda: venue.seasons.put(season_id, form.name, form.first_day, form.last_day))


@routes.delete("/seasons/{season_id}", status_code=204)
def remove_season(season_id: Id, venue: TheVenue) -> None:
    venue.change(lambda: venue.seasons.remove(season_id))
