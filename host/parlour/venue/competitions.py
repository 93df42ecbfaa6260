"""Running a knockout or a league: entries, the draw, withdrawals, final standings and closing it."""

import random

from parlour.bus.topics import DEFAULT_TABLE
from parlour.games.catalogue import build_game
from parlour.games.game import Refused
from parlour.protocol.competitions import CompetitionLine, Format
from parlour.protocol.events import TABLE_GAME
from parlour.protocol.states import Settings
from parlour.referee.referee import Referee
from parlour.seating.errors import NotFound
from parlour.seating.names import name_key
from parlour.store.writer import writes
from parlour.venue.fixtures import in_words, review_games, stop_games
from parlour.venue.league import League
from parlour.venue.ratings import FIRST_RATING
from parlour.venue.records import Records
from parlour.venue.tournaments import Tournament, load_tournament

# The playbook's tournament play is Pro, where a Big Play is a touchdown.
USUAL_SETTINGS: Settings = {"level": "pro"}
MOST_ENTRANTS = 256
# Every screen is sent each open competition whole.
MOST_IN_A_LEAGUE = 24
MOST_OPEN = 6


class Tournaments:
    """Each change raises Refused if it cannot be made. `which` is an id, or None for the latest open knockout."""

    def __init__(self, referee: Referee, records: Records) -> None:
        self._referee, self._store, self._records = referee, referee.store, records

    def current(self) -> Tournament | None:
        """The latest open knockout."""
        with self._store.snapshot():
            knockouts = [stored for stored in self._store.tournaments.open() if stored.format.kind == "knockout"]
            return load_tournament(self._store, knockouts[-1]) if knockouts else None

    def all(self) -> list[Tournament]:
        return [load_tournament(self._store, stored) for stored in self._store.tournaments.all()]

    def all_open(self) -> list[Tournament]:
        return [load_tournament(self._store, stored) for stored in self._store.tournaments.open()]

    def listed(self) -> list[CompetitionLine]:
        """Latest first."""
        return [
            {"id": stored.id, "name": stored.name, "kind": stored.format.kind, "closed": stored.is_closed}
            for stored in self._store.tournaments.all()
        ]

    def get(self, tournament_id: int) -> Tournament:
        """Open or closed. Raises NotFound."""
        with self._store.snapshot():
            if not (stored := self._store.tournaments.find(tournament_id)):
                raise NotFound("There is no such competition.")
            return load_tournament(self._store, stored)

    def running(self, which: int | None) -> Tournament:
        if not (tournament := self.get(which) if which else self.current()):
            raise Refused("There is no tournament.")
        if tournament.is_closed:
            raise Refused(f"{tournament.name} has been closed.")
        return tournament

    @writes
    def open(self, name: str, settings: Settings) -> None:
        """A knockout that takes the place of the current one, which has to be over."""
        settings = self._checked(settings)
        if (current := self.current()) and current.phase != "over":
            raise Refused(f"{current.name} is still open. Close it first.")
        self.close()
        self._add(name, settings, Format())

    @writes
    def add(self, name: str, settings: Settings, form: Format) -> int:
        """Opens one beside any others, and returns its id."""
        if any(name_key(other.name) == name_key(name) for other in self._store.tournaments.open()):
            raise Refused(f"{name} is open already. Choose another name.")
        return self._add(name, self._checked(settings), form)

    @writes
    def close(self, which: int | None = None) -> None:
        """Its games in play are shelved."""
        if tournament := self.running(which) if which else self.current():
            self._store.tournaments.close(tournament.id, self._store.games.next_id())
            stop_games(self._referee, review_games(self._store, tournament.id))

    @writes
    def enter(self, player: int, which: int | None = None, *, may_be_late: bool = False) -> None:
        """One who is late can join a league until its standings are final, as the last seed."""
        tournament = self.running(which)
        is_late = may_be_late and tournament.league is not None and not tournament.league.is_final
        if tournament.rounds and not is_late:
            raise Refused("The tournament has already started.")
        if entrant := tournament.entrants.get(player):
            if entrant["withdrawn"]:
                raise Refused(f"{entrant['name']} has withdrawn. Put them back instead.")
            return
        most = MOST_IN_A_LEAGUE if tournament.format.kind == "league" else MOST_ENTRANTS
        if len(tournament.entrants) >= most:
            raise Refused(f"The tournament is full, at {most} players.")
        self._store.tournaments.enter(tournament.id, player, len(tournament.entrants) + 1 if is_late else None)

    @writes
    def withdraw(self, player: int, which: int | None = None) -> None:
        """Once it has started, the player loses whatever is still to play, and a game of theirs is shelved."""
        tournament = self.entered(player, which)
        if tournament.rounds:
            self._store.tournaments.withdraw(tournament.id, player)
            stop_games(self._referee, review_games(self._store, tournament.id))
        else:
            self._store.tournaments.drop_entry(tournament.id, player)

    @writes
    def reinstate(self, player: int, which: int | None = None) -> None:
        tournament = self.entered(player, which)
        name, league = tournament.entrants[player]["name"], tournament.league
        if league and league.is_final and player in league.withdrawn:
            raise Refused(f"It is too late to put {name} back: the standings are final. Reopen them first.")
        self._store.tournaments.reinstate(tournament.id, player)
        if lost := review_games(self._store, tournament.id):
            raise Refused(f"It is too late to put {name} back: the tournament has gone on ({in_words(lost)}).")

    @writes
    def start(self, which: int | None = None) -> None:
        """Seeds by rating, and by lot among equals."""
        tournament, records = self.taking_entries(which), self._records.ratings(TABLE_GAME).records
        if len(tournament.entrants) < 2:
            raise Refused("A tournament needs at least two players.")
        players = random.sample(list(tournament.entrants), len(tournament.entrants))
        players.sort(key=lambda player: -(records[player].rating if player in records else FIRST_RATING))
        self._store.tournaments.draw(tournament.id, players, self._store.games.next_id())

    @writes
    def finish_league(self, which: int) -> None:
        """Makes the standings final, which begins the play-offs. What is unplayed counts for nobody."""
        if self._league(which).is_final:
            raise Refused("The standings are final already.")
        self._store.tournaments.set_final_standings(which, True)
        if lost := review_games(self._store, which):
            raise Refused(f"A league game is still being played ({in_words(lost)}).")

    @writes
    def reopen_league(self, which: int) -> None:
        if not (league := self._league(which)).is_final:
            raise Refused("The standings are not final.")
        self._store.tournaments.set_final_standings(which, False)
        self._store.tournaments.drop_forfeits_from(which, league.format.legs)
        if lost := review_games(self._store, which):
            raise Refused(f"The play-offs have begun ({in_words(lost)}). Strike those games out first.")

    def taking_entries(self, which: int | None = None) -> Tournament:
        if (tournament := self.running(which)).rounds:
            raise Refused("The tournament has already started.")
        return tournament

    def entered(self, player: int, which: int | None) -> Tournament:
        if player not in (tournament := self.running(which)).entrants:
            raise Refused("That player is not in the tournament.")
        return tournament

    def _league(self, which: int) -> League:
        if not (league := (tournament := self.running(which)).league):
            raise Refused(f"{tournament.name} has no standings.")
        return league

    def _checked(self, settings: Settings) -> Settings:
        if settings.get("doubles"):
            raise Refused("A competition is between single players, so its games cannot be doubles.")
        return build_game(TABLE_GAME, {**USUAL_SETTINGS, **settings}, self._referee.table_for(DEFAULT_TABLE)).settings

    def _add(self, name: str, settings: Settings, form: Format) -> int:
        if len(self._store.tournaments.open()) >= MOST_OPEN:
            raise Refused(f"{MOST_OPEN} competitions are open, which is the most. Close one first.")
        return self._store.tournaments.add(name, settings, form)
