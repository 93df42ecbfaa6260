"""The phone's page when things go wrong, and beside a board and a camera."""

from playwright.sync_api import expect

from parlour.referee.events import Envelope
from parlour.referee.session import IDLE_S
from tests.support.screens import broken_words
from tests.support.waiting import eventually

MIDDLE = (1860, 400)


def report(site, part, **status):
    site.referee.report("main", part, {"online": True, **status}, has_heartbeat=False)


def slide(site, shot_id):
    shot = {"type": "shot", "puck": {"x": 2215, "y": 340, "uncertainty": 1}}
    site.referee.receive(Envelope("main", "camera", shot_id, shot), lambda _: None)
    site.wait(2)


def test_a_seat_outlasts_a_reload_a_sleep_and_a_restart_but_not_twenty_idle_minutes(site, pair, hold):
    ann = hold(pair[0])
    ann.press("Pass")
    ann.sees("Your call is in")
    ann.page.reload()
    ann.press("Peek")
    ann.sees("Pass", ".prompt")

    life = ann.page.context.new_cdp_session(ann.page)
    life.send("Page.setWebLifecycleState", {"state": "frozen"})
    site.act("correction", down=3)
    life.send("Page.setWebLifecycleState", {"state": "active"})
    ann.sees("3rd & 10")

    with site.stopped():
        ann.sees("Reconnecting")
        ann.sees("3rd & 10")
        ann.press("Run")
        ann.sees("not answering")
    ann.page.locator("#offline").wait_for(state="hidden")
    ann.press("Run")
    eventually(lambda: site.state["ready"]["offense"])

    site.wait(IDLE_S)
    ann.press("Take a seat")
    pair[1].sit()
    ann.press("Resume")
    ann.sees("3rd & 10")


def test_a_slide_with_no_hike_can_be_counted_and_never_vanishes_unexplained(site, pair, hold):
    ann, bob = hold(pair[0]), pair[1]
    report(site, "camera", state="ready")
    ann.page.evaluate("window.buzzes = []; navigator.vibrate = pattern => buzzes.push(pattern); 0")
    ann.press("More", "Close")
    slide(site, "first")
    ann.sees("No hike: practice")
    assert ann.page.evaluate("buzzes.length") == 1
    site.wait(20)
    ann.sees("That slide did not count")

    slide(site, "second")
    ann.press("Count it")
    eventually(lambda: bob.pending)
    bob.consent()
    ann.sees("The slide counts")
    bob.move("call", call="pass")
    ann.press("Run")
    ann.sees("Touchdown", ".news")
    assert site.state["score"]["away"] == 7


def test_the_phone_stands_in_for_whatever_is_missing(site, pair, hold):
    report(site, "board")
    report(site, "camera", state="ready")
    ann = hold(pair[0])
    ann.sees("Set your switch")
    report(site, "board", online=False)
    ann.sees("Call your play")
    site.act("calls", offense="run", defense="pass")
    ann.sees("Take your shot")

    for status, words in (({"online": False}, "camera is offline"), ({"state": "blocked"}, "camera is blocked")):
        report(site, "camera", **status)
        ann.sees(words)
    ann.tap(*MIDDLE)
    ann.sees("Gain of 8")
    report(site, "camera", state="ready")
    site.act("unsure", reason="A sleeve hid the puck.")
    ann.sees("A sleeve hid the puck.")
    ann.press("Enter the result", "Send")
    eventually(lambda: pair[1].pending)
    pair[1].consent()
    ann.sees("2nd & 2")


def test_a_right_guess_promises_a_blocker_only_if_one_can_be_had(site, pair, hold):
    bob = hold(pair[1])
    bob.sees("earn a blocker")
    site.seating.start_game("main", {"house": {"max_blockers": 0}}, flip=False)
    bob.sees("Secret until both calls are in")


def test_a_bystander_sees_the_score_and_no_controls(site, pair, hold):
    cy = hold(site.stranger(), "/play?code=STALE")
    cy.type("Your name", "Cy")
    cy.press("Join")
    cy.sees("not the code on the TV")
    cy.type("Code on the TV", site.access.join_code)
    cy.press("Join")
    cy.sees("Both seats are taken")
    cy.sees("1st & 10 at own 35")
    titles = [text.splitlines()[0] for text in cy.page.get_by_role("button").all_inner_texts()]
    assert titles == ["Cy", "PLAY NEXT", "Queue with a partner", "Keep your name"]


def test_names_stay_text_and_cannot_break_the_layout(site, hold):
    markup, wide = "<img src=x onerror=a()>", "\ufdfd" * 4 + "W" * 20
    first, second = site.phone().join(wide).sit(), site.phone().join(markup).sit()
    phone = hold(first)
    phone.sees(markup)
    phone.fits()
    second.move("new_game")
    second.move("correction", down=2)
    phone.sees("wants a correction")
    phone.fits()
    phone.press("More", "Set the situation")
    phone.sees(markup, "dialog")
    phone.fits()

    site.act("correction", score={"home": 21})
    owner = hold(site.owner_phone(), "/owner")
    owner.sees(markup, "[aria-label='Finished games']")
    owner.sees(markup, "[aria-label=Players]")
    owner.fits()
    assert owner.page.locator("img").count() == phone.page.locator("img").count() == 0
    owner.page.get_by_role("button", name=markup, exact=True).tap()
    owner.page.get_by_label("Name", exact=True).fill("Bob")
    owner.press("Rename")
    phone.sees("Bob", ".score")


def test_a_heading_shrinks_rather_than_break_a_long_name(site, hold):
    first, second = (site.phone().join(name).sit() for name in ("Ann", "Константинопольская"))
    site.seating.start_game("main", {}, flip=False)
    phone = hold(first)
    second.move("correction", score={second.side: 21})
    phone.sees("wants a correction")
    assert broken_words(phone.page) == []
    first.consent()
    phone.sees("wins", ".final")
    assert broken_words(phone.page) == []


def double_tap(phone, label, next_under_finger):
    """Within the page, so that a slow machine cannot draw the two taps apart."""
    button = phone.page.get_by_role("button", name=label)
    expect(button).to_be_enabled()
    taps = "(first, next) => { first.click(); setTimeout(() => document.querySelector(next).click()); }"
    button.evaluate(taps, next_under_finger)


def test_a_double_tap_makes_no_call_and_ends_no_game(site, shared, hold):
    phone = hold(shared)
    phone.press("Run")
    double_tap(phone, "I have it", ".tile.call")
    phone.sees("guess the play")
    assert site.state["phase"] == "calls"

    phone.press("More", "Set the situation")
    phone.page.get_by_role("spinbutton", name="Ann").fill("70")
    double_tap(phone, "Set it", "form > button")
    phone.sees("wins 70 to 0")
    assert site.state["phase"] == "calls"
    phone.press("Set it")
    phone.sees("Final")
    phone.press("Undo the correction", "Undo")
    phone.sees("1st & 10")


def test_a_casual_game_is_started_and_played_with_no_calls(site, shared, hold):
    phone = hold(shared)
    phone.press("More", "New game")
    phone.choose("Casual")
    phone.press("Flip the coin", "Tap it in")
    phone.tap(1860, 480)
    phone.press("Pass puck", "Enter shot")
    expect(phone.page.get_by_text("Gain of 12")).to_be_visible()
    phone.sees("Tap it in")
