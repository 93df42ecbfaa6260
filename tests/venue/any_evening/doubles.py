"""Playing two to a side."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from parlour.football.teams import Team
from parlour.seating import doubles
from parlour.seating.lineups import all_of
from parlour.seating.seats import everyone
from tests.support.plays import piece
from tests.venue.any_evening.evening import NAMES, TABLES, Evening, either, names, pauses, tables


class Doubles(Evening):
    def arrange(self, table, which, action):
        if name := self.one_of(table, which):
            self.do(partial(action, self.club.seating, table, self.club.player(name)), by=name, at=table)

    @rule(table=tables, people=st.permutations(NAMES), count=st.sampled_from([4, 3]), pause_s=st.none() | pauses)
    def get_up_a_game_of_doubles(self, table, people, count, pause_s):
        self.sit(people[0], table)
        self.set_the_table(table, 0, True)
        for name in people[1:count]:
            self.sit(name, table)
        self.press_new_game(table)
        self.take_shots(table, ["middle"])
        if pause_s is not None:
            self.play_to_the_end(table, 0, pause_s)

    @rule(table=tables, which=either, is_doubles=st.booleans())
    def set_the_table(self, table, which, is_doubles):
        self.arrange(table, which, partial(doubles.set_table, doubles=is_doubles))

    @rule(table=tables, which=either)
    def change_partners(self, table, which):
        self.arrange(table, which, doubles.change_partners)

    @rule(table=tables, which=either, side=st.sampled_from(Team))
    def share_a_phone(self, table, which, side):
        self.set_the_table(table, which, True)
        self.arrange(table, which, lambda seating, *place: seating.sit(*place, side, "A guest"))

    @rule(table=tables)
    def ask_the_board_for_doubles(self, table):
        self.do(lambda: self.club.send("board", "new_game", table, doubles=True))

    @rule(name=names, partner=names, agrees=st.booleans())
    def queue_as_a_pair(self, name, partner, agrees):
        players = self.club.player(name), self.club.player(partner)
        for player, other in (players, players[::-1])[: 1 + agrees]:
            self.do(partial(self.club.venue.join_queue, player, other.name))

    @rule(table=tables, places=st.lists(st.sampled_from(["middle", "turnover"]), min_size=1, max_size=2))
    def take_shots(self, table, places):
        for place in places if "shooter" in self.club.state(table) and table in self.in_play() else ():
            if self.club.state(table)["phase"] == "calls":
                self.club.send("console", "calls", table, offense="run", defense="run")
            self.do(partial(self.club.send, "console", "shot", table, puck=piece(place)))
            self.here[table] |= self.seated[table]

    # What always holds

    @invariant()
    def partners_take_their_shots_in_turn(self):
        for table, game in self.in_play().items():
            state = self.club.state(table)
            if "shooter" in state:
                shots = [entry.ruling["team"] for _, entry in self.club.match(game).plays if entry.ruling.get("shot")]
                assert state["shooter"] == shots.count(state["possession"]) % 2

    @invariant()
    def a_doubles_game_is_rated_for_its_four_and_never_as_singles(self):
        club, rated = self.club, Counter()
        pairs = club.venue.records.ratings("doubles")
        for game in pairs.changes:
            assert len(club.players_of(game)) == 4
            assert club.players_of(game) <= self.played[game]
            rated.update(club.players_of(game))
        assert rated == {
            line["name"]: line["wins"] + line["losses"] for line in club.venue.records.leaderboard("doubles")
        }
        assert sum(record.rating - 1500 for record in pairs.records.values()) == pytest.approx(0, abs=1e-6)
        for game in club.venue.records.ratings("parlour-football").changes:
            assert "partners" not in club.store.results.summary(game)
            assert len(all_of(club.store.lineups.roster(game))) == 2

    @invariant()
    def nobody_has_two_seats_at_a_table(self):
        for table in TABLES:
            assert len(everyone(self.seats(table))) == len(self.club.seated(table))

    @invariant()
    def no_opponent_acts_for_a_side_that_has_a_phone_of_its_own(self):
        for seat in (seat for table in TABLES for seat in self.seats(table).values()):
            players, holders = {s.player.id for s in seat.members}, {s.holder for s in seat.members}
            assert holders <= players or holders.isdisjoint(players)
