"""Changing phones, strangers who type a name, rude names, the owner's freeing of a seat, and a loser's next turn."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from parlour.games.game import Refused
from parlour.seating import ejecting, moving, renaming
from parlour.seating.access import Visitor
from parlour.seating.errors import Needs, NotFound
from parlour.seating.seats import everyone
from parlour.seating.tokens import hash_of
from tests.venue.any_evening.evening import NAMES, TABLES, either, names, tables
from tests.venue.any_evening.seats import Seats

STRANGER, PIN = hash_of(""), "2704"


class Regulars(Seats):
    def __init__(self):
        super().__init__()
        self.phones = {}  # by name: the player's id, and the hash of their phone's token
        self.old_phones, self.old_links, self.with_pins, self.barred = set(), set(), set(), set()

    def note_phone(self, name, arrival):
        player, token = arrival
        player_id, old_phone = self.phones.get(name, (player.id, STRANGER))
        self.old_phones.add(old_phone)
        self.phones[name] = player_id, hash_of(token)

    def by_pin(self, name):
        visitor = Visitor("", True, STRANGER, STRANGER)
        return moving.with_pin(self.club.seating, self.club.services.access, visitor, name, PIN, STRANGER)

    def places(self):
        return self.club.store.seats.all(), self.club.venue.queue.players()

    # Few have a PIN, because each use of one takes a twentieth of a second.
    @rule(name=names, sets_pin=st.integers(0, 9).map(lambda number: number == 9))
    def move_to_a_new_phone(self, name, sets_pin):
        seating, player, before = self.club.seating, self.club.player(name), self.places()
        if sets_pin:
            seating.players.pins.choose(player, PIN)
            self.with_pins.add(name)
            self.note_phone(name, self.by_pin(name))
        else:
            self.old_links.add(link := seating.players.new_link(player))
            self.note_phone(name, moving.with_link(seating, link, STRANGER))
        assert self.places() == before

    @rule(name=names)
    def sign_out_while_a_stranger_tries_the_name(self, name):
        self.move_to_a_new_phone(name, sets_pin=False)
        club = self.club
        self.do(lambda: club.seating.sign_out(club.player(name)))
        if name in self.with_pins or any(name in club.players_of(game) for game in self.played):
            with pytest.raises(Refused, match="taken"):
                club.seating.join(name, STRANGER)
        self.note_phone(
            name, self.by_pin(name) if name in self.with_pins else club.seating.join(name, self.phones[name][1])
        )
        self.do(lambda: None)

    @rule(name=st.sampled_from(["Rude", "Ruder"]), is_removed=st.booleans())
    def join_under_a_rude_name(self, name, is_removed):
        with suppress(Refused):
            player, _ = self.club.seating.join(name, STRANGER)
            assert name not in self.barred
            if is_removed:
                self.do(lambda: self.club.venue.remove_player(player))
            else:
                self.do(lambda: renaming.rename(self.club.seating, player, f"Player {player.id}"))
            self.barred.add(name)

    @rule(table=tables, which=either, asks=st.booleans())
    def free_a_seat(self, table, which, asks):
        if not (name := self.one_of(table, which)):
            return
        club, before, game = self.club, self.club.seated(table), self.in_play().get(table)

        leaving = {name} | {seat.name for seat in everyone(self.seats(table)) if seat.holder == club.player(name).id}

        def free():
            try:
                ejecting.free_seats(club.seating, table, club.player(name), ask=asks)
            except Needs:
                assert asks and game and club.seated(table) == before  # noqa: PT018
                raise
            assert not (asks and game)
            assert (club.seated(table), self.in_play().get(table)) == (before - leaving, game)

        self.do(free)

    @rule(table=tables, which=either)
    def lose_and_play_next(self, table, which):
        club = self.club
        self.play_to_the_end(table, which, 0)
        if not (winner := (state := club.state(table))["winner"]):
            return
        for side, occupants in club.store.lineups.roster(state["game_id"]).items():
            for name in sorted(club.names(each.player for each in occupants) & club.seated(table) & {*NAMES}):
                if side == winner and name in club.seated(table):
                    with pytest.raises(Refused, match="You have a seat"):
                        club.queue(name)
                elif side != winner:
                    self.do(partial(self.go_to_the_back, name, table))

    def go_to_the_back(self, name, table):
        """Or straight to a table, if one is free or a fixture is due."""
        club, player_id = self.club, self.club.player(name).id
        if any(name in club.seated(other) for other in TABLES if other != table):
            return
        try:
            club.queue(name)
        except Refused as refusal:
            pytest.fail(str(refusal))
        assert club.venue.queue.players()[-1:] == [player_id] or any(name in club.seated(each) for each in TABLES)

    @invariant()
    def a_name_is_on_its_player_s_newest_phone_and_no_other(self):
        players = self.club.seating.players
        assert all(players.with_token(phone).id == player_id for player_id, phone in self.phones.values())
        assert not any(map(players.with_token, self.old_phones))
        for link in self.old_links:
            with pytest.raises(NotFound):
                players.with_link(link)

    @invariant()
    def a_barred_name_stays_out(self):
        for name in self.barred:
            with pytest.raises(Refused, match="cannot be used"):
                self.club.seating.players.unclaimed(name)
