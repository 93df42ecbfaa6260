import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import accepted
from tests.support.screens import screen
from tests.support.waiting import eventually

MARKUP = "<img src=x onerror=f()>"
GOLD_CROSSHAIR = (2215, 340)


def test_five_players_play_a_tournament_to_its_champion(site, hold, browser):
    names = ["Ann", "Bob", "Cy", "Di", MARKUP]
    owner, phones = hold(site.owner, "/owner"), {name: hold(site.person(name)) for name in names}
    owner.press("New tournament", "Change the rules")
    owner.type("Points", 7)
    owner.page.get_by_label("Name", exact=True).fill("Friday Cup")
    owner.press("Take entries")
    for phone in phones.values():
        phone.press("Enter")
        phone.sees("You are in")

    with screen(browser, site.url, (960, 540)) as tv, screen(browser, f"{site.url}/tables", (960, 540)) as wall:
        expect(tv.locator("#lobby .people bdi")).to_have_text(names)
        owner.press("Draw the bracket")
        expect(tv.locator("#lobby .entrant.open", has_text="Bye")).to_have_count(3)
        for round_name in ("Quarter-final", "Semi-final", "Semi-final", "Final"):
            site.pass_time()
            first, second = sorted(site.seated())
            expect(wall.locator(".fixture.called")).to_contain_text(second)
            phones[first].sees(round_name, ".card:has(.seats)")
            phones[first].press("Flip the coin")
            eventually(lambda: site.state["phase"] == "calls")
            offense, defense = (phones[site.state["teams"][side]["name"]] for side in ("away", "home"))
            offense.press("Run")
            defense.press("Pass")
            offense.tap(*GOLD_CROSSHAIR)
            offense.sees("Touchdown", ".outcome")
            offense.press("Send")
            defense.press("Agree")
            offense.sees("You are the champion" if round_name == "Final" else "You win")

        winner = site.state["teams"]["away"]["name"]
        assert site.state["settings"]["level"] == "pro"
        for page in (tv, wall):
            expect(page.locator(".champion.crowned")).to_have_text(winner)
    owner.sees("is the champion")
    for phone in phones.values():
        phone.fits()


def test_a_phone_in_the_queue_is_taken_to_its_table_and_the_tv_says_who_waits(site, hold, browser):
    site.referee.keep("den")
    site.start("Ann", "Bob", "den")
    site.start("Cy", "Di")
    phone = hold(site.person(MARKUP))
    phone.press("Play next")
    phone.sees("You are next")
    accepted(site.person("Flo").post("/api/queue"))
    site.end("Ann", "den")
    with screen(browser, f"{site.url}/?table=den", (960, 540)) as tv:
        expect(tv.locator("#lobby .leaders bdi")).to_have_text(["Ann", "Bob"])
        expect(tv.locator("#lobby .people").last).to_contain_text("Flo")
        site.pass_time()
        expect(tv.locator(".panel", has_text="Up now")).to_contain_text(MARKUP)
    phone.page.wait_for_url("**/play?table=den")
    phone.sees("Game on")


def test_the_records_lead_from_a_player_to_a_game_and_from_a_shot_to_its_play(site, hold):
    site.start("Ann", MARKUP, length={"points": 7})
    site.down("middle")
    site.down("gold crosshair")
    phone = hold(site.stranger(), "/records")
    page = phone.page
    page.locator(".leaders a", has_text=MARKUP).tap()
    phone.sees("1516", ".figures")
    phone.fits()
    page.locator(".result").tap()
    expect(page.locator(".box tr", has_text="Touchdowns").locator("td")).to_have_text(["0", "1"])
    page.locator(".shot-map a").first.tap()
    phone.sees("Gain of 8", "li:target")
    phone.fits()
    page.goto("/records?game=99")
    phone.sees("no such finished game")


