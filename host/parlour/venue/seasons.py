"""Seasons, which are named ranges of days, and the games that a leaderboard or an export is asked to cover."""

from datetime import date, timedelta

from parlour.errors import InputError
from parlour.games.game import Refused
from parlour.protocol.competitions import SeasonView
from parlour.seating.errors import NotFound
from parlour.seating.names import checked_name, name_key
from parlour.store.results import ALL_TIME, Scope
from parlour.store.store import Store
from parlour.store.writer import writes
from parlour.venue.days import dawn_of

MOST_SEASONS = 200


class Seasons:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[SeasonView]:
        """Latest first."""
        return self._store.seasons.all()

    def on(self, day: date) -> SeasonView | None:
        """The latest to have begun, of those that take in this day."""
        today = day.isoformat()
        return next((each for each in self.all() if each["first_day"] <= today <= (each["last_day"] or today)), None)

    @writes
    def put(self, season_id: int | None, name: str, first_day: date, last_day: date | None) -> int:
        """With no id, it is a new one. Seasons may overlap."""
        name, others = checked_name(name), [each for each in self.all() if each["id"] != season_id]
        if season_id:
            self._get(season_id)
        _check_order(first_day, last_day)
        if any(name_key(other["name"]) == name_key(name) for other in others):
            raise Refused(f"There is a season called {name} already. Choose another name.")
        if len(others) >= MOST_SEASONS:
            raise Refused(f"There are {MOST_SEASONS} seasons, which is the most. Delete one first.")
        self._tell_screens()
        return self._store.seasons.put(season_id, name, first_day, last_day)

    @writes
    def remove(self, season_id: int) -> None:
        """Its games stay."""
        self._store.seasons.remove(self._get(season_id)["id"])
        self._tell_screens()

    def scope(
        self,
        season_id: int | None = None,
        first_day: date | None = None,
        last_day: date | None = None,
        competition: int | None = None,
    ) -> Scope:
        if season_id:
            if first_day or last_day:
                raise InputError("Ask for a season or for a range of dates, not both.")
            season = self._get(season_id)
            first_day = date.fromisoformat(season["first_day"])
            last_day = date.fromisoformat(season["last_day"]) if season["last_day"] else None
        if competition and not self._store.tournaments.find(competition):
            raise NotFound("There is no such competition.")
        _check_order(first_day, last_day)
        since = dawn_of(first_day) if first_day else ALL_TIME.since
        return Scope(since, dawn_of(last_day + timedelta(days=1)) if last_day else ALL_TIME.until, competition)

    def _tell_screens(self) -> None:
        """The TV reads its leaderboard again. The ratings that are kept stand, since other days are another `Scope`."""
        self._store.games.touch_results(only_adds=True)

    def _get(self, season_id: int) -> SeasonView:
        if not (season := next((each for each in self.all() if each["id"] == season_id), None)):
            raise NotFound("There is no such season.")
        return season


def _check_order(first_day: date | None, last_day: date | None) -> None:
    if first_day and last_day and last_day < first_day:
        raise InputError(f"The last day, {last_day}, is before the first, {first_day}; swap them.")
