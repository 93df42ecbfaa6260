"""Playing alone among others: whose challenge it is, the high scores, the computer's seat, and a player's shots."""

from datetime import datetime

import pytest

from parlour.games.game import Refused
from parlour.protocol.states import awaits_shot
from parlour.seating.seats import KEPT_BETWEEN_GAMES_S
from parlour.venue.days import dawn_of, day_of
from parlour.virtual.computer.visitor import CHEERING_S
from tests.support.phones import accepted
from tests.support.waiting import eventually

MIDDLE, NOTHING, GOLD = (1860, 476), (1780, 320), (2215, 340)


def start(phone, kind="ten_pucks", table_id="main"):
    return phone.post(f"/api/tables/{table_id}/drills", json={"kind": kind})


def slide(site, place, times=1):
    for _ in range(times):
        site.act("shot", puck={"x": place[0], "y": place[1]})


def ten_pucks(site, name, touchdowns):
    accepted(start(site.person(name)))
    slide(site, GOLD, touchdowns)
    slide(site, NOTHING, 10 - touchdowns)
    return site.state["drill"]["id"]


def board(site, which="all_time", **query):
    lines = site.get("/api/high-scores", **query)["ten_pucks"][which]
    return [(line["player"] and line["player"]["name"], line["score"]) for line in lines]


def press_punt(site):
    site.referee.report("main", "camera", {"online": True}, has_heartbeat=False)
    site.act("kick", "board", kind="punt")


def play_computer(phone, **settings):
    return phone.post("/api/tables/main/computer", json={"strength": "beginner", "settings": settings})


def test_each_player_has_one_line_and_the_earlier_of_two_equal_scores_is_ahead(site):
    for name, touchdowns in (("Ann", 1), ("Bob", 2), ("Ann", 2), ("Cy", 3), ("Bob", 0)):
        ten_pucks(site, name, touchdowns)
    accepted(start(site.person("Ann")))
    slide(site, GOLD, 9)
    assert board(site) == board(site, "tonight") == [("Cy", 150), ("Bob", 100), ("Ann", 100)]
    assert board(site, tables="virtual") == []

    tomorrow = site.venue.high_scores.boards(True, datetime.now().timestamp() + 24 * 3600)["ten_pucks"]
    assert (len(tomorrow["tonight"]), len(tomorrow["all_time"])) == (0, 3)


@pytest.mark.parametrize(("day", "hour", "began"), [(10, 21, 10), (11, 2, 10), (11, 6, 11)])
def test_a_night_runs_past_midnight(day, hour, began):
    assert dawn_of(day_of(datetime(2026, 3, day, hour).timestamp())) == datetime(2026, 3, began, 6).timestamp()


def test_the_boards_follow_the_owner_s_renaming_removing_and_striking(site):
    ten_pucks(site, "Ann", 1)
    best = ten_pucks(site, "Ann", 3)
    ten_pucks(site, "Bob", 2)
    assert site.person("Ann").delete(f"/api/owner/high-scores/{best}").status_code == 401
    accepted(site.owner.delete(f"/api/owner/high-scores/{best}"))
    assert board(site) == [("Bob", 100), ("Ann", 50)]
    site.venue.remove_player(site.player("Bob"))
    assert (board(site), site.state["drill"]["name"]) == ([("Ann", 50)], None)


def test_a_challenge_from_the_board_is_the_lone_sitter_s_or_else_the_first_to_claim_it(site):
    ann, bob = site.person("Ann"), site.person("Bob")
    press_punt(site)
    slide(site, MIDDLE, 10)
    assert board(site) == [(None, 100)]
    path = f"/api/tables/main/drills/{site.state['drill']['id']}"
    accepted(ann.post(f"{path}/claim"))
    assert "already has a name" in bob.post(f"{path}/claim").text
    assert bob.delete(path).status_code == 403
    assert board(site) == [("Ann", 100)]

    bob.sit()
    press_punt(site)
    assert site.state["drill"]["name"] == "Bob"
    assert "no longer on the table" in ann.delete(path).text


def test_nobody_plays_alone_in_others_way_or_taps_in_a_score(site):
    ann, bob, cy = map(site.person, ("Ann", "Bob", "Cy"))
    accepted(start(ann))
    slide(site, MIDDLE)
    assert "under way" in start(bob).text
    bob.sit()
    assert not bob.attempt("shot", puck={"x": GOLD[0], "y": GOLD[1]}).is_success
    assert "Others have the seats" in start(ann).text
    cy.sit()
    assert "other seat" in play_computer(bob).text
    accepted(ann.post("/api/queue"))
    assert "Others are waiting" in start(bob).text
    assert start(bob, table_id="nowhere").status_code == 404
    assert site.state["drill"]["score"] == 8


