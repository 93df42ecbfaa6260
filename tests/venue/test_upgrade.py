"""A journal that the first release wrote in the middle of a tournament, and in routes.json what it answered then.

Before that one it held two more: in the first a correction had the final played again, and in the second both
players withdrew. Di and Gus are playing on the main table, Bob and Cy are seated in the den, Ann has withdrawn, and
Hal is waiting for an opponent at cards. Never regenerate it.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from parlour.store import migration_3
from parlour.store.store import Store
from tests.promises import test_promises
from tests.promises.test_promises import cut_to
from tests.support.club import Club
from tests.support.commands import DATA
from tests.support.venue import Bar

RELEASED = DATA / "tournament-in-progress"


@pytest.fixture
def journal(tmp_path):
    shutil.copy(RELEASED / "journal.sqlite", tmp_path)
    return tmp_path / "journal.sqlite"


@pytest.fixture
def club(journal):
    with Club(journal.parent, ["den"], journal) as club:
        club.catch_up()
        yield club


def test_players_tournaments_and_ratings_are_as_the_release_had_them(journal):
    with Bar(journal.parent) as bar:
        bar.referee.keep("den")
        bar.pass_time()
        for route, answer in json.loads((RELEASED / "routes.json").read_text()).items():
            assert cut_to(answer, bar.get(route)) == answer, route


def test_the_tournament_is_played_to_its_end(club):
    club.end("Gus")
    club.play("Cy", at="den")
    assert club.seated() == {"Flo", "Gus"}
    club.play("Gus")
    club.play("Cy")
    assert (club.champion, club.seated(), club.seated("den")) == ("Cy", set(), set())


def test_closing_it_frees_the_seats_that_the_release_gave_out(club):
    club.venue.close_tournament()
    assert (club.seated(), club.seated("den")) == (set(), set())


def test_a_final_that_was_played_again_stays_rated_as_it_was(club):
    records = club.records
    club.correct(7, "Ann", points=35)
    assert club.records == records
    assert club.venue.records.game(9)["rating_change"]


def test_nobody_is_left_waiting_on_an_invitation_that_the_release_did_not_store(club):
    assert club.seating.tables_of(club.player("Hal")) == []


def test_an_upgrade_that_stops_half_way_leaves_the_format_before_it_whole(journal, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(migration_3, "_meetings", stop)
        Store(journal)
    with closing(sqlite3.connect(journal)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        assert not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'fixture_games'").fetchall()
    with Club(journal.parent, journal=journal) as club:
        assert club.store.tournaments.game(club.state()["game_id"]).is_in_play


def test_the_first_release_s_ratings_stand_though_nobody_in_them_is_known_to_have_joined(tmp_path):
    """A friendly with a guest is no longer rated, but one that was stays so."""
    release = Path(test_promises.__file__).with_name("format-1")
    shutil.copy(release / "journal.sqlite", tmp_path)
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database, database:
        database.execute("UPDATE players SET token_hash = NULL, color = NULL, logo = NULL")
    promised = json.loads((release / "answers.json").read_text())["routes"]
    ratings = {line["name"]: line["rating"] for line in promised["/api/leaderboard"]}
    with Bar(tmp_path) as bar:
        assert bar.ratings == ratings != {}
        for route in ("/api/games", "/api/owner/export/tournaments.json"):
            assert cut_to(promised[route], bar.get(route)) == promised[route], route
        assert any(
            game["rating_change"] and not bar.store.tournaments.game(game["game_id"]) for game in bar.get("/api/games")
        )
