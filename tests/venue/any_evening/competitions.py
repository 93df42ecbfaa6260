"""Running competitions."""

from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from tests.venue.any_evening.evening import TABLES, Evening, names


class Competitions(Evening):
    # The tournament

    @rule(entrants=st.lists(names, min_size=2, unique=True))
    def hold_a_new_tournament(self, entrants):
        self.do(self.club.venue.close_tournament if self.club.tournament else lambda: self.club.draw(*entrants))

    @rule(people=st.lists(names, min_size=1, unique=True))
    def withdraw(self, people):
        for name in people:
            self.do(partial(self.club.venue.withdraw, self.club.player(name)))

    @rule(name=names)
    def put_back(self, name):
        self.do(lambda: self.club.venue.reinstate(self.club.player(name)))

    # What always holds

    @invariant()
    def a_tournament_game_is_rated_only_while_it_is_in_its_bracket(self):
        brackets = [tournament.bracket for tournament in self.club.venue.tournaments.all()]
        counted = {each.result.game_id for bracket in brackets for stage in bracket for each in stage if each.result}
        assert counted == self.fixtures & self.club.venue.records.ratings("parlour-football").changes.keys()

    @invariant()
    def a_free_table_never_waits_while_a_fixture_is_due(self):
        due, in_play = self.due(), self.in_play()
        assert all(self.played[game] in due for game in self.fixtures.intersection(in_play.values())), "a dead game"
        held = {table for table in TABLES if table in in_play or self.has_just_ended(table)}
        busy = {name for table in held for name in self.seated[table]}
        waiting = [
            pair for pair in due if pair not in self.seated.values() and not (pair & busy or self.is_in_play(pair))
        ]
        assert not (waiting and any(self.seated[table] not in due for table in TABLES if table not in held))

    @invariant()
    def nobody_who_has_withdrawn_is_handed_the_title(self):
        if (tournament := self.club.tournament) and tournament.champion:
            assert tournament.bracket[-1][0].result or not tournament.entrants[tournament.champion]["withdrawn"]
