"""The referee, seating and the venue, wired together. None of them needs a camera, a broker or a port."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from parlour.referee.clock import Clock
from parlour.referee.folder import DataFolder
from parlour.referee.pictures import Pictures
from parlour.referee.referee import Referee
from parlour.referee.shot_files import ShotFiles
from parlour.seating.access import AccessControl
from parlour.seating.calls import SecretCalls
from parlour.seating.cards.computer import CardComputer
from parlour.seating.cards.tables import CardTables
from parlour.seating.changes import Changes
from parlour.seating.consent import Requests
from parlour.seating.controls import Controls
from parlour.seating.lineups import LineupPolicy
from parlour.seating.phones import PhoneViews
from parlour.seating.seating import Seating
from parlour.seating.seats import Seats
from parlour.seating.sync import SeatSync
from parlour.store.store import Store
from parlour.table.model import Table
from parlour.upkeep.settings import Settings, update_settings
from parlour.venue.clips import MEGABYTE
from parlour.venue.policy import VenuePolicy
from parlour.venue.reservations import TableReservations
from parlour.venue.venue import Venue
from parlour.venue.videos import Videos
from parlour.venue.webhooks.webhooks import Webhooks
from parlour.virtual.opponent import RealTableOpponents
from parlour.web.address import SiteAddress
from parlour.web.fanout import Fanout
from parlour.web.services import Services

_DEFAULTS = Settings()


def build_services(
    store: Store,
    folder: DataFolder,
    table_for: Callable[[str], Table],
    address: SiteAddress,
    clock: Clock,
    options: Settings = _DEFAULTS,
) -> Services:
    """It starts no thread."""
    now, changes = clock.steady, Changes(store)
    seats = Seats(store, changes, now)
    reservations = TableReservations(store, seats, now)
    referee = Referee(store, table_for, clock, VenuePolicy(store, seats, LineupPolicy(store, seats), reservations))
    seating = Seating(referee, seats, changes, reservations, now, clock.wall)
    calls, requests = SecretCalls(seating), Requests(seating)
    return Services(
        referee=referee,
        pictures=Pictures(folder.pictures),
        address=address,
        access=AccessControl(store, folder.owner, now, options.pictures, clock.wall),
        seating=seating,
        phones=PhoneViews(seating, calls, requests),
        controls=Controls(seating, calls, requests),
        cards=CardTables(seating, requests),
        venue=Venue(seating, reservations),
        fanout=Fanout(referee, changes),
        webhooks=Webhooks(referee, clock),
        videos=Videos(referee, ShotFiles(folder.clips, ".mp4", options.clips_mb * MEGABYTE)),
        save_settings=partial(update_settings, folder.settings),
        own_clips=folder.caller,
    )


@contextmanager
def background_work(services: Services) -> Iterator[None]:
    """The threads that free seats, seat those who wait, take the computer's turns and call webhooks."""
    controls = services.controls
    seats = SeatSync(services.seating, controls.calls, controls.requests, services.venue.scheduler.make_round_if_needed)
    opponents = RealTableOpponents(services.seating, controls.calls)
    with seats.running(), CardComputer(services.seating).running(), opponents.running(), services.webhooks.running():
        yield
