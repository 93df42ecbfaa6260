"""A shot that the camera could not follow, offered for the players to accept."""

import pytest

from tests.support.plays import Game, piece

REASON = "A sleeve hid the puck."
ACCEPT, SHOOT_AGAIN = 0, 1


def seen(place):
    return piece(place, uncertainty=1)


def propose(game, into, **more):
    return game.send("unsure", reason=REASON, shot={"puck": into and seen(into), **more})


@pytest.fixture
def game():
    game = Game()
    game.call()
    return game


def test_a_proposal_shows_its_ruling_and_changes_nothing(game):
    before = game.table.state
    shown = propose(game, "gold crosshair")
    assert (shown["rule"], shown["headline"]) == ("proposal", "Proposed: touchdown")
    assert (shown["result"], shown["points"], shown["proposed"]["points"]) == (None, 0, 7)
    assert shown["text"] == f"{REASON} {shown['proposed']['text']}"
    assert (game["question"]["kind"], game["question"]["options"]) == ("proposal", ("Accept", "Shoot again"))
    assert game.table.state | {"question": None} == before


@pytest.mark.parametrize(
    ("kick", "into", "more", "headline"),
    [
        (None, "middle", {"path": [[0, 200, 300], [0.2, 600, 330]]}, "Gain of 8"),
        (None, "middle", {"blitz": seen("pick")}, "Pick-6"),
        (None, "middle", {"side_wall": True}, "No gain"),
        (None, "middle", {"doubt": ["side_wall"]}, "Gain of 8"),
        (None, {"hidden": True}, {}, "Loss of 5"),
        (None, {"hidden": True}, {"blitz": {"hidden": True}, "collision": True}, "Gain of 15"),
        (None, None, {"off_table": True}, "Loss of 5"),
        ("field_goal", "kick-50", {}, "Field goal"),
        ("punt", "nothing", {}, "Punt blocked"),
    ],
)
def test_accepting_rules_as_the_shot_itself_would_have(kick, into, more, headline):
    asked, direct = games = [Game(kicks="any", punt="shot").set(ball=70) for _ in range(2)]
    for game in games:
        game.send("kick", kind=kick) if kick else game.call("run", "run")
    shown = propose(asked, into, **more)
    accepted = asked.send("answer", choice=ACCEPT)
    ruling = direct.send("shot", puck=into and seen(into), **more)
    assert accepted == ruling | {"id": accepted["id"], "accepted": True}
    assert asked.table.state == direct.table.state
    assert shown["proposed"]["headline"] == accepted["headline"] == headline
    assert shown["proposed"]["close"] == accepted["close"] == ("doubt" in more)


def test_shooting_again_keeps_the_calls_and_forgets_the_proposal(game):
    propose(game, "gold crosshair")
    assert game.send("answer", choice=SHOOT_AGAIN)["headline"] == "Shoot again"
    assert (game["phase"], game["question"], game["awaits_entry"]) == ("shot", None, False)
    assert game.refusal("answer", choice=ACCEPT) == "That question is not open."


def test_a_shot_takes_the_place_of_a_proposal(game):
    shown = propose(game, "gold crosshair")
    ruling = game.slide("middle")
    assert (ruling["headline"], ruling["accepted"], game["question"], game.score) == ("Gain of 8", False, None, (0, 0))
    assert ruling["shot_id"] != shown["shot_id"]


def test_only_the_newest_proposal_can_be_accepted(game):
    first, second = propose(game, "gold crosshair"), propose(game, "middle")
    assert game.refusal("answer", choice=ACCEPT, question=1) == "That question is not open."
    ruling = game.send("answer", choice=ACCEPT, question=2)
    assert ruling["headline"] == "Gain of 8"
    assert ruling["shot_id"] == second["shot_id"] != first["shot_id"]


@pytest.mark.parametrize(
    "shot", [None, {"puck": piece((2500, 300))}, {"puck": piece("middle"), "blitz": piece((260, -90))}]
)
def test_with_no_place_on_the_table_there_is_no_call_and_no_older_proposal(game, shot):
    propose(game, "gold crosshair")
    assert game.send("unsure", shot=shot)["headline"] == "No call"
    assert game.send("answer", choice=0)["headline"] == "Shoot again"
    assert game.score == (0, 0)


def test_a_proposal_ends_the_wait_for_an_entry(game):
    game.send("unsure")
    game.send("answer", choice=1)
    propose(game, "middle")
    assert not game["awaits_entry"]


def test_a_faulty_proposal_is_refused_with_its_fault(game):
    assert "shot.sidewall" in game.refusal("unsure", shot={"puck": piece("middle"), "sidewall": True})
    assert "has no puck" in game.refusal("unsure", shot={"puck": None})
    assert "No hike" in Game().refusal("unsure", shot={"puck": piece("middle")})


def test_the_replay_cannot_settle_a_challenge_to_an_accepted_proposal(game):
    shown = propose(game, "middle")
    assert "question comes first" in game.refusal("challenge", team="home")
    game.send("answer", choice=ACCEPT)
    game.send("challenge", team="home", shot={"puck": piece("middle"), "side_wall": True})
    game.send("answer", choice=0)
    assert game["question"]["options"] == ("Gain of 8", "No gain")
    ruling = game.send("answer", choice=1)
    assert (ruling["overturns"], ruling["shot_id"], game["ball"]) == (True, shown["shot_id"], 35)


def test_undo_takes_back_the_whole_down(game):
    propose(game, "middle")
    game.send("answer", choice=ACCEPT)
    assert game.send("undo")["text"] == "Removed: Gain of 8 on 1st & 10 at own 35."
    assert (game["phase"], game["ball"], game["question"]) == ("calls", 35, None)
    game.send("redo")
    assert (game["ball"], game["question"]) == (43, None)


def test_a_correction_drops_the_proposal(game):
    propose(game, "middle")
    game.set(score={"home": 3})
    assert (game["phase"], game["question"]) == ("shot", None)