def test_a_player_s_page_has_their_own_shots_against_each_target_and_their_trend(site):
    site.start("Ann", "Bob")
    site.down("nothing")
    site.act("correction", possession="home")
    site.act("calls", offense="run", defense="pass")
    slide(site, (1880, 430))
    site.end("Ann")
    accepted(start(site.person("Ann")))
    slide(site, (1880, 430), 4)
    slide(site, (1860, 560))
    slide(site, (600, 300))
    site.act("shot", puck=None, off_table=True)

    page = site.get(f"/api/players/{site.player('Ann').id}/shooting")
    assert page["targets"] == [{"zone": "middle", "shots": 6, "hits": 5, "long_mm": 17, "left_mm": 12}]
    assert [(each["kind"], each["hits"], each["shots"]) for each in page["outings"]] == [
        ("game", 1, 1),
        ("ten_pucks", 4, 7),
    ]
    assert (len(page["shots"]), page["layout"]["name"]) == (7, "Reference")
    assert site.get(f"/api/players/{site.player('Ann').id}/shooting", tables="virtual")["layout"] is None


@pytest.fixture
def ann(site):
    """She has the ball, in a game with hikes against the computer."""
    accepted(play_computer(ann := site.person("Ann")))
    site.act("correction", possession=ann.side, ball=40)
    return ann


def test_the_camera_expects_a_slide_in_a_challenge_but_not_at_rest_or_on_the_computer_s_down(site):
    assert not awaits_shot(site.state)
    accepted(start(ann := site.person("Ann")))
    assert awaits_shot(site.state)
    slide(site, MIDDLE, 10)
    assert not awaits_shot(site.state)
    accepted(play_computer(ann, house={"casual": True}))
    assert awaits_shot(site.act("correction", possession=ann.side, ball=40))
    assert not awaits_shot(site.act("correction", possession=site.state["computer"]["side"]))


def test_the_computer_makes_its_own_call_whatever_its_switch_says(site, ann):
    eventually(lambda: site.state["ready"]["defense"])
    ann.move("call", call="run")
    guesses = set()
    while len(guesses) < 2:
        assert ann.move("undo")
        guesses.add(site.act("calls", "board", offense="run", defense="pass")["calls"]["defense"])
        assert site.state["calls"]["offense"] == "run"


@pytest.mark.slow
def test_nobody_else_plays_the_computer_s_down_which_it_takes_up_again_after_a_restart(site, ann):
    site.act("correction", possession=site.state["computer"]["side"], ball=40)
    eventually(lambda: site.state["ready"]["offense"])
    ann.move("call", call="run")
    assert "computer's ball" in ann.attempt("shot", puck={"x": 100, "y": 300}).text
    with pytest.raises(Refused, match="computer's ball"):
        site.act("shot", "camera", puck={"x": 100, "y": 300})
    site.restart()
    eventually(lambda: site.wait(CHEERING_S / 4) or site.state["ruling"]["result"])
    assert len(site.state["ruling"]["shot"]["path"]) > 10
    assert "cannot be challenged" in ann.attempt("challenge").text


def test_the_computer_gives_way_and_leaves_no_mark_on_the_next_game(site, ann):
    assert (site.state["settings"]["house"]["max_blockers"], site.state["settings"]["house"]["blitz"]) == (0, "off")
    accepted(site.person("Bob").post("/api/queue"))
    site.end("Ann")
    site.pass_time()
    assert (site.seated(), site.ratings) == ({"Ann", "Bob"}, {})
    state = site.act("new_game", "board")
    assert (state["settings"]["house"]["max_blockers"], "computer" in state) == (3, False)


def test_strangers_at_the_board_do_not_inherit_the_computer_or_its_rules(site, ann):
    site.end("Ann")
    site.wait(KEPT_BETWEEN_GAMES_S)
    eventually(lambda: site.seated() == {"Ann"})
    state = site.act("new_game", "board")
    assert (state["settings"]["house"]["blitz"], "computer" in state) == ("flat", False)


def test_the_computer_leaves_with_its_opponent(site, ann):
    accepted(ann.delete("/api/tables/main/seats"))
    assert (site.seated(), site.state["phase"]) == (set(), "idle")
