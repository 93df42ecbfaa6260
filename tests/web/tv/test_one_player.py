"""One player at the real table. Each slide is filmed, followed by the real tracker and sent over the broker."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from parlour.bus.source import Source
from parlour.virtual.camera.link import VirtualCamera
from parlour.virtual.computer import visitor
from parlour.virtual.flicks import aimed, playable
from parlour.virtual.physics import slide
from tests.support.ears import LISTEN, Ears
from tests.support.screens import score_on, screen
from tests.support.virtual import PATIENCE_S, VirtualSite
from tests.support.waiting import eventually

MIDDLE, NOTHING, SACK, BIG_PLAY = 1860 + 476j, 1780 + 330j, 1530 + 350j, 2070 + 480j


class FilmedTable(VirtualSite):
    def __enter__(self):
        super().__enter__()
        self.board = self.enter_context(Source(self.broker, "main", "board"))
        self.camera = VirtualCamera(self.enter_context(Source(self.broker, "main", "camera")), self.table)
        eventually(lambda: self.state["parts"].keys() == {"board", "camera"})
        return self

    def slide(self, kind, stop):
        self.camera.look(())
        flick = playable(self.table, aimed(kind, complex(450, stop.imag), stop), Random(0))
        report = self.camera.film(slide(self.table, flick))
        # The tracker is quicker than life.
        self.wait(report.decided - report.released)
        return self.camera.send(report, self.state["play"]).answer.result(PATIENCE_S)


@pytest.fixture
def site(tmp_path):
    with FilmedTable(tmp_path) as site:
        yield site


@pytest.fixture
def tv(browser, site):
    with screen(browser, site.url, (960, 540), script=LISTEN) as page:
        page.wait_for_selector("[data-mode=idle]")
        yield page


def test_a_slide_is_ruled_with_no_game_on_and_then_the_board_starts_ten_pucks_that_a_phone_claims(site, tv, hold):
    ears = Ears(tv)
    ears.allow_sound()
    site.slide("pass", MIDDLE)
    assert ears.hear() == "would-be yards-12"
    expect(tv.locator("#solo .words")).to_contain_text("That would be12 yards")
    expect(tv.locator("#solo .piece")).to_have_attribute("data-kind", "pass")
    expect(tv.locator("#prompt")).to_contain_text("PUNT: ten pucks")

    site.board.send({"type": "kick", "kind": "punt"})
    said = [ears.hear()]
    for number, stop in enumerate([MIDDLE, NOTHING, SACK, BIG_PLAY, MIDDLE] * 2):
        kind = "run" if number < 5 else "pass"
        expect(tv.locator("#prompt")).to_contain_text(f"Slide the {kind} puck")
        assert site.slide(kind, stop) is None
        said.append(ears.hear())
    assert said[:5] == ["challenge-start", "yards-8", "no-gain", "sack", "touchdown"]
    assert said[-2:] == ["touchdown last-puck", "yards-12 your-total number-1 hundred number-30 best-ever"]
    expect(tv.locator(".drill-boxes b")).to_have_text(["8", "0", "−5", "50", "8", "12", "0", "−5", "50", "12"])
    expect(tv.locator(".drill-total b")).to_have_text("130")
    expect(tv.locator("#solo .honour")).to_have_text("Best of all time")

    thumb = hold(site.phone().join("<b>Ann</b>"))
    thumb.press("That was me")
    expect(tv.locator("#solo .high-scores .own")).to_have_text(["1<b>Ann</b>130"] * 2)
    thumb.fits()
    thumb.press("Done")
    expect(tv.locator("#solo")).to_be_hidden()

    thumb.page.goto("/records")
    thumb.page.get_by_role("link", name="<b>Ann</b>").first.tap()
    expect(thumb.page.locator(".targets tr", has_text="Run 8 · Pass 12")).to_contain_text("4 of")
    thumb.sees("60% on target")
    thumb.fits()


def test_a_game_against_the_computer_is_played_to_its_end_with_no_hike_and_moves_no_rating(site, tv, hold):
    thumb = hold(site.phone().join("Ann"))
    thumb.press("Play the computer", "Change the rules")
    expect(thumb.page.get_by_label("A foul costs")).to_have_count(1)
    expect(thumb.page.locator("details label", has_text=re.compile("blitz|blocker", re.I))).to_have_count(0)
    thumb.type("Points", 14)
    thumb.press("Flip the coin")
    its_side = eventually(lambda: site.state.get("computer"))["side"]
    site.act("correction", possession=its_side, ball=40)

    expect(tv.locator("#prompt")).to_have_text("The computer has the ball")
    expect(tv.locator("[data-end=defense] .tally")).to_have_text(["No blitz or blockers", "2Challenges"])
    expect(tv.locator("[data-end=offense] .tally")).to_have_count(0)
    eventually(lambda: site.wait(visitor.LINING_UP_S / 2) or site.state["computer"]["slide"], PATIENCE_S)
    expect(tv.locator("#solo .computer-slide .piece")).to_be_visible()

    while (state := site.state)["phase"] != "over":
        if state["possession"] == its_side:
            eventually(lambda: site.wait(visitor.CHEERING_S) or site.state["ruling"]["id"] != state["ruling"]["id"])
        else:
            expect(tv.locator("#prompt")).to_contain_text("Slide either puck")
            assert "Swap ends" not in tv.locator("#prompt").inner_text() + thumb.page.inner_text("main")
            assert site.slide("run", BIG_PLAY) is None
            assert site.state["ruling"]["headline"] == "Touchdown"

    expect(score_on(tv)).to_have_text([str(state["score"][side]) for side in ("home", "away")])
    thumb.press("Other rules")
    thumb.sees("neither side has blockers or a blitz", "dialog")
    [game] = thumb.page.request.get("/api/games").json()
    assert (game["rating_change"], thumb.page.request.get("/api/leaderboard").json()) == (None, [])
