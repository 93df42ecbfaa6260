"""A doubles result in the ratings, the records and the exports."""

import pytest

from parlour.seating.seats import seated_as
from parlour.store.seats import Seat
from tests.support.phones import accepted


def start(site, home, away):
    sides = {"home": home, "away": away}
    seats = seated_as({side: [Seat.of(site.player(name)) for name in names] for side, names in sides.items()})
    site.seating.assign("main", seats)
    return site.seating.start_game("main", {}, flip=False)["game_id"]


def beat(site, winners, losers):
    start(site, winners, losers)
    return site.end(" & ".join(winners))


def ratings(site, **scope):
    return {line["name"]: line["rating"] for line in site.get("/api/leaderboard", game="doubles", **scope)}


def test_a_rating_follows_its_player_from_partner_to_partner_and_leaves_singles_alone(site):
    site.beats("Di", "Ann")
    beat(site, ["Ann", "Bob"], ["Cy", "Di"])
    # The pairs' means are 1492 and 1516, so the win is worth 32 / (1 + 10 ** (-24 / 400)), or 17.1.
    beat(site, ["Cy", "Ed"], ["Ann", "Bob"])
    assert ratings(site) == {"Ed": 1517, "Cy": 1501, "Ann": 1499, "Bob": 1499, "Di": 1484}
    assert site.ratings == {"Di": 1516, "Ann": 1484}
    records = site.get(f"/api/players/{site.player('Di').id}")["records"]
    assert {board: (line["wins"], line["losses"]) for board, line in records.items()} == {
        "parlour-football": (1, 0),
        "doubles": (0, 1),
    }
    assert ratings(site, to="2001-01-01") == {}


def test_a_correction_or_an_undo_repairs_all_four(site):
    game = beat(site, ["Ann", "Bob"], ["Cy", "Di"])
    accepted(site.owner.post(f"/api/owner/games/{game}/score", json={"home": 7, "away": 21}))
    assert ratings(site) == {"Cy": 1516, "Di": 1516, "Ann": 1484, "Bob": 1484}
    site.act("undo")
    site.act("undo")
    assert ratings(site) == {}


@pytest.mark.parametrize("home", [["Ann"], ["Ann", "Bob"]])
def test_a_game_that_is_short_of_four_is_on_their_records_and_rated_for_nobody(site, home):
    site.act("new_game", doubles=True)
    for name in home:
        site.person(name).sit(side="home")
    site.person("Cy").sit(side="away")
    site.end("Cy")
    [game] = site.get("/api/games", player=site.player(home[-1]).id)
    assert (game["partners"]["away"], game["rating_change"], ratings(site), site.ratings) == (None, None, {}, {})


def test_a_game_with_a_guest_who_has_never_joined_is_not_rated(site):
    site.person("Ann").sit().post("/api/tables/main/doubles")
    site.person("Cy").sit().sit(guest="Di")
    site.person("Bob").sit()
    site.seating.start_game("main", {}, flip=False)
    site.end("Ann & Bob")
    assert (site.get("/api/games")[0]["with_guest"], ratings(site)) == (True, {})


def test_each_shot_goes_to_whoever_took_it(site):
    start(site, ["Ann", "Bob"], ["Cy", "=Di"])
    for place in ("middle", "nothing", "middle"):
        site.down(place)
    site.end("Ann & Bob")
    assert [play["shooter"] for play in site.get("/api/owner/export/plays.json")] == ["Cy", "=Di", "Cy", None]
    shots = [site.venue.shooting.of_player(site.player(name).id, True)[0]["shots"] for name in ("Cy", "=Di", "Bob")]
    assert list(map(len, shots)) == [2, 1, 0]
    [game] = site.get("/api/owner/export/games.json")
    columns = ("doubles", "winner", "home_second", "away_first", "home_rating_change")
    assert [game[column] for column in columns] == [True, "Ann & Bob", "Bob", "Cy", 16]
    assert '"\'=Di"' in site.owner.get("/api/owner/export/games.csv").text
    assert {line["game"] for line in site.get("/api/owner/export/players.json")} == {"doubles"}


def test_a_call_is_never_shown_on_or_changed_from_a_phone_that_opponents_hold(site):
    ann = site.person("Ann").sit(side="home")
    accepted(ann.post("/api/tables/main/doubles"))
    bob = site.person("Bob").sit(side="home")
    ann.sit(guest="Cy").sit(guest="Di")
    site.seating.start_game("main", {}, flip=False)
    bob.move("call", call="pass")
    assert [phone.view["secrets"]["home"]["call"] for phone in (ann, bob)] == [None, "pass"]
    assert "cannot change it" in ann.attempt("call", call="run", side="home").json()["detail"]
    ann.move("call", call="run", side="away")
    assert site.state["calls"] == {"offense": "run", "defense": "pass"}


def test_a_competition_cannot_be_doubles(site):
    response = site.owner.post("/api/owner/tournament", json={"settings": {"doubles": True}})
    assert "cannot be doubles" in response.json()["detail"]
