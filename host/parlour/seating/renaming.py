"""Changing a player's name or look everywhere that it shows."""

from dataclasses import replace

from parlour.games.game import Refused
from parlour.seating.changes import VENUE
from parlour.seating.names import checked_name, name_key
from parlour.seating.seating import PHONE, Seating
from parlour.store.players import Player
from parlour.store.seats import Seat

REMOVED_NAME = "Former player"


def set_look(seating: Seating, player: Player, color: str | None, logo: str | None) -> None:
    def work() -> None:
        seating.store.players.set_look(player.id, color, logo)
        _show(seating, replace(player, color=color, logo=logo))

    seating.store.write(work)


def rename(seating: Seating, player: Player, typed: str, *, bar: bool = True) -> None:
    """With `bar`, nobody may take the old name for a while."""
    name = checked_name(typed)

    def work() -> None:
        if (holder := seating.players.find(name)) and holder.id != player.id:
            raise Refused(f"{name} is another player's name. Choose a different one.")
        if bar and not holder:
            seating.players.barred.add(player.name)
        _rewrite(seating, player, name, name_key(name))

    seating.store.write(work)


def remove(seating: Seating, player: Player) -> None:
    """The games stay, since they are the opponents' too. Nobody may take the name for a while."""

    def work() -> None:
        seating.sign_out(player)
        seating.players.pins.forget(player)
        seating.players.barred.add(player.name)
        _rewrite(seating, player, REMOVED_NAME, None)

    seating.store.write(work)


def _rewrite(seating: Seating, player: Player, name: str, key: str | None) -> None:
    store = seating.store
    store.players.rename(player.id, name, key)
    for game_id, side, is_second in store.lineups.games_of(player.id):
        field = "partner" if is_second else "name"
        store.games.rename_team(game_id, side, name, field)
        store.events.rename_team(game_id, side, player.name, name, field)
    seating.referee.reload_shelved()
    _show(seating, replace(player, name=name))


def _show(seating: Seating, player: Player) -> None:
    """On the tables whose game the player is in, finished or not."""
    seat = Seat.of(player)
    seating.store.games.touch_results()
    for table_id in seating.referee.table_ids():
        if not (match := seating.referee.match(table_id)):
            continue
        for side, occupants in seating.store.lineups.roster(match.id).items():
            if seat.occupant in occupants:
                theirs = seat.look if occupants[0] == seat.occupant else {"partner": seat.name}
                look = {**getattr(match.teams, side).model_dump(), **theirs}
                seating.referee.act(table_id, PHONE, {"type": "teams", side.value: look})
    for topic in (*seating.tables_of(player), VENUE):
        seating.changes.announce_on_commit(topic)
