"""Sitting, queueing, playing and the passing of time."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from parlour.referee.session import IDLE_S
from parlour.seating.lineups import roster_of
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S
from parlour.venue.ratings import rate
from parlour.venue.reservations import LAST_WORD_S
from tests.venue.any_evening.competitions import FORMATS
from tests.venue.any_evening.evening import NAMES, TABLES, Evening, either, names, pauses, tables


class Seats(Evening):
    # Seats and the queue

    @initialize(
        entrants=st.sampled_from([4, 0, 2]),
        form=st.sampled_from([None, *FORMATS[:-1]]),
        queued=st.sampled_from([0, 3]),
        pauses=st.lists(pauses, max_size=3),
    )
    def open_the_doors(self, entrants, form, queued, pauses):
        """Some games come first, since most faults need a result to go wrong."""
        self.club.send("console", "dials", "mian", home=0, away=0)
        if entrants and form:
            self.open_another_and_its_first_night(form, entrants, absent=0)
        elif entrants:
            self.do(lambda: self.club.draw(*NAMES[:entrants]))
        for name in NAMES[len(NAMES) - queued :]:
            self.queue(name)
        for pause_s in pauses:
            self.play_to_the_end("main", 0, pause_s)

    @rule(name=names, table=tables)
    def sit(self, name, table):
        self.do(lambda: self.club.sit(name, at=table), by=name, at=table)

    @rule(table=tables, which=either, successor=st.none() | names, in_mid_game=st.booleans())
    def leave(self, table, which, successor, in_mid_game):
        if in_mid_game and table not in self.in_play():
            self.press_new_game(table)
        if name := self.one_of(table, which):
            self.do(lambda: self.club.leave(name, at=table))
        if successor:
            self.sit(successor, table)

    @rule(name=names)
    def queue(self, name):
        self.do(lambda: self.club.queue(name))

    # Games

    @rule(table=tables)
    def press_new_game(self, table):
        self.do(lambda: self.club.start(table))

    @rule(table=tables, which=either)
    def flip_the_coin(self, table, which):
        if (name := self.one_of(table, which)) and table not in self.in_play():
            self.do(lambda: self.club.tap(name, "new_game", table), by=name, at=table)

    @rule(table=tables, which=either, pause_s=pauses)
    def play_to_the_end(self, table, which, pause_s):
        if table not in self.in_play():
            self.press_new_game(table)
        if game := self.in_play().get(table):
            self.do(lambda: self.club.end(self.winner_of(game, which), table))
            self.here[table] |= self.seated[table]
            self.wait(pause_s)

    @rule(table=tables, which=either)
    def wander_off_and_let_others_play(self, table, which):
        self.wait(KEPT_BETWEEN_GAMES_S)
        self.play_to_the_end(table, which, 0)

    @rule(table=tables, which=either, name=names, sits_first=st.booleans())
    def have_second_thoughts_as_a_seat_changes_hands(self, table, which, name, sits_first):
        self.play_to_the_end(table, which, LAST_WORD_S)
        self.leave(table, which, name if sits_first else None, in_mid_game=False)
        self.correct(0, which, 18)
        self.step_in(table, "undo")
        self.sit(name, table)

    @rule(table=tables, event=st.sampled_from(["undo", "shelve", "resume"]))
    def step_in(self, table, event):
        stored = self.club.store.tournaments
        awaited = {
            game.game_id
            for tournament in self.club.venue.tournaments.all_open()
            for game in stored.games(tournament.id)
            if tournament.awaits(game)
            and not any(
                other.is_in_play and other.fixture == game.fixture and other.table_id != table
                for other in stored.on_tables()
            )
        }
        before = self.club.state(table)["game_id"]
        self.do(lambda: self.club.send("owner", event, table))
        if (game := self.in_play().get(table)) and event != "shelve":
            self.here[table] |= self.seated[table]
            self.fixtures -= set() if game in awaited or game == before else {game}

    @rule(number=st.integers(0, 3), which=either, points=st.sampled_from([18, 28]))
    def correct(self, number, which, points):
        if games := sorted(self.ended_at, reverse=True):
            game = games[number % len(games)]
            self.do(lambda: self.club.correct(game, self.winner_of(game, which), points))
            assert self.club.match(game).is_over

    # Time

    @rule(seconds=st.sampled_from([LAST_WORD_S, KEPT_BETWEEN_GAMES_S, IDLE_S]))
    def wait(self, seconds):
        self.club.time += seconds
        if seconds >= KEPT_BETWEEN_GAMES_S:
            self.here = {table: set() for table in TABLES}
        self.do(lambda: None)

    @rule()
    def restart(self):
        """The host cannot know how long it was down, so seats and finished games get their time again."""
        self.club.restart()
        self.here = {table: set(seated) for table, seated in self.seated.items()}
        self.ended_at = dict.fromkeys(self.ended_at, self.club.time)
        self.do(lambda: None)

    # What always holds

    @invariant()
    def a_finished_game_s_players_never_change(self):
        assert {game: self.club.store.lineups.roster(game) for game in self.owners} == self.owners

    @invariant()
    def nobody_is_rated_for_a_game_that_they_did_not_play(self):
        club, rated = self.club, Counter()
        for game in club.venue.records.ratings("parlour-football").changes:
            assert club.players_of(game) <= self.played[game]
            rated.update(club.players_of(game))
        assert rated == {name: sum(record) for name, record in club.records.items()}

    @invariant()
    def ratings_that_were_kept_and_added_to_are_those_worked_out_afresh(self):
        afresh = rate(self.club.store.results.rated("parlour-football"))
        kept = self.club.venue.records.ratings("parlour-football")
        assert (list(kept.records.items()), kept.changes) == (list(afresh.records.items()), afresh.changes)

    @invariant()
    def nobody_plays_on_in_another_s_name(self):
        for table, game in self.in_play().items():
            roster, places = self.club.store.lineups.roster(game), self.club.seating.places(table)
            for side, seated in roster_of(self.seats(table)).items():
                assert len({*roster[side], *seated}) <= places
                assert set(seated).isdisjoint(set(roster[side.other]) - set(roster[side]))

    @invariant()
    def nobody_is_sent_to_a_table_that_does_not_exist(self):
        assert not self.club.seated("mian")
