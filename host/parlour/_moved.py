"""Released names that have moved. Each still works from its old place, with a DeprecationWarning."""

import importlib
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_FIRST_TRACKER = (
    "blockers bystanders collision colours contacts evidence eyes flight follower glance inventory lookout objections "
    "push slide spotter track verdict walls"
)


def _names(old: str, new: str, names: str) -> dict[str, str]:
    return {f"{old}:{name}": f"{new}:{name}" for name in names.split()}


# Old to new, without the leading "parlour.". An entry is one of:
#   "module": "module"                    every name that the module lost
#   "module:Name": "module:Name"          one name, which goes before its module's entry
#   "module:Class.member": "module:name"  a method or property that a class lost
MOVED = {
    # The camera
    **{f"vision.motion.{name}": f"_released.motion.{name}" for name in _FIRST_TRACKER.split()},
    # Messages and rules
    "games.card_bowl.moves": "protocol.card_bowl.moves",
    "games.cards.records": "_released.records",
    "games.game:Json": "protocol.message:Json",
    "games.parlour_football.events": "protocol.parlour_football.events",
    "games.parlour_football.settings": "protocol.parlour_football.settings",
    "games.that_football_game.moves": "protocol.that_football_game.moves",
    "referee.events": "protocol.events",
    "referee.messages": "_released.messages",
    "referee.messages:message_schemas": "protocol.schemas:message_schemas",
    "web.setup.replies:Json": "protocol.message:Json",
    # The store and the referee
    "referee.desk": "referee.session",
    "referee.desk:Desk": "_released.referee:Desk",
    "referee.journal": "referee.saved",
    "referee.journal:Journal": "_released.journal:Journal",
    "referee.journal:Standing": "referee.saved:SavedTable",
    **{f"referee.journal:{name}": f"store.errors:{name}" for name in ("JournalError", "JournalDamaged", "is_damage")},
    "referee.offline:OfflineTable.journal": "_released.referee:journal",
    "referee.parts": "referee.devices",
    "referee.parts:Parts": "referee.devices:Devices",
    **{f"referee.referee:Referee.{name}": f"_released.referee:{name}" for name in ("journal", "lock", "terms_for")},
    "referee.referee:Referee.reread_shelves": "referee.referee:Referee.reload_shelved",
    "referee.rival": "referee.probe",
    "referee.rounds:making_rounds": "_released.referee:making_rounds",
    "referee.scorebook:IDLE_STATE": "protocol.states:NO_GAME",
    "referee.schema": "store.schema",
    "referee.scorebook:Scorebook.reread_shelf": "referee.scorebook:Scorebook.reload_shelved",
    "referee.scorebook:Scorebook.standing": "_released.referee:standing",
    "upkeep.copies": "store.copies",
    "upkeep.garbage": "_released.garbage",
    "upkeep.keeper": "upkeep.auto_backup",
    "upkeep.keeper:Keeper": "upkeep.auto_backup:AutoBackup",
    "upkeep.keeper:set_aside": "upkeep.mending:set_aside",
    # Seats, the venue and the web
    "web.play.calls": "seating.calls",
    "web.play.consent": "seating.consent",
    "web.play.controls": "seating.controls",
    "web.play.lobby": "seating.seating",
    "web.play.moves": "seating.moves",
    "web.play.names": "seating.names",
    "web.play.outcomes": "seating.outcomes",
    "web.play.players": "seating.players",
    "web.play.renaming": "seating.renaming",
    "web.play.seats": "seating.seats",
    "web.play.steward": "seating.sync",
    "web.play.wakeups": "seating.changes",
    "web.play.results": "venue.corrections",
    "web.play.who": "web.dependencies",
    "web.play.routes": "web.routes.players",
    "web.play.owner_routes": "web.routes.owner",
    "web.play.table_routes": "web.routes.moves",
    "web.access.door": "seating.access",
    "web.access.guard": "web.guard",
    "web.access.reach": "web.address",
    "web.access.routes": "web.routes.access",
    "web.access.limits": "seating.limits",
    "web.access.owner": "seating.owner",
    "web.access.screens": "seating.screens",
    "web.access.tokens": "seating.tokens",
    "web.cards.computer": "seating.cards.computer",
    "web.cards.seat": "seating.cards.view",
    "web.cards.tables": "seating.cards.tables",
    "web.cards.routes": "web.routes.cards",
    "web.venue.usher": "venue.scheduler",
    "web.venue.venue": "venue.venue",
    "web.venue.routes": "web.routes.venue",
    "web.venue.owner_routes": "web.routes.venue_owner",
    "web.virtual.attendant": "virtual.loop",
    "web.virtual.computer": "virtual.computer.turns",
    "web.virtual.tables": "virtual.tables",
    "web.virtual.routes": "web.routes.virtual",
    "web.watching": "web.routes.watching",
    "web.health": "web.routes.health",
    "web.setup.draft": "upkeep.wizard.draft",
    "web.setup.trial": "upkeep.wizard.trial",
    "web.setup.view": "upkeep.wizard.view",
    "cli.host": "host.wiring",
    "cli.supervision": "host.supervision",
    "cli.camera_link": "host.camera_link",
    "cli.folder_camera": "host.folder_camera",
    "web.feed": "web.fanout",
    "venue.results": "store.results",
    "web.access.reach:Reach": "web.address:SiteAddress",
    "web.cards.tables:Invitation": "store.card_tables:Invitation",
    "web.play.players:Player": "store.players:Player",
    "web.play.seats:Seat": "store.seats:Seat",
    "web.play.seats:Side": "football.teams:Team",
    "web.play.seats:Seating": "store.seats:SeatMap",
    "web.play.seats:Occupant": "store.lineups:Occupant",
    "web.play.lobby:KEPT_BETWEEN_GAMES_S": "seating.seats:KEPT_BETWEEN_GAMES_S",
    "web.venue.usher:LAST_WORD_S": "venue.reservations:LAST_WORD_S",
    "web.venue.venue:STREAM": "seating.changes:VENUE",
    "web.venue.venue:TheVenue": "web.dependencies:TheVenue",
    "web.access.door:OWNER_ONLY": "web.dependencies:OWNER_ONLY",
    "bus.topics:is_real": "protocol.tables:is_real",
    "bus.topics:CARDS_PREFIX": "protocol.tables:TableKind.CARDS",
    "bus.topics:VIRTUAL_PREFIX": "protocol.tables:TableKind.VIRTUAL",
    **_names("venue.tournaments", "venue.competitions", "Tournaments USUAL_SETTINGS MOST_ENTRANTS"),
    **_names("web.access.door", "web.cookies", "OWNER_COOKIE SCREEN_COOKIE"),
    **_names("web.access.tokens", "web.cookies", "Cookie LONGEST_COOKIE_S"),
    **_names("cli.host", "_released.host", "Host running_host"),
    **_names("cli.supervision", "_released.host", "supervise"),
    **_names("web.feed", "_released.fanout", "Feed"),
    **_names("web.play.wakeups", "_released.fanout", "Wakeups"),
    **_names("web.access.limits", "_released.seating", "Allowance Guesses"),
    **_names("web.access.screens", "_released.seating", "Screens"),
    **_names("web.cards.computer", "_released.seating", "Computer"),
    **_names("web.cards.tables", "_released.seating", "CardTables"),
    **_names("web.play.calls", "_released.seating", "SecretCalls"),
    **_names("web.play.consent", "_released.seating", "Requests"),
    **_names("web.play.controls", "_released.seating", "Controls"),
    **_names("web.play.lobby", "_released.seating", "Lobby"),
    **_names("web.play.players", "_released.seating", "Players"),
    **_names("web.play.renaming", "_released.seating", "dress rename remove"),
    **_names("web.play.seats", "_released.seating", "Seats SIDES other"),
    **_names("web.play.steward", "_released.seating", "Steward"),
    **_names("web.play.who", "_released.seating", "Sitting sitting_of"),
    **_names("venue.bracket", "_released.venue", "draw"),
    **_names("venue.results", "_released.venue", "results_of results_under summaries summary"),
    **_names("web.venue.usher", "_released.venue", "Usher"),
    **_names("web.venue.venue", "_released.venue", "Venue"),
    **_names("web.virtual.tables", "_released.venue", "VirtualTables"),
    **_names("web.virtual.attendant", "_released.attendant", "Attendant"),
    **_names("web.app", "_released.web", "create_app"),
    **_names("web.access.door", "_released.web", "Door TheDoor"),
    **_names("web.access.guard", "_released.web", "Guard"),
    **_names("web.access.routes", "_released.web", "invitation qr_code standing first_use sign_in change_password"),
    **_names("web.access.routes", "_released.web", "change_join_code approved_screens approve_screen forget_screen"),
    **_names("web.play.routes", "_released.web", "join me dress sign_out seats sit leave own_view own_stream"),
    **_names("web.play.owner_routes", "_released.web", "rename release remove tables free_seats act correct_score"),
    **_names("web.play.who", "_released.web", "TheLobby"),
    **_names("web.venue.routes", "_released.web", "live join_queue"),
    "web.access.routes:sign_out": "_released.web:sign_owner_out",
    "web.play.owner_routes:players": "_released.web:list_players",
    "web.watching:router": "_released.web:watching_router",
}

