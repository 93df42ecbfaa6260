from playwright.sync_api import expect

from tests.support.phones import accepted
from tests.support.receivers import Receiver
from tests.support.waiting import eventually

MARKUP = "<img src=x onerror=f()>"


def test_a_player_moves_to_a_second_phone_by_pin_and_to_a_third_by_link(site, hold):
    first, second = hold(site.person(MARKUP).sit()), hold(site.stranger(), f"/play?code={site.access.join_code}")
    first.press("Keep your name", "Set a PIN")
    first.type("New PIN", "2704")
    first.type("The same again", "2704")
    first.press("Save")
    first.sees("Your PIN is set")

    second.type("Your name", MARKUP)
    second.press("Join")
    second.sees("join with your PIN")
    second.type("Your PIN", "2704")
    second.press("Join")
    second.sees("This phone", ".seats")
    first.sees("Put your name on the scoreboard")

    second.press("Keep your name", "Move to a new phone")
    link = second.page.get_by_role("textbox", name="The link").input_value()
    second.fits()
    path = link[link.index("/play") :]
    first.page.goto(path)
    first.sees(MARKUP)
    assert second.page.locator(".seats").is_visible(), "opening the link alone moves nothing"
    first.press("Use this phone")
    first.sees("This phone", ".seats")
    assert "#" not in first.page.url
    second.page.goto(path)
    second.sees("That link has been used")


def test_a_champion_is_told_so_and_the_loser_plays_next_behind_those_waiting(site, hold):
    site.draw("Ann", "Bob")
    site.seating.start_game("main", {})
    accepted(site.person("Cy").post("/api/queue"))
    ann, bob = (hold(site.person(name)) for name in ("Ann", "Bob"))
    site.end("Ann")
    ann.sees("You are the champion!")
    assert not ann.page.get_by_role("button", name="Play next").count()
    bob.press("Play next")
    bob.sees("You are 2nd in the queue")
    assert not bob.page.get_by_role("button", name="Take a seat").count()
    assert (site.waiting, site.seated()) == (["Cy", "Bob"], {"Ann"})


def test_the_owner_is_asked_before_ejecting_a_player_and_bars_their_name(site, hold):
    site.start("Ann", "Rude")
    owner = hold(site.owner, "/owner")
    owner.press("Table main", "Clear the table")
    owner.sees("Stop their game?")
    owner.press("Close", "Table main")
    owner.page.get_by_role("button", name="’s seat").last.tap()
    owner.sees("Rude is in the middle of a game")
    assert site.seated() == {"Ann", "Rude"}
    owner.press("Free it")
    eventually(lambda: site.seated() == {"Ann"})

    owner.page.get_by_role("button", name="Rude", exact=True).tap()
    owner.page.get_by_label("Name", exact=True).fill("Bob")
    owner.press("Rename")
    owner.sees("Bob", "[aria-label=Players]")
    assert site.phone().post("/api/players", json={"name": "Rude", "code": site.access.join_code}).status_code == 409
    owner.press("Allow a barred name")
    owner.page.get_by_label("Name", exact=True).fill("Rude")
    owner.press("Allow it")
    owner.sees("Anyone can join under it now")


def test_the_owner_makes_a_token_and_has_wled_lights_blink_for_a_touchdown(site, hold):
    owner = hold(site.owner, "/owner")
    owner.press("New token")
    owner.type("What is it for?", MARKUP)
    owner.press("Make it")
    bearer = {"Authorization": f"Bearer {owner.page.get_by_role('textbox', name='The token').input_value()}"}
    assert site.stranger().get("/api/owner/players", headers=bearer).is_success
    owner.press("Done", MARKUP, "Revoke")
    eventually(lambda: site.stranger().get("/api/owner/players", headers=bearer).status_code == 401)

    with Receiver() as lights:
        owner.press("New webhook", "WLED lights")
        owner.type("Address", f"{lights.url}/json/state")
        owner.page.get_by_text("What is sent").tap()
        owner.type("Seconds until then", 0)
        owner.fits()
        owner.press("Save")
        owner.sees(f"Calls {lights.url}")
        site.start("Ann", "Bob", level="pro")
        site.down("gold crosshair")
        blink = {"on": True, "seg": {"col": [[240, 86, 46], [0, 0, 0]], "fx": 1, "pal": 0}}
        calls = [lights.next(), lights.next()]
        assert [(call.path, call.body) for call in calls] == [("/json/state", blink), ("/json/state", {"ps": 1})]
        lights.status = 404
        owner.press("Lights", "Send a test")
        expect(owner.page.locator("dialog [role=status]")).to_have_text("It answered 404.", timeout=30_000)
