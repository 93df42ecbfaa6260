"""The parts that the routes call."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from parlour.referee.pictures import Pictures
from parlour.referee.referee import Referee
from parlour.seating.access import AccessControl
from parlour.seating.cards.tables import CardTables
from parlour.seating.controls import Controls
from parlour.seating.phones import PhoneViews
from parlour.seating.seating import Seating
from parlour.venue.venue import Venue
from parlour.venue.videos import Videos
from parlour.venue.webhooks.webhooks import Webhooks
from parlour.web.address import SiteAddress
from parlour.web.fanout import Fanout


@dataclass(frozen=True)
class Services:
    """`host` builds them. A route is given only those that it names, by `dependencies`."""

    referee: Referee
    pictures: Pictures
    address: SiteAddress
    access: AccessControl
    seating: Seating
    phones: PhoneViews
    controls: Controls
    cards: CardTables
    venue: Venue
    fanout: Fanout
    webhooks: Webhooks
    videos: Videos
    save_settings: Callable[..., None]  # writes its keyword arguments to the settings file
    own_clips: Path | None = None  # the owner's folder for the caller
