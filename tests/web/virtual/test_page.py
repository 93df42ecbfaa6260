"""The page, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import Finger
from tests.support.phones import PHONE_SCREEN
from tests.support.thumbs import Thumb
from tests.support.virtual import PATIENCE_S
from tests.support.waiting import eventually

DESKTOP = {"viewport": {"width": 1100, "height": 680}}
# From where the puck waits, this stops on the Big Play's crosshair.
TOUCHDOWN = {"strength": 1.39, "left": 0.176}


@pytest.fixture
def visit(site, browser):
    """Opens a page. The test fails if any had an error."""
    thumbs = []

    def visit(phone, screen, path="/virtual"):
        thumbs.append(Thumb(phone.open(browser, path, **screen)))
        thumbs[-1].page.set_default_timeout(1000 * PATIENCE_S)
        return thumbs[-1]

    yield visit
    for thumb in thumbs:
        thumb.page.context.close()
    assert [error for thumb in thumbs for error in thumb.errors] == []


def click(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def view_on(page):
    return page.request.get("/api/virtual/tables/virtual-1").json()


def what_is_due(page):
    """A flick, a button to click or the end; and the moment at which it is due. None if the computer is to move."""
    view = view_on(page)
    state, scene, [side] = view["state"], view["scene"], view["sides"]
    moment = state["ruling"]["id"]
    if state["question"]:
        return state["question"]["team"] == side and (".tile:not(.call)", moment)
    if state["phase"] == "over":
        computer_will_challenge = (
            state["ruling"]["close"] and state["winner"] == side and all(state["challenges"].values())
        )
        return not computer_will_challenge and ("over", moment)
    if state["phase"] == "calls":
        # On a fourth down the computer may kick and never call.
        is_ready = any(state["ready"].values())
        return is_ready and not view["secrets"][side]["has_called"] and (".call", moment)
    is_ours = scene["turn"] == side and scene["play"] == state["play"]
    return is_ours and ("flick" if "flick" in scene["moves"] else ".defending .button", moment)


def test_a_newcomer_warms_up_and_flicks_a_game_against_the_computer_to_its_end(site, visit):
    thumb = visit(site.phone(), DESKTOP)
    page, mouse = thumb.page, Finger(thumb.page)
    thumb.sees("Try it")
    mouse.flick(0.1)
    thumb.sees("Swipe faster")
    mouse.flick(3)
    thumb.sees("back wall")

    thumb.type("Your name", "<b>Ann</b>")
    thumb.choose("Expert")
    click(page, "Other rules")
    page.get_by_text("Change the rules").click()
    thumb.type("Points", 2)
    click(page, "Flip the coin")
    thumb.sees("<b>Ann</b>", ".scoreboard")

    updates = []
    site.referee.listen(updates.append)
    # Whoever wins the toss, she has the first shot.
    [side] = view_on(page)["sides"]
    site.give_ball(side)
    thumb.sees("Correction")
    while (due := eventually(lambda: what_is_due(page), PATIENCE_S))[0] != "over":
        if due[0] == "flick":
            thumb.sees("Flick", ".prompt")
            mouse.flick(**TOUCHDOWN)
        else:
            page.locator(due[0]).first.click()
        eventually(lambda: what_is_due(page) != due, PATIENCE_S)

    thumb.sees("Final", ".scoreboard")
    thumb.sees("You win" if view_on(page)["state"]["winner"] == side else "wins")
    shots = [entry.ruling["shot"] for _, entry in site.referee.match("virtual-1").plays if entry.ruling.get("shot")]
    assert shots
    assert all(shot["camera"] for shot in shots)
    # The last ruling may have none, if it settles a challenge or accepts a proposal.
    assert any((update.ruling.get("shot") or {}).get("path") for update in updates if update.ruling)
    click(page, "Rematch")
    thumb.sees("1st & 10")
    click(page, "More")
    page.get_by_text("Leave the table").click()
    click(page, "Leave")
    thumb.sees("Try it")


def test_nobody_is_told_to_swap_ends(site, visit):
    thumb = visit(site.player("Ann").open(guest="Bob").phone, DESKTOP, "/virtual?table=virtual-1")
    site.referee.act("virtual-1", "console", {"type": "calls", "offense": "run", "defense": "run"})
    site.referee.act("virtual-1", "console", {"type": "shot", "puck": {"x": 1530, "y": 200}})
    thumb.sees("Turnover", ".news")
    assert "Swap ends" not in thumb.page.locator(".news").text_content()


def test_two_friends_play_a_down_by_finger_and_by_keyboard(site, visit):
    ann = visit(site.phone().join("Ann"), PHONE_SCREEN)
    ann.choose("Friend's phone")
    ann.fits()
    click(ann.page, "Play")
    ann.sees("Waiting for your friend")
    ann.fits()
    # This is where the QR code leads.
    bob = visit(site.stranger(), DESKTOP, f"/play?table=virtual-1&code={site.access.join_code}")
    bob.type("Your name", "Bob")
    click(bob.page, "Join")
    click(bob.page, "Take the seat")
    [bobs_side] = eventually(
        lambda: [s for s, t in site.referee.state("virtual-1")["teams"].items() if t["name"] == "Bob"]
    )
    site.give_ball(bobs_side)

    ann.sees("Correction")
    bob.sees("Correction")
    ann.press("Run")
    click(bob.page, "Run")
    ann.sees("Set your defense")
    bob.sees("is setting the defense")
    ann.fits()
    spot = ann.page.locator(".far").evaluate(
        "table => new DOMPoint(2205, 165).matrixTransform(table.firstChild.getScreenCTM()).toJSON()"
    )
    ann.page.touchscreen.tap(spot["x"], spot["y"])
    blocker = bob.page.locator(".solid[data-kind=blocker]")
    eventually(lambda: blocker.get_attribute("transform").startswith("translate(220"))
    Finger(ann.page).flick(blitz=True)

    bob.sees("Flick the run puck")
    for _ in range(12):
        bob.page.keyboard.press("ArrowUp")
    bob.page.keyboard.press("Space")
    ruling = eventually(lambda: (ruling := site.referee.state("virtual-1")["ruling"])["result"] and ruling, PATIENCE_S)
    assert ruling["shot"]["path"][0][2] == pytest.approx(480, abs=5)
    assert ruling["rule"] == "blitz_pick"
    ann.sees("Pick-6", "#celebration")
    click(bob.page, "Replay")
    expect(bob.page.locator("#replay .photo")).to_be_visible(timeout=1000 * PATIENCE_S)


def test_a_proposal_waits_for_the_person_and_never_for_the_computer(site, visit):
    ann = site.player("Ann").open(computer="expert", settings={"house": {"blitz": "off", "max_blockers": 0}})
    thumb = visit(ann.phone, PHONE_SCREEN, "/virtual?table=virtual-1")
    side = ann.phone.side

    def propose():
        site.give_ball(side)
        site.referee.act("virtual-1", "console", {"type": "calls", "offense": "run", "defense": "pass"})
        site.referee.act("virtual-1", "console", {"type": "unsure", "shot": {"puck": {"x": 1860, "y": 476}}})

    site.store.write(propose)
    thumb.sees("Proposed: gain of 8")
    thumb.press("Accept")
    assert ann.await_result()["accepted"]


def test_one_player_flicks_at_a_ladder_and_is_on_the_virtual_table_s_own_board(site, visit):
    thumb = visit(site.phone().join("Ann"), PHONE_SCREEN)
    page, finger = thumb.page, Finger(thumb.page)
    thumb.choose("Nobody")
    thumb.choose("Ladder")
    thumb.fits()
    click(page, "Play")
    page.wait_for_selector(".drill .arena.in-hand")
    thumb.sees("Kick from 30")
    finger.flick(0.5)
    page.wait_for_selector(".drill-boxes .bad")
    page.wait_for_selector(".drill .arena.in-hand")
    for _ in range(5):
        site.referee.act("virtual-1", "console", {"type": "shot", "puck": {"x": 2110, "y": 70}})
    thumb.sees("Best of all time")
    thumb.fits()
    boards = [page.request.get(f"/api/high-scores?tables={tables}").json()["ladder"] for tables in ("virtual", "real")]
    assert [[line["player"]["name"] for line in each["tonight"]] for each in boards] == [["Ann"], []]

    click(page, "Again")
    expect(page.locator(".drill-boxes .bad")).to_have_count(0)
    click(page, "Stop")
    thumb.sees("Nobody")
    assert site.seating.seats.at("virtual-1") == {}