_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "parlour":
            return None
        is_package = any(old.startswith(f"{module}.") for old in _OLD_MODULES)
        if not is_package and module not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=is_package)
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Loads what is left of a module, if anything is, and has it answer for the names that it lost."""

    def __init__(self, remainder: Loader | None) -> None:
        self._remainder = remainder

    def exec_module(self, module: ModuleType) -> None:
        if self._remainder:
            module.__loader__ = self._remainder
            self._remainder.exec_module(module)
        name = module.__name__.removeprefix("parlour.")
        if name in _OLD_MODULES:
            vars(module)["__getattr__"] = partial(_find, name)
        for old in MOVED:
            if old.startswith(f"{name}:") and "." in (path := old.partition(":")[2]):
                owner, member = path.split(".")
                setattr(vars(module)[owner], member, _Member(old))


class _Member:
    """Stands in a class for a method or property that it lost."""

    def __init__(self, old: str) -> None:
        self._old = old

    def __get__(self, instance: object, owner: type) -> Any:
        return _follow(self._old, MOVED[self._old]).__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        _follow(self._old, MOVED[self._old]).__set__(instance, value)


def _find(module: str, name: str) -> object:
    old = f"{module}:{name}"
    home = vars(importlib.import_module(f"parlour.{MOVED[module]}")) if module in MOVED else {}
    if name == "__all__":
        renamed = [each.partition(":")[2] for each in MOVED if each.startswith(f"{module}:")]
        names = {*vars(sys.modules[f"parlour.{module}"]), *home, *renamed}
        return sorted(each for each in names if each.isidentifier() and not each.startswith("_"))
    if old in MOVED:
        return _follow(old, MOVED[old])
    if name in home and not name.startswith("__"):
        return _follow(old, f"{MOVED[module]}:{name}")
    raise AttributeError(f"module 'parlour.{module}' has no attribute {name!r}")


def _follow(old: str, new: str) -> Any:
    advice = "" if new.startswith("_") else f"; it is now parlour.{new}"
    warnings.warn(f"parlour.{old} is deprecated{advice}".replace(":", "."), DeprecationWarning, stacklevel=3)
    return pkgutil.resolve_name(f"parlour.{new}")
