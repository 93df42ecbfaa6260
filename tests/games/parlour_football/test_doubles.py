"""Whose shot it is."""

from tests.support.plays import Game, piece


def up(game):
    return game["possession"], game["shooter"]


def test_each_pair_shoots_in_turn_from_one_drive_into_the_next():
    game = Game(doubles=True)
    turns = [up(game)]
    for shot in ("middle", "middle", "gold crosshair", "gold crosshair", "gold crosshair", "middle"):
        game.play(shot)
        turns.append(up(game))
    assert turns == [("away", 0), ("away", 1), ("away", 0), ("home", 0), ("away", 1), ("home", 1), ("home", 0)]


def test_a_kick_takes_a_turn_only_if_it_is_slid():
    game = Game(doubles=True).set(down=4)
    game.send("kick", kind="punt")
    game.set(down=4, ball=80).kick("field_goal", "kick-40")
    assert up(game) == ("away", 0)
    assert up(game.set(possession="home")) == ("home", 1)


def test_a_shot_that_is_taken_back_or_shot_again_is_still_theirs():
    game = Game(doubles=True)
    game.play("middle")
    game.send("undo")
    assert up(game) == ("away", 0)
    game.send("redo")
    game.call()
    game.send("unsure", reason="A hand was in the way.", shot={"puck": piece("middle")})
    game.send("answer", choice=1)
    assert up(game) == ("away", 1)


def test_an_overturned_shot_takes_one_turn():
    game = Game(doubles=True)
    game.play("nothing")
    game.send("challenge", team="away", shot={"puck": piece("middle")})
    game.send("answer", choice=0)
    assert game.send("answer", choice=1)["overturns"]
    assert up(game) == ("away", 1)


def test_a_casual_slide_takes_a_turn():
    game = Game(doubles=True, casual=True)
    game.slide(piece("middle", kind="run"))
    assert up(game) == ("away", 1)


def test_the_shooter_can_be_switched_and_the_calls_stand():
    game = Game(doubles=True)
    game.call()
    assert (up(game.set(shooter=1)), game["phase"]) == (("away", 1), "shot")
    assert "changes nothing" in game.refusal("correction", shooter=1)
    game.slide("middle")
    assert up(game) == ("away", 0)


def test_singles_says_nothing_of_any_of_this():
    game = Game()
    game.play("middle")
    assert "shooter" not in game.table.state
    assert "doubles" not in game["settings"]
    assert "Only a doubles game" in game.refusal("correction", shooter=1)
