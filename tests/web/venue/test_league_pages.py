"""A league from its first entry to its champion, as the owner, a player and the TV see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phones import accepted
from tests.support.screens import screen
from tests.support.waiting import eventually

# At a table, the earlier in the alphabet always wins, by 21 to 7.
NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "<i>Hal</i>"]
HAL = NAMES[-1]
TABLES = ("main", "den")
CUT_OFF = "panels => panels.filter(panel => panel.scrollHeight > panel.clientHeight + 1).map(panel => panel.innerText)"


def start_those_seated(site):
    site.pass_time()
    tables = [table for table in TABLES if site.seated(table)]
    for table in tables:
        if not site.seating.game_in_play(table):
            site.seating.start_game(table, {})
    return tables


def play_the_night(site, winner=lambda seated: min(seated, key=NAMES.index)):
    """Returns who met, and where."""
    met = []
    while tables := start_those_seated(site):
        for table in tables:
            met.append((site.seated(table), table))
            site.end(winner(site.seated(table)), table)
    return met


def open_fixture(site, owner, *names):
    league = site.get("/api/competitions/1")["league"]
    pair = {site.player(name).id for name in names}
    [name] = (each["name"] for each in league["rounds"] if any(set(f["players"]) == pair for f in each["fixtures"]))
    owner.page.get_by_role("combobox", name="Fixtures").select_option(label=name)
    both = "".join(f"(?=.*{re.escape(each)})" for each in names).replace("/", r"\/")
    owner.page.get_by_role("button", name=re.compile(both + f".*{name}")).tap()


def standings(page):
    return page.locator(".standings tbody .nameplate bdi")


def test_eight_players_play_a_league_over_two_nights_and_two_tables(site, hold, browser):
    site.referee.keep("den")
    owner, ann = hold(site.owner, "/owner"), hold(site.person("Ann"))
    owner.press("New league")
    owner.page.get_by_label("Name", exact=True).fill("Tuesday League")
    owner.page.get_by_role("radiogroup", name="Each play-off").get_by_role("radio", name="Best of three").check()
    owner.press("Take entries")
    ann.press("Enter")
    ann.sees("You are in")
    for name in NAMES[1:]:
        accepted(site.person(name).post("/api/competitions/1/entry"))
    owner.sees(HAL)
    owner.press("Draw the fixtures")
    ann.sees("7 to play")
    assert site.seated() == set()

    # The first night: four rounds, with Hal away, and a restart in the middle of two games.
    owner.press("Open a night")
    owner.page.locator("dialog[open] select").select_option(label="To the end of Round 4")
    owner.press("Open the night")
    for name in NAMES[1:6]:
        eventually(lambda name=name: site.person(name).post("/api/competitions/1/check-in").is_success)
    owner.page.get_by_role("group", name="Checked in").get_by_role("button", name="Gus").tap()
    ann.press("Check in")
    ann.sees("Tonight you play")
    owner.sees("Checked in: 7 of 8")
    assert start_those_seated(site) == list(TABLES)
    site.restart()
    site.referee.keep("den")
    owner.sees("Password")
    owner.page.close()
    owner = hold(site.owner, "/owner?competition=1")
    met = play_the_night(site)
    assert (len(met), {table for _, table in met}) == (12, set(TABLES))
    assert not any(HAL in pair for pair, _ in met)
    owner.press("Close the night", "Close it")
    owner.sees("Between nights · 12 of 28 played")

    # In between, anyone plays and nothing counts. Hal plays one fixture on paper, and gives one up.
    site.beats(HAL, "Bob")
    site.seating.assign("main", {})
    open_fixture(site, owner, HAL, "Gus")
    owner.press("Enter a result")
    for name, points in ((HAL, 21), ("Gus", 14)):
        owner.page.locator("dialog[open]").get_by_label(name).fill(str(points))
    owner.fits()
    owner.press("Save the result")
    owner.sees("13 of 28")
    open_fixture(site, owner, HAL, "Ann")
    owner.press("Give a forfeit")
    owner.page.get_by_role("radio", name=HAL).check()
    owner.press("Give the forfeit")
    owner.sees("14 of 28")

    # The second night
    owner.press("Open a night", "Open the night")
    owner.sees("Checked in: 0 of 8")
    for name in NAMES:
        accepted(site.person(name).post("/api/competitions/1/check-in"))
    assert len(play_the_night(site)) == 14

    with screen(browser, site.url, (960, 540)) as tv:
        expect(standings(tv)).to_have_text([*NAMES[:6], HAL, "Gus"])
        # Ed beat Cy after all, which leaves three on four wins, each having beaten one of the others.
        open_fixture(site, owner, "Cy", "Ed")
        owner.press("Game 1")
        for name, points in (("Ed", 35), ("Cy", 0)):
            owner.page.locator("dialog[open]").get_by_label(name).fill(str(points))
        owner.press("Correct it")
        expect(standings(tv)).to_have_text(["Ann", "Bob", "Ed", "Di", "Cy", "Flo", HAL, "Gus"])
        expect(tv.locator(".standings td.rating")).to_have_text(
            [f"{won}–{7 - won}" for won in (7, 6, 4, 4, 4, 2, 1, 0)]
        )
        expect(tv.locator(".standings tr", has_text="Di").last).to_contain_text("difference")
        expect(tv.locator(".tie-breaks")).to_contain_text("head to head, then point difference")
        assert tv.locator("#lobby .panel").first.evaluate("panel => panel.scrollHeight <= panel.clientHeight + 1")

        owner.press("Start the play-offs", "Start the play-offs")
        ann.sees("Semi-final, game 1")
        met = play_the_night(site, lambda seated: "Ed" if "Ed" in seated else "Ann")
        semi_finals = [({"Ann", "Di"}, "main"), ({"Bob", "Ed"}, "den")]
        assert met == [*semi_finals, *semi_finals, *[({"Ann", "Ed"}, "main")] * 2]
        expect(tv.locator(".champion.crowned")).to_have_text("Ed")
    ann.sees(re.compile("Ed.? is the champion"))
    records = hold(site.stranger(), "/records?competition=1")
    expect(records.page.locator(".rounds .meeting")).to_have_count(28)
    for thumb in (owner, ann):
        thumb.fits()


@pytest.mark.parametrize("kind", ["league", "knockout"])
def test_the_tv_shows_the_queue_beside_a_competition_and_offers_nothing_that_would_be_refused(site, browser, kind):
    for part in ("camera", "board"):
        site.referee.report("main", part, {"online": True}, has_heartbeat=False)
    accepted(site.owner.post("/api/owner/competitions", json={"name": "Cup", "format": {"kind": kind}}))
    for name in NAMES:
        accepted(site.person(name).post("/api/competitions/1/entry"))
    with screen(browser, site.url, (960, 540)) as tv:
        prompt = tv.locator("#prompt")
        expect(prompt).to_contain_text("Press PUNT")
        accepted(site.owner.post("/api/owner/competitions/1/start"))
        if kind == "league":
            accepted(site.owner.post("/api/owner/competitions/1/night", json={}))
            for name in NAMES:
                accepted(site.person(name).post("/api/competitions/1/check-in"))
        for name in ("Ida", "Jo", "Kit"):
            accepted(site.person(name).post("/api/queue"))
        expect(tv.locator(".panel", has_text="Fixtures go first").locator("li bdi")).to_have_text(["Ida", "Jo", "Kit"])
        expect(prompt).to_have_text(re.compile("^Up now: .* v .*Flip the coin on a phone, or hold NEW GAME$"))
        for width, height in ((960, 540), (390, 844)):
            tv.set_viewport_size({"width": width, "height": height})
            assert tv.locator("#lobby .panel").evaluate_all(CUT_OFF) == []


def test_the_owner_names_a_season_and_strikes_a_game_out_of_it(site, hold):
    site.beats("Ann", "Bob")
    site.beats("Cy", "Di")
    owner = hold(site.owner, "/owner")
    owner.press("New season")
    owner.page.get_by_label("Name", exact=True).fill("Winter")
    owner.type("First day", "2020-01-01")
    owner.press("Save")
    owner.page.get_by_role("button", name=re.compile("^.?Cy.? 21")).tap()
    owner.press("Strike it out", "Strike it out")
    owner.sees("Struck out")
    owner.press("Export")
    owner.page.get_by_label("Period").select_option(label="Winter")
    expect(owner.page.get_by_role("link", name="CSV").first).to_have_attribute("href", re.compile(r"csv\?season=1$"))

    page = hold(site.stranger(), "/records").page
    page.get_by_label("Period").select_option(label="Winter")
    page.wait_for_url("**/records?season=1")
    expect(page.locator(".leaders bdi")).to_have_text(["Ann", "Bob"])
    page.get_by_label("Period").select_option(label="Between two dates")
    page.get_by_label("To", exact=True).fill("2019-12-31")
    expect(page.locator("main")).to_contain_text("No game was finished then")
