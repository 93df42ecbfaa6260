"""The referee, seating and the venue with no server and no threads, on a clock that moves only when told to."""

from contextlib import ExitStack

from parlour.football.teams import Team
from parlour.host.services import build_services
from parlour.protocol.competitions import Format
from parlour.referee.clock import Clock
from parlour.referee.folder import DataFolder
from parlour.referee.saved import load_match
from parlour.seating.doubles import set_table
from parlour.seating.lineups import all_of
from parlour.seating.seats import everyone, members
from parlour.store.store import Store
from parlour.venue.reservations import LAST_WORD_S
from parlour.web.address import SiteAddress
from tests.support.plays import REFERENCE

OPENED_AT = 1_800_000_000.0


class Club(ExitStack):
    """People go by name, and join when first named. With no `journal`, the store is in memory."""

    def __init__(self, folder, tables=(), journal=None):
        super().__init__()
        self.folder, self.tables, self.time = DataFolder.at(folder), ["main", *tables], 0.0
        self.store = self.enter_context(Store(journal))
        self.restart()

    def restart(self):
        """Everything but the store is built anew."""
        clock = Clock(steady=lambda: self.time, wall=lambda: OPENED_AT + self.time)
        self.services = build_services(self.store, self.folder, lambda _: REFERENCE, SiteAddress(), clock)
        self.referee, self.seating, self.venue = self.services.referee, self.services.seating, self.services.venue
        for table_id in self.tables:
            self.referee.keep(table_id)

    def catch_up(self):
        """What the host's own threads do several times a second."""
        self.referee.tick()
        self.seating.free_idle_seats()
        self.venue.scheduler.make_round_if_needed()

    def wait(self, seconds=LAST_WORD_S):
        self.time += seconds
        self.catch_up()

    # People

    def player(self, name):
        return self.seating.players.find(name) or self.seating.join(name, "")[0]

    def sit(self, *names, at="main"):
        for name in names:
            self.seating.sit(at, self.player(name))

    def sit_doubles(self, home, away, at="main", guests=()):
        """Each of the `guests` shares their partner's phone."""
        self.seating.sit(at, self.player(home[0]), Team.HOME)
        set_table(self.seating, at, self.player(home[0]), doubles=True)
        for side, names in zip(Team, (home, away), strict=True):
            for name in names:
                guest = name if name in guests else None
                self.seating.sit(at, self.player(names[0] if guest else name), side, guest)

    def leave(self, *names, at="main"):
        for name in names:
            self.seating.leave(at, self.player(name))

    def queue(self, *names):
        for name in names:
            self.venue.join_queue(self.player(name))

    def tap(self, name, type, at="main", **fields):
        """A move on a phone."""
        return self.services.controls.move(
            at, self.player(name), {"type": type, "play": self.state(at)["play"], **fields}
        )

    # Games

    def send(self, source, type, at="main", **fields):
        return self.referee.act(at, source, {"type": type, **fields})["game_id"]

    def start(self, at="main"):
        """With the board's button, which anyone can press."""
        return self.send("board", "new_game", at)

    def score_for(self, game_id, winner, points=28, conceded=14):
        """`winner` is a name, or a side."""
        teams = self.match(game_id).teams
        return {side: points if winner in (side, team.name, team.partner) else conceded for side, team in teams}

    def end(self, winner, at="main"):
        return self.send("console", "correction", at, score=self.score_for(self.state(at)["game_id"], winner))

    def play(self, winner, at="main"):
        """A whole game between those seated, and the pause after it."""
        self.start(at)
        game_id = self.end(winner, at)
        self.wait()
        return game_id

    def correct(self, game_id, winner, points=28):
        self.venue.correct_score(game_id, self.score_for(game_id, winner, points))

    def draw(self, *names):
        """The names are in the order of their seeds."""
        self.venue.open_tournament("Cup", {})
        self._seed(self.tournament.id, names)

    def compete(self, *names, **form):
        """The same for a competition of any format, beside whatever is open. Returns its id."""
        name = f"Series {len(self.store.tournaments.all()) + 1}"
        self._seed(which := self.venue.tournaments.add(name, {}, Format(**form)), names)
        return which

    def _seed(self, which, names):
        for name in names:
            self.venue.enter(self.player(name), which)
        seeds = [self.player(name).id for name in names]
        self.venue.change(lambda: self.store.tournaments.draw(which, seeds, self.store.games.next_id()))

    # How things stand

    def state(self, at="main"):
        return self.referee.state(at)

    def match(self, game_id):
        return load_match(self.store, game_id)

    def seated(self, at="main"):
        return {seat.name for seat in everyone(self.seating.seats.at(at))}

    def sides(self, at="main"):
        """The names on Home's seats, and on Away's."""
        return [[seat.name for seat in members(self.seating.seats.at(at), side)] for side in Team]

    def names(self, player_ids):
        return {self.seating.players.get(each).name for each in player_ids if each}

    def players_of(self, game_id):
        return self.names(occupant.player for occupant in all_of(self.store.lineups.roster(game_id)))

    @property
    def records(self):
        """Wins and losses."""
        lines = self.venue.records.leaderboard("parlour-football")
        return {line["name"]: (line["wins"], line["losses"]) for line in lines}

    @property
    def tournament(self):
        return self.venue.tournaments.current()

    @property
    def champion(self):
        return next(iter(self.names([self.tournament.champion])), None)
