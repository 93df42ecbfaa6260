"""Doubles in a browser: on three phones with the TV, and on one."""

import re

from playwright.sync_api import expect

from tests.support.phones import accepted
from tests.support.screens import screen

MIDDLE, GOLD_CROSSHAIR = (1860, 400), (2215, 340)


def add_guest(phone, side, name):
    phone.press(f"Add a player to the {side} side")
    phone.page.get_by_role("textbox").fill(name)
    phone.press("Add player")
    phone.sees(name, "main")


def test_four_play_a_game_in_turn_and_each_has_it_on_their_record(site, hold, browser):
    phones = {name: hold(site.phone().join(name)) for name in ("Ann", "Bob", "Cy")}
    ann, bob, cy = phones.values()
    ann.press("Take a seat", "Play doubles")
    bob.sees("Ann", ".seats.doubles")
    bob.press("Sit in the home seat")
    cy.press("Sit in the away seat")
    add_guest(cy, "away", "Di")
    cy.fits()
    cy.press("Start a game", "Change the rules")
    cy.type("Points", 14)
    cy.press("Flip the coin")
    ann.sees("First to 14", ".score")
    (first, second), (third, fourth) = (site.state["teams"][side]["players"] for side in ("away", "home"))
    # Di's own phone arrives in mid-game.
    phones["Di"] = hold(site.phone().join("Di"))
    phones["Di"].press("Play on this phone")

    with screen(browser, site.url) as tv:

        def down(shooter, defender, spot, ruling):
            expect(tv.locator("[data-end=offense] .naming")).to_have_text(re.compile(f"^{shooter}with .*shoots$"))
            expect(tv.locator("[data-end=defense] .naming")).to_have_text(re.compile(f"^{defender}with .*defends$"))
            expect(tv.locator("#prompt")).to_contain_text(shooter)
            phones[shooter].press("Run")
            phones[defender].press("Pass")
            phones[shooter].tap(*spot)
            phones[shooter].press("Send")
            phones[defender].press("Agree")
            phones[shooter].sees(ruling, ".news")

        phones[second].sees("has this down", ".prompt")
        down(first, third, MIDDLE, "Gain of 8")
        down(second, fourth, GOLD_CROSSHAIR, "Touchdown")
        down(third, first, GOLD_CROSSHAIR, "Touchdown")
        down(first, third, GOLD_CROSSHAIR, "Touchdown")
        expect(tv.locator("#away .role")).to_have_text("winner")

    phones[second].sees("You win!")
    phones[fourth].page.get_by_role("link", name="Box score").tap()
    page = phones[fourth].page
    expect(page.locator(".plays .context")).to_contain_text([first, second, third, first])
    page.locator(".final").get_by_role("link", name=second).tap()
    for words in ("Doubles", "1516", "1–0", f"{first} & {second}"):
        phones[fourth].sees(words, "main")
    ratings = {line["name"]: line["rating"] for line in accepted(site.phone().get("/api/leaderboard?game=doubles"))}
    assert ratings == {first: 1516, second: 1516, third: 1484, fourth: 1484}
    assert accepted(site.phone().get("/api/leaderboard")) == []


def test_one_phone_is_passed_to_whoever_has_the_down(site, hold):
    phone = hold(site.phone().join("Ann"))
    phone.press("Take a seat", "Play doubles")
    for side, name in (("home", "Bob"), ("away", "Cy"), ("away", "Dii")):
        add_guest(phone, side, name)
    phone.press("Free the seat of Dii", "Free the seat")
    add_guest(phone, "away", "Di")
    phone.sees("Game on")
    site.seating.start_game("main", {}, flip=False)
    phone.press("More", "Switch the shooter", "Switch")
    phone.sees("Di\u2069: call your play")
    phone.press("Pass")
    phone.sees("Pass the phone to \u2068Bob")
    phone.press("I have it", "Run")
    phone.sees("Pass against run")
