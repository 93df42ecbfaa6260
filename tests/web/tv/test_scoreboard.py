import cv2
import numpy as np
from playwright.sync_api import expect

from parlour.referee.events import Envelope
from parlour.seating.consent import OPEN_S
from tests.support.screens import broken_words, score_on, screen
from tests.support.store import refuse_writes
from tests.support.waiting import eventually

LONG_NAMES = ["W" * 40, "فريق النسور الذهبية 東京ドラゴンズ", "บางกอกไทเกอร์ मुंबई Ωμέγα", "<img src=x onerror=alert(1)>"]
SIZES = [(1920, 1080), (3840, 2160), (1024, 768), (1080, 1920), (360, 740)]
# Text that does not fit its box, and parts that are not wholly on the screen. A phone may scroll down.
SPILLS = """() => [
  ...[...document.querySelectorAll(".fit")].filter((box) =>
    box.firstChild.offsetWidth > box.clientWidth + 1 || box.firstChild.offsetHeight > box.clientHeight + 1),
  ...[...document.querySelectorAll(".score, .name, .down, .call, .tally, #alerts, #question, #join")].filter((part) => {
    const { left, right, bottom } = part.getBoundingClientRect();
    return left < 0 || right > innerWidth || (innerWidth > 600 && bottom > innerHeight);
  }),
].map((part) => part.outerHTML).join()"""
LAID_OUT = "document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))"
COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
"""


def test_a_down_from_the_ready_lights_to_the_next_one(table, tv):
    table.act("new_game", length={"possessions": 1}, teams={"home": {"name": "Wolves", "logo": "wolf"}})
    expect(tv.locator(".name")).to_have_text(["Wolves", "Away"])
    expect(tv.locator(".role")).to_have_text(["defense", "offense"])
    expect(tv.locator("#home .logo")).to_have_attribute("data-logo", "wolf")
    expect(tv.locator("#situation > *")).to_have_text(["1st quarter", "1st & 10", "Own 35"])

    table.report("board", ready={"defense": True})
    expect(tv.locator(".call")).to_have_text(["Ready", "Calling"])
    expect(tv.locator("#prompt")).to_contain_text("Offense, make your call")
    table.act("calls", offense="run", defense="run")
    expect(tv.locator(".call")).to_have_text(["Run", "Run"])
    expect(tv.locator("#prompt")).to_contain_text("Defense may add a blocker")
    expect(tv.locator("#home .tally")).to_have_text(["2Blitzes", "1Blocker", "2Challenges"])

    table.act("shot", puck={"x": 1860, "y": 480})
    expect(tv.locator(".headline")).to_have_text("Gain of 8")
    expect(tv.locator(".reason")).to_contain_text("R8 target")
    expect(tv.locator("#prompt")).to_contain_text("Take the blocker off")

    table.play(1300, 300)
    table.play(1980, 350)
    expect(tv.locator(".down")).to_have_text("4th & 7")
    assert [tv.locator(f".drive .{play}").count() for play in ("gain", "loss", "no-gain")] == [1, 1, 1]
    # Away drives to the left, so its own 38 and 45 are 12 and 5 yards to the right of midfield.
    field = tv.locator(".field").bounding_box()
    yard, midfield = field["width"] / 114, field["x"] + field["width"] / 2
    places = [tv.locator(part).evaluate("part => part.getScreenCTM().e") for part in (".ball", ".line-to-gain")]
    assert [round((x - midfield) / yard) for x in places] == [12, 5]


def test_a_field_that_has_been_through_a_game_is_the_one_that_a_new_screen_draws(browser, table, tv):
    table.act("new_game")
    for place in ((1860, 480), (1300, 300), (1530, 200), (1690, 205)):
        table.play(*place)
    table.act("undo")
    table.act("undo")
    table.play(1690, 495)
    with screen(browser, table.url, (960, 540)) as fresh:
        expect(fresh.locator(".ball")).to_be_attached()
        expect(tv.locator("#celebration")).to_be_hidden()
        eventually(lambda: tv.inner_html("#field") == fresh.inner_html("#field"))


def test_the_dials_keep_score_until_there_is_a_camera_or_a_game(table, tv):
    table.report("board")
    table.act("dials", "board", home=21, away=7)
    expect(score_on(tv)).to_have_text(["21", "7"])
    expect(tv.locator("#home .score")).to_be_visible()
    table.report("camera", state="ready")
    expect(tv.locator("#scores")).to_be_hidden()
    table.report("camera", online=False)

    table.act("new_game", length={"points": 7})
    table.touchdown()
    expect(score_on(tv)).to_have_text(["0", "7"])
    expect(tv.locator(".dial-hint")).to_have_text(["Turn HOME to 0"])
    table.act("dials", "board", home=0, away=7)
    expect(tv.locator(".dial-hint")).to_have_count(0)
    expect(tv.locator(".down")).to_have_text("Final")
    table.act("dials", "board", home=3, away=0)
    expect(score_on(tv)).to_have_text(["3", "0"])


def test_troubles_are_shown_in_words_and_then_cleared(table, tv):
    table.act("new_game")
    table.report("camera", state="moved", detail="It has been moved.")
    table.report("board", faults=["HIKE is stuck", "PUNT chatters"])
    table.act("pieces", pieces=[{"kind": "blocker", "x": 1900, "y": 320}])
    table.referee.receive(Envelope("main", "board", "1", {"type": "kick", "kind": "punt"}), lambda refusal: None)
    expect(tv.locator("#alerts li")).to_contain_text(
        ["fourth down only", "Camera: It has been moved.", "Board: HIKE is stuck (and 1 more)", "Take 1 blocker off"]
    )
    expect(tv.locator("#parts span")).to_have_text(["Camera moved", "Board fault"])

    table.report("camera", state="ready")
    table.report("board")
    table.act("pieces", pieces=[])
    table.wait(10)
    expect(tv.locator("#alerts")).to_be_hidden()

    refuse_writes(table.referee.store)
    table.referee.receive(Envelope("main", "console", "2", {"type": "new_game"}), lambda refusal: None)
    expect(tv.locator("#alerts .fault")).to_contain_text("cannot be saved")


def test_a_slide_with_no_hike_is_shown_and_can_be_counted(table, tv):
    table.act("new_game")
    slide = {"type": "shot", "puck": {"kind": "run", "x": 2215, "y": 340}}
    table.referee.receive(Envelope("main", "camera", "1", slide), lambda refusal: None)
    table.wait(2.5)
    expect(tv.locator("#practice .title")).to_have_text("No hike: practice")
    expect(tv.locator("#practice .piece")).to_have_attribute("transform", "translate(2215 340) rotate(0)")
    clock = tv.locator("#practice .clock")
    expect(clock).not_to_have_text(clock.text_content())

    table.act("count_practice")
    expect(tv.locator("#practice .title")).to_have_text("That slide counts")
    table.act("calls", offense="run", defense="pass")
    expect(score_on(tv)).to_have_text(["0", "7"])
    expect(tv.locator("#practice")).to_be_hidden()


def test_celebrations_and_sound_can_be_turned_off_and_old_news_gets_neither(browser, table):
    table.act("new_game", length={"points": 99})
    table.touchdown()
    with screen(browser, table.url, (960, 540), script=COUNT_NOTES) as tv:
        expect(score_on(tv)).to_have_text(["0", "7"])
        assert tv.locator("#celebration").is_hidden()
        tv.mouse.click(400, 300)
        expect(tv.locator("#muted")).to_be_hidden()
        assert tv.evaluate("notes") == 0

        table.play(1530, 200, ("run", "run"))
        expect(tv.locator("#celebration")).to_have_text("TurnoverBall to Away")
        assert tv.evaluate("notes") > 0

        tv.keyboard.press("s")
        tv.keyboard.press("c")
        tv.reload()
        expect(tv.locator(".headline")).to_have_text("Turnover")
        tv.mouse.click(400, 300)
        table.touchdown()
        expect(score_on(tv)).to_have_text(["0", "14"])
        assert tv.locator("#celebration").is_hidden()
        assert tv.evaluate("notes") == 0


def test_no_name_breaks_the_layout_on_any_screen(table, tv):
    table.act("new_game", length={"points": 999})
    table.act("correction", score={"home": 108, "away": 88})
    table.report("board", faults=["HIKE is stuck"])
    table.play(1449.6, 300, uncertainty=1)
    for number, (width, height) in enumerate(SIZES):
        home, away = (LONG_NAMES[(number + offset) % len(LONG_NAMES)] for offset in (0, 1))
        table.act("teams", home={"name": home}, away={"name": away})
        if number == 1:
            table.act("challenge", team="home")
        tv.set_viewport_size({"width": width, "height": height})
        expect(tv.locator(".name")).to_have_text([home, away])
        tv.evaluate(LAID_OUT)
        assert tv.evaluate(SPILLS) == "", (width, height)
    expect(tv.locator("#scores img, #caption img")).to_have_count(0)


def test_a_long_name_is_never_broken_within_a_word(table, tv):
    for side, name in zip(
        ["home", "away"] * 2, ["Константинопольская", "Wolfeschlegelsteinhausen", "Щ" * 24, "Di"], strict=True
    ):
        phone = table.phone().join(name).sit(side=side)
        phone.post("/api/tables/main/doubles")
    table.seating.start_game("main", {}, flip=False)
    table.play(1449.6, 300, uncertainty=1)
    table.act("challenge", team="home")
    expect(tv.locator(".headline")).to_contain_text("challenge")
    expect(tv.locator(".name bdi")).to_have_count(4)
    for width, height in ((960, 540), (390, 844)):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate(LAID_OUT)
        assert (broken_words(tv), tv.evaluate(SPILLS)) == ([], "")


def test_the_qr_code_stays_in_view_and_can_be_read_off_the_screen(browser, table):
    table.act("new_game")
    with screen(browser, table.url) as tv:
        expect(tv.locator(".down")).to_have_text("1st & 10")
        table.touchdown()
        expect(score_on(tv)).to_have_text(["0", "7"])
        tv.locator("#join img").evaluate("image => image.decode()")
        picture = tv.screenshot(clip=tv.locator("#join").bounding_box())
        address, *_ = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.imdecode(np.frombuffer(picture, np.uint8), 0))
        assert "/play" in address
        assert tv.locator("#join .code").text_content() in address


def test_any_table_can_be_watched_even_before_it_has_a_game(browser, table):
    table.act("new_game")
    with screen(browser, f"{table.url}/?table=patio", (960, 540)) as tv:
        expect(tv.locator(".headline")).to_have_text("No such table")
        table.referee.act("patio", "console", {"type": "new_game", "level": "pro"})
        expect(tv.locator(".spot")).to_have_text("Own 25")


def test_the_overlay_is_a_strip_on_a_transparent_page(browser, table):
    table.act("new_game")
    with screen(browser, f"{table.url}/overlay", (960, 540)) as overlay:
        expect(overlay.locator(".down")).to_have_text("1st & 10")
        table.touchdown()
        expect(score_on(overlay)).to_have_text(["0", "7"])
        picture = np.frombuffer(overlay.screenshot(omit_background=True), np.uint8)
        opacity = cv2.imdecode(picture, cv2.IMREAD_UNCHANGED)[..., 3]
        assert opacity[:400].max() == 0
        assert opacity[500, 480] == 255

        table.restart()
        table.touchdown()
        expect(score_on(overlay)).to_have_text(["7", "7"])


def test_with_no_qr_code_nobody_is_told_to_scan_one(tv):
    expect(tv.locator("#prompt")).to_contain_text("Scan the code")
    problem = "Phones cannot join: Parlour is serving this machine only. Start it with --host 0.0.0.0."
    on_loopback = {"url": None, "code": "ABCDE", "qr": None, "problem": problem}
    tv.route("**/api/join?*", lambda route: route.fulfill(json=on_loopback))
    tv.reload()
    expect(tv.locator("#prompt")).to_have_text("Open /play on the host to play")
    panel, title = (tv.locator(part).bounding_box() for part in ("#join", "#join .title"))
    assert title["x"] > panel["x"] + 10
    assert title["y"] > panel["y"] + 8


def test_a_turnover_that_ends_the_half_gives_the_ball_to_whoever_starts_the_next(table, tv):
    table.act("new_game", length={"possessions": 1})
    for _ in range(3):
        table.play(1530, 200, ("run", "run"))
    expect(tv.locator("#celebration")).to_have_text("TurnoverBall to Home")
    table.play(1530, 200, ("run", "run"))
    expect(tv.locator("#celebration")).to_have_text("TurnoverForced by Away")
    expect(tv.locator(".reason")).to_contain_text("Half time: Home starts the second half.")
    expect(tv.locator("#celebration")).to_have_text("Half timeBall to Home")


def test_a_surplus_blocker_is_never_beside_leave_to_add_one(table, tv):
    table.act("new_game")
    table.act("calls", offense="run", defense="run")
    expect(tv.locator("#prompt")).to_contain_text("may add a blocker")
    table.act("pieces", pieces=[{"kind": "blocker", "x": x, "y": 320} for x in (1900, 1950)])
    expect(tv.locator("#alerts")).to_contain_text("Take 1 blocker off")
    expect(tv.locator("#prompt")).not_to_contain_text("blocker")


def test_a_tapped_shot_is_shown_until_it_is_agreed_or_lapses(table, tv):
    ann, bob = table.phone().join("Ann").sit(side="away"), table.phone().join("Bob").sit(side="home")
    table.seating.start_game("main", {}, flip=False)
    table.act("calls", offense="run", defense="pass")
    for settle, headline in ((lambda: table.wait(OPEN_S), "Run against pass"), (bob.consent, "Gain of 8")):
        ann.move("shot", puck={"x": 1860, "y": 480})
        expect(tv.locator(".verdict")).to_have_text("Awaits agreementGain of 8?")
        expect(tv.locator("#prompt")).to_contain_text("Bob\u2069, agree or decline")
        settle()
        expect(tv.locator(".verdict")).to_have_text(headline)


def test_dials_that_are_turned_off_are_neither_shown_nor_nagged_about(table, tv):
    table.referee.keep("main", has_dials=False)
    table.report("board", faults=["The home tens dial shows no digit", "HIKE is stuck"])
    table.act("dials", "board", home=21, away=0)
    assert table.state["dials"] is None
    table.act("new_game")
    expect(tv.locator("#alerts")).to_have_text("Board: HIKE is stuck")
    expect(tv.locator(".dial-hint")).to_have_count(0)


def test_a_casual_game_asks_for_no_calls_and_its_final_word_stays_in_the_middle_of_a_replay(table, tv):
    table.report("board", online=False)
    table.act("new_game", house={"casual": True}, length={"points": 7})
    expect(tv.locator("#alerts")).to_have_text("Board offline: choose any kick on a phone")
    table.act("shot", puck={"x": 2215, "y": 340, "kind": "run"})
    expect(tv.locator(".down")).to_have_text("Final")
    tv.keyboard.press("r")
    expect(tv.locator("#replay")).to_be_visible()
    assert tv.locator(".down").bounding_box() == tv.locator("#situation").bounding_box()
