"""Running knockouts and leagues, side by side and over several nights."""

import itertools
from collections import Counter
from functools import partial

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from parlour.venue.corrections import strike
from parlour.venue.reservations import LAST_WORD_S
from tests.venue.any_evening.evening import NAMES, TABLES, Evening, either, names, tables

FORMATS = [
    {"kind": "league", "playoffs": 2},
    {"kind": "league", "best_of": 3},
    {"kind": "league", "legs": 2, "playoffs": 4, "playoff_best_of": 3},
    {"best_of": 3, "by_nights": True},
    {},
]
DAY_S = 24 * 3600
numbers = st.integers(0, 5)
while_any_is_open = precondition(lambda self: self.club.store.tournaments.open())


class Competitions(Evening):
    def __init__(self):
        super().__init__()
        self.checked_in = {}  # by competition whose night is open
        self.by_nights = set()
        self.forfeits = {}  # by competition, stage and pair: who gave it up
        self.struck = set()

    def open_ones(self):
        return self.club.venue.tournaments.all_open()

    def pick(self, number):
        return (tournaments := self.open_ones())[-1 - number % len(tournaments)]

    def pick_due(self, number):
        ready = [due for tournament in reversed(self.open_ones()) for due in tournament.ready.values()]
        return ready[number % len(ready)] if ready else None

    def change(self, change, note=lambda: None):
        """`note` keeps the account, if the change is not refused."""
        self.do(lambda: (self.club.venue.change(change), note()))

    # Opening and closing

    @rule(entrants=st.lists(names, min_size=2, unique=True))
    def hold_a_new_tournament(self, entrants):
        self.do(self.club.venue.close_tournament if self.club.tournament else lambda: self.club.draw(*entrants))

    @rule(form=st.sampled_from(FORMATS), entrants=st.sampled_from([3, 4, 2]), absent=st.integers(0, 1))
    def open_another_and_its_first_night(self, form, entrants, absent):
        before = len(self.open_ones())
        self.do(lambda: self.club.compete(*NAMES[:entrants], **form))
        if form and len(self.open_ones()) > before:
            self.by_nights.add(self.pick(0).id)
            self.open_a_night(0, None, absent)

    @while_any_is_open
    @rule(number=numbers)
    def close_one(self, number):
        self.do(partial(self.club.venue.close_tournament, self.pick(number).id))

    @while_any_is_open
    @rule(number=numbers)
    def make_the_standings_final_or_reopen_them(self, number):
        tournament, tournaments = self.pick(number), self.club.venue.tournaments
        if tournament.league and tournament.league.is_final:
            self.change(partial(tournaments.reopen_league, tournament.id))
        else:
            self.change(partial(tournaments.finish_league, tournament.id))

    # Entrants and nights

    @while_any_is_open
    @rule(number=numbers, people=st.lists(names, min_size=1, unique=True))
    def withdraw(self, number, people):
        for name in people:
            self.do(partial(self.club.venue.withdraw, self.club.player(name), self.pick(number).id))

    @while_any_is_open
    @rule(number=numbers, name=names)
    def put_back_or_enter_late(self, number, name):
        tournament, player = self.pick(number), self.club.player(name)
        if player.id in tournament.entrants:
            self.do(partial(self.club.venue.reinstate, player, tournament.id))
        else:
            self.do(partial(self.club.venue.enter_by_name, name, tournament.id))

    @while_any_is_open
    @rule(number=numbers, rounds=st.sampled_from([None, 1]), absent=st.integers(0, 1))
    def open_a_night(self, number, rounds, absent):
        which = self.pick(number).id

        def note():
            self.by_nights.add(which)
            self.checked_in.setdefault(which, set())

        self.change(partial(self.club.venue.nights.open, which, rounds), note)
        for name in NAMES[absent:]:
            self.check_in(which, name)

    def check_in(self, which, name):
        check_in = partial(self.club.venue.nights.check_in, which, self.club.player(name).id)
        self.change(check_in, lambda: self.checked_in[which].add(name))

    @while_any_is_open
    @rule(number=numbers, name=names)
    def come_or_go(self, number, name):
        if name in (here := self.checked_in.get(which := self.pick(number).id, ())):
            self.change(partial(self.club.venue.nights.check_out, which, self.club.player(name).id))
            here.remove(name)
        else:
            self.check_in(which, name)

    @while_any_is_open
    @rule(number=numbers, forgets=st.booleans())
    def close_the_night(self, number, forgets):
        if forgets:
            self.checked_in = {}
            self.wait(DAY_S)
        else:
            self.by_nights.add(which := self.pick(number).id)
            self.checked_in.pop(which, None)
            self.change(partial(self.club.venue.nights.close, which))

    # Fixtures

    @while_any_is_open
    @rule(winners=st.lists(either, min_size=1, max_size=4))
    def play_whoever_is_called(self, winners):
        for which in winners:
            if table := next((table for table in TABLES if self.called[table]), None):
                self.play_to_the_end(table, which, LAST_WORD_S)

    @while_any_is_open
    @rule(number=numbers, table=tables)
    def start_a_fixture(self, number, table):
        if not (due := self.pick_due(number)):
            return

        def note():
            game = self.club.state(table)["game_id"]
            self.played[game] = self.club.names(due.players)
            self.fixtures.add(game)
            assert self.club.store.tournaments.game(game).fixture == due.key

        self.change(partial(self.club.venue.officiating.start, due.tournament_id, due.key, table), note)

    @while_any_is_open
    @rule(number=numbers, scores=st.lists(st.sampled_from([(21, 7), (3, 14)]), min_size=1, max_size=2))
    def enter_a_result_from_paper(self, number, scores):
        if not (due := self.pick_due(number)):
            return
        games = range(first := self.club.store.games.next_id(), first + len(scores))

        def note():
            self.played |= dict.fromkeys(games, self.club.names(due.players))
            self.ended_at |= dict.fromkeys(games, self.club.time)
            self.fixtures.update(games)

        enter = self.club.venue.officiating.enter_result
        self.change(partial(enter, due.tournament_id, due.fixture.stage, due.fixture.players, scores), note)

    @while_any_is_open
    @rule(number=numbers, which=either, takes_one_back=st.booleans())
    def give_a_forfeit(self, number, which, takes_one_back):
        officiating = self.club.venue.officiating
        if takes_one_back and self.forfeits:
            key = list(self.forfeits)[number % len(self.forfeits)]
            self.change(partial(officiating.take_back_forfeit, *key), lambda: self.forfeits.pop(key))
        elif due := self.pick_due(number):
            key, loser = (due.tournament_id, due.key), due.fixture.players[which]
            self.change(partial(officiating.forfeit, *key, loser), lambda: self.forfeits.update({key: loser}))

    @precondition(lambda self: self.ended_at)
    @rule(number=numbers)
    def strike_a_game_out_or_count_it_again(self, number):
        game = sorted(self.ended_at, reverse=True)[number % len(self.ended_at)]
        self.struck ^= {game}
        self.change(partial(strike, self.club.referee, game, is_struck=game in self.struck))

    # What always holds

    @invariant()
    def a_fixture_s_game_is_rated_only_while_it_counts_there(self):
        rated, counted = self.club.venue.records.ratings("parlour-football").changes.keys(), []
        for tournament in self.club.venue.tournaments.all():
            counted += [game.game_id for _, stage in tournament.rounds for fixture in stage for game in fixture.games]
        assert sorted(counted) == sorted(self.fixtures & rated)
        assert not self.struck & rated

    @invariant()
    def standings_are_a_recount_of_the_games_and_seed_the_play_offs(self):
        for tournament in self.club.venue.tournaments.all():
            if not (league := tournament.league):
                continue
            wins, losses = self.recount(tournament)
            lines = {line["player"]: (line["wins"], line["losses"]) for line in league.standings}
            assert lines == {player: (wins[player], losses[player]) for player in tournament.entrants}
            assert list(lines.values()) == sorted(lines.values(), key=lambda line: (-line[0], line[1]))
            if tournament.bracket:
                seeded = [player for player in lines if player not in league.withdrawn][: tournament.format.playoffs]
                assert {player for fixture in tournament.bracket[0] for player in fixture.pair} == set(seeded)
                assert tournament.bracket[0][0].players[0] == seeded[0]

    def recount(self, tournament):
        store, wins, losses = self.club.store, Counter(), Counter()
        games = [game for game in store.tournaments.games(tournament.id) if game.is_finished and not game.is_void]
        pairs = map(frozenset, itertools.combinations(tournament.entrants, 2))
        for key in itertools.product(range(tournament.format.legs), pairs):
            results = [store.results.summary(game.game_id) for game in games if game.fixture == key]
            won = Counter(game["players"][game["winner"]] for game in results if game["game_id"] not in self.struck)
            assert won.total() <= tournament.format.best_of
            beaten = [min(key[1] - {player}) for player in won if 2 * won[player] > tournament.format.best_of]
            gone = [player for player in tournament.league.withdrawn if player in key[1]]
            if loser := next(filter(None, [*beaten, self.forfeits.get((tournament.id, key)), *gone]), None):
                losses[loser] += 1
                wins.update(key[1] - {loser})
        return wins, losses

    def may_be_called(self, tournament, pair):
        return tournament.id not in self.by_nights or pair <= self.checked_in.get(tournament.id, set())

    @invariant()
    def only_those_who_have_checked_in_are_called_and_to_one_table(self):
        called = Counter()
        for table in TABLES:
            game, seated = self.club.state(table)["game_id"], self.seated[table]
            given = {seat.name for seat in self.seats(table).values() if seat.for_fixture}
            if given and table not in self.in_play():
                is_playing_on = game in self.fixtures and seated <= self.played[game]
                assert is_playing_on or self.has_just_ended(table) or self.is_wanted(seated)
                called.update(() if is_playing_on else given)
        assert set(called.values()) <= {1}

    def is_wanted(self, pair):
        return any(
            self.club.names(due) == pair and self.may_be_called(tournament, pair)
            for tournament in self.open_ones()
            for due in tournament.due
        )

    @invariant()
    def a_free_table_never_waits_while_a_fixture_is_due(self):
        due, in_play, tournaments = self.due(), self.in_play(), self.club.venue.tournaments
        playing = self.fixtures.intersection(in_play.values())
        for game in map(self.club.store.tournaments.game, playing):
            assert game.fixture in tournaments.get(game.tournament_id).ready, "a dead game"
        held = [
            table for table in TABLES if table in in_play or self.has_just_ended(table) or self.seated[table] in due
        ]
        busy = set().union(*(self.seated[table] for table in held), *(self.played[game] for game in playing))
        just_met = [game.players for game in self.club.store.tournaments.on_tables()]
        for tournament in self.open_ones() if len(held) < len(TABLES) else ():
            reach = (tournament.night and tournament.night.rounds) or len(tournament.rounds)
            for each in tournament.ready.values():
                # Two who have just met may be kept waiting for their other leg.
                is_rematch = tournament.format.legs > 1 and each.players in just_met
                if not is_rematch and each.round_index < reach and not busy & (pair := self.club.names(each.players)):
                    assert not self.may_be_called(tournament, pair)

    @invariant()
    def nobody_who_has_withdrawn_is_handed_the_title(self):
        for tournament in self.open_ones():
            if tournament.champion and tournament.bracket:
                final = tournament.bracket[-1][0]
                assert final.result or final.is_forfeit or not tournament.entrants[tournament.champion]["withdrawn"]