@pytest.mark.parametrize("path", ["/tables", "/records", "/cards"])
def test_a_player_on_another_page_is_called_to_the_table(site, hold, path):
    phone = hold(site.person("Ann"), path)
    site.draw("Ann", "Bob")
    phone.sees("Final: you are up", "#seat-banner")
    phone.page.locator("#seat-banner").tap()
    phone.sees("Flip the coin")


def test_those_who_are_not_in_the_tournament_play_on_at_a_spare_table(site, hold):
    site.referee.keep("den")
    site.draw("Ann", "Bob")
    site.beats("Cy", "Di", "den")
    phone = hold(site.person("Cy"), "/play?table=den")
    accepted(site.person("Ed").post("/api/queue"))
    phone.sees("Others are waiting")
    accepted(site.person("Ed").delete("/api/queue"))
    phone.press("Rematch")
    eventually(lambda: site.seating.game_in_play("den"))


def test_a_large_bracket_takes_turns_on_the_tv_and_each_part_fits(site, browser):
    site.draw(*(f"{'W' * 21} {number}" for number in range(20)))
    with screen(browser, site.url, (960, 540)) as tv:
        expect(tv.locator("#lobby h2")).to_contain_text("of 4")
        for name in site.seated():
            expect(tv.locator("#lobby h2")).to_contain_text(name)
        expect(tv.locator("#lobby .fixture")).to_have_count(7)
        assert tv.locator("#lobby .panel").evaluate("panel => panel.scrollHeight <= panel.clientHeight + 1")


def test_a_long_name_leaves_the_winner_s_score_on_one_line(site, hold):
    phone = hold(site.stranger(), f"/records?game={site.beats('W' * 24, 'M' * 24)}")
    phone.sees("Play by play")
    won, lost = (score.bounding_box()["height"] for score in phone.page.locator(".final .side b").all())
    assert won < 1.3 * lost


def test_the_owner_is_warned_before_a_correction_voids_the_final(site, hold):
    site.draw("Ann", "Bob", "Cy")
    winner, loser = sorted(site.seated())
    semi_final = site.play_fixture(winner)
    site.play_fixture(winner)
    teams = site.get(f"/api/games/{semi_final}")["teams"]
    owner = hold(site.owner, "/owner")
    owner.page.get_by_role("button", name=re.compile(f"{loser}.? 7")).tap()
    for team in teams.values():
        owner.page.locator("dialog[open]").get_by_label(team["name"]).fill("21" if team["name"] == loser else "7")
    owner.press("Correct it")
    owner.sees("Final:", "dialog[open]")
    owner.fits()
    assert site.tournament["phase"] == "over"
    owner.press("Correct it anyway")
    eventually(lambda: loser in site.seated())
    assert [game["void"] for game in site.get("/api/games")] == [True, False]
    records = hold(site.person(loser), "/records")
    records.sees("Void")


def test_the_owner_starts_two_entrants_with_no_phone_on_a_borrowed_one(site, hold):
    accepted(site.owner.post("/api/owner/tournament", json={}))
    for name in ("Gran", "Pop"):
        accepted(site.owner.post("/api/owner/tournament/entrants", json={"name": name}))
    accepted(site.owner.post("/api/owner/tournament/start"))
    owner, lent = hold(site.owner, "/owner"), hold(site.person("Cy"))
    owner.press("Table main", "Start their game")
    owner.type("Whose phone do they borrow?", "Cy")
    owner.press("Flip the coin")
    eventually(lambda: site.state["phase"] == "calls")
    lent.sees("Gran")
    assert site.person("Cy").view["sides"] == ["home", "away"]


def test_a_tournament_that_everyone_has_left_says_that_it_has_no_champion(site, hold):
    site.draw("Ann", "Bob")
    for name in ("Ann", "Bob"):
        accepted(site.person(name).delete("/api/tournament/entry"))
    for thumb in (hold(site.owner, "/owner"), hold(site.person("Bob")), hold(site.person("Ann"), "/tables")):
        thumb.sees("No champion")
