"""A site with players in it, and quick ways to a result."""

from parlour.seating.seats import everyone
from parlour.store.seats import Seat
from parlour.venue.reservations import LAST_WORD_S
from tests.support.phones import Site, accepted
from tests.support.plays import piece


class Bar(Site):
    def __enter__(self):
        super().__enter__()
        self.people = getattr(self, "people", {})
        self.owner = self.owner_phone()
        return self

    def person(self, name):
        if name not in self.people:
            self.people[name] = self.phone().join(name)
        return self.people[name]

    def player(self, name):
        return self.seating.players.get(self.person(name).player_id)

    def get(self, path, **query):
        return accepted(self.owner.get(path, params=query))

    def start(self, home, away, table_id="main", **settings):
        self.seating.assign(table_id, {"home": Seat.of(self.player(home)), "away": Seat.of(self.player(away))})
        return self.seating.start_game(table_id, settings, flip=False)["game_id"]

    def down(self, place, offense="run", defense="pass", **shot):
        self.act("calls", offense=offense, defense=defense)
        return self.act("shot", puck=piece(place), **shot)

    def end(self, winner, table_id="main"):
        teams = self.referee.state(table_id)["teams"]
        score = {side: 21 if team["name"] == winner else 7 for side, team in teams.items()}
        return self.referee.act(table_id, "console", {"type": "correction", "score": score})["game_id"]

    def beats(self, winner, loser, table_id="main", **settings):
        self.start(winner, loser, table_id, **settings)
        return self.end(winner, table_id)

    def seated(self, table_id="main"):
        return {seat.name for seat in everyone(self.seating.seats.at(table_id))}

    def pass_time(self, seconds=LAST_WORD_S):
        self.venue.scheduler.make_round()
        self.wait(seconds)
        self.venue.scheduler.make_round()

    @property
    def ratings(self):
        return {line["name"]: line["rating"] for line in self.get("/api/leaderboard")}

    @property
    def waiting(self):
        return [player["name"] for player in self.get("/api/venue")["queue"]]

    @property
    def tournament(self):
        return self.get("/api/venue")["tournament"]

    def draw(self, *names, **settings):
        accepted(self.owner.post("/api/owner/tournament", json={"name": "Cup", "settings": settings}))
        for name in names:
            accepted(self.person(name).post("/api/tournament/entry"))
        accepted(self.owner.post("/api/owner/tournament/start"))

    def play_fixture(self, winner, table_id="main"):
        self.seating.start_game(table_id, {})
        game_id = self.end(winner, table_id)
        self.pass_time()
        return game_id
