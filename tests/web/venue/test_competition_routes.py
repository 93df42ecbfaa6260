"""Competitions, seasons and ranges of dates, as another program would use them."""

from datetime import datetime

import pytest

from parlour.venue.competitions import MOST_IN_A_LEAGUE, MOST_OPEN
from parlour.web.routes import competitions_owner
from tests.support.phones import accepted


def post(site, path, **form):
    return site.owner.post(f"/api/owner/{path}", json=form)


@pytest.fixture
def league(site):
    """Ann beat Bob on the last day of February, and Bob beat Cy on the first of March."""
    accepted(post(site, "competitions", name="Spring", format={"kind": "league"}))
    for name in ("Ann", "Bob", "Cy"):
        accepted(site.person(name).post("/api/competitions/1/entry"))
    accepted(post(site, "competitions/1/start"))
    for players, day in (([1, 2], "2024-02-29"), ([2, 3], "2024-03-01")):
        accepted(post(site, "competitions/1/fixtures/result", stage=0, players=players, scores=[[21, 7]], day=day))
    return site


def leaders(site, **query):
    return {line["name"]: line["rating"] for line in site.get("/api/leaderboard", **query)}


def test_a_season_or_a_range_has_ratings_and_exports_of_its_own(league):
    league.beats("Cy", "Ann")
    accepted(post(league, "seasons", name="March", first_day="2024-03-01", last_day="2024-03-31"))
    for query in ({"season": 1}, {"from": "2024-03-01", "to": "2024-03-01"}):
        assert leaders(league, **query) == {"Bob": 1516, "Cy": 1484}
        assert [game["game_id"] for game in league.get("/api/games", **query)] == [2]
        exported = {
            what: league.get(f"/api/owner/export/{what}.json", **query) for what in ("games", "players", "plays")
        }
        assert [(game["home"], game["table_id"]) for game in exported["games"]] == [("Bob", "(paper)")]
        assert [player["name"] for player in exported["players"]] == ["Bob", "Cy"]
        assert {play["game_id"] for play in exported["plays"]} <= {2}
    assert leaders(league, to="2024-02-29") == {"Ann": 1516, "Bob": 1484}
    assert leaders(league, competition=1) == {"Ann": 1516, "Bob": 1501, "Cy": 1483}
    assert [line["name"] for line in league.get("/api/owner/export/standings.json", season=1)] == ["Ann", "Bob", "Cy"]
    assert len(league.get("/api/owner/export/tournaments.json", competition=1)) == 3
    assert league.get("/api/owner/export/tournaments.json", to="2023-12-31") == []


def test_moving_a_season_s_days_changes_its_leaderboard_and_tells_the_screens(league):
    accepted(post(league, "seasons", name="Spring", first_day="2024-03-01"))
    assert leaders(league, season=1).keys() == {"Bob", "Cy"}
    seen, revision = league.get("/api/venue")["results"], league.store.games.results_revision
    accepted(post(league, "seasons/1", name="Spring", first_day="2024-02-01"))
    assert leaders(league, season=1).keys() == {"Ann", "Bob", "Cy"}
    assert league.get("/api/venue")["results"] != seen
    accepted(league.owner.delete("/api/owner/seasons/1"))
    assert league.store.games.results_revision == revision, "every rating would be worked out again"


@pytest.mark.parametrize(("hour", "day"), [(5, "2024-03-01"), (6, "2024-03-02")])
def test_a_game_after_midnight_belongs_to_the_evening_before(site, hour, day):
    scope = site.venue.seasons.scope(None, *[datetime.fromisoformat(day).date()] * 2)
    assert scope.since <= datetime(2024, 3, 2, hour).timestamp() < scope.until


def test_the_screens_are_told_of_the_season_that_is_on(site):
    accepted(post(site, "seasons", name="Old", first_day="2020-01-01"))
    accepted(post(site, "seasons", name="To come", first_day="2999-01-01"))
    assert site.get("/api/venue")["season"]["name"] == "Old"
    accepted(post(site, "seasons/1", name="Old", first_day="2020-01-01", last_day="2020-06-30"))
    accepted(site.owner.delete("/api/owner/seasons/2"))
    assert (site.get("/api/venue")["season"], [each["name"] for each in site.get("/api/seasons")]) == (None, ["Old"])


def test_the_released_routes_keep_to_a_knockout_beside_a_league(league):
    assert league.tournament is None
    assert "no tournament" in league.person("Ann").delete("/api/tournament/entry").json()["detail"]
    league.draw("Ann", "Bob")
    assert [each["name"] for each in league.get("/api/venue")["competitions"]] == ["Spring", league.tournament["name"]]
    accepted(league.owner.delete("/api/owner/tournament"))
    assert [(each["name"], each["closed"]) for each in league.get("/api/competitions")] == [
        ("Cup", True),
        ("Spring", False),
    ]


def test_each_refusal_gives_its_reason(league):
    fixture = {"stage": 0, "players": [1, 3]}
    refusals = [
        ("open already", "competitions", {"name": "spring"}),
        ("best_of", "competitions", {"name": "A", "format": {"best_of": 2}}),
        ('only "kind": "league"', "competitions", {"name": "A", "format": {"playoffs": 4}}),
        ("no such competition", "competitions/9/night", {}),
        ("no night open", "competitions/1/night/1", {}),
        ("not due to meet", "competitions/1/fixtures/start", {"stage": 0, "players": [1, 2]}),
        ("not due to meet", "competitions/1/fixtures/start", {"stage": 0, "players": [1, 1]}),
        ("no such table", "competitions/1/fixtures/start", {**fixture, "table_id": "virtual-1"}),
        ("not in the fixture", "competitions/1/fixtures/forfeit", {**fixture, "loser": 2}),
        ("not been forfeited", "competitions/1/fixtures/forfeit", {**fixture, "loser": None}),
        ("scores", "competitions/1/fixtures/result", {**fixture, "scores": [[21, -1]]}),
        ("still to come", "competitions/1/fixtures/result", {**fixture, "scores": [[1, 0]], "day": "2999-01-01"}),
        ("no such finished game", "games/9/strike", {}),
        ("before the first", "seasons", {"name": "A", "first_day": "2024-02-01", "last_day": "2024-01-01"}),
        ("no such season", "seasons/9", {"name": "A", "first_day": "2024-02-01"}),
    ]
    for reason, path, form in refusals:
        assert reason in post(league, path, **form).json()["detail"], path
    queries = {
        "season=9": 404,
        "competition=9": 404,
        "from=soon": 422,
        "to=9999-12-31": 422,
        "season=1&to=2024-01-01": 400,
    }
    assert {query: league.owner.get(f"/api/leaderboard?{query}").status_code for query in queries} == queries


def test_there_are_limits_to_what_is_open_and_to_a_league(league):
    for number in range(MOST_OPEN - 1):
        accepted(post(league, "competitions", name=f"Cup {number}"))
    assert "Close one first" in post(league, "competitions", name="More").json()["detail"]
    for number in range(MOST_IN_A_LEAGUE - 3):
        league.venue.enter_by_name(f"Late {number}", 1)
    assert "full" in post(league, "competitions/1/entrants", name="Later").json()["detail"]


def test_running_a_competition_is_the_owner_s(site):
    phone = site.stranger().join("Eve", site.access.join_code)
    for route in competitions_owner.routes.routes:
        path = route.path.format(which=1, player_id=1, game_id=1, season_id=1)
        assert phone.request(*route.methods, path, json={}).status_code == 401, path
