"""Every address here is of a server that the test has started on loopback."""

import socket
import ssl
import threading

import pytest
import trustme

from parlour.errors import InputError
from parlour.games.game import Refused
from parlour.protocol.programs import WebhookForm
from parlour.venue.webhooks.address import Address
from parlour.venue.webhooks.bodies import EXAMPLE, body_for, check_template
from parlour.venue.webhooks.sender import STALE_S
from parlour.venue.webhooks.webhooks import MOST_WEBHOOKS
from tests.support.club import Club
from tests.support.plays import piece
from tests.support.receivers import Receiver
from tests.support.waiting import eventually

SECRET = "s3cret-path"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def dead_url():
    """Its port is held, and nothing listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/{SECRET}"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path, ["den"]) as club, club.services.webhooks.running():
        club.sit("Ann", "Bob")
        club.start()
        yield club


def hook(club, url, **form):
    return club.services.webhooks.add(WebhookForm(url=url, **form))


def score(club, at="main"):
    """A touchdown. Returns the scorer's name."""
    state = club.state(at)
    club.send("console", "correction", at, ball=95, down=1, to_go=5)
    club.send("console", "calls", at, offense="run", defense="pass")
    club.send("console", "shot", at, puck=piece("gold crosshair"))
    assert club.state(at)["ruling"]["result"] == "touchdown"
    return state["teams"][state["possession"]]["name"]


def test_a_touchdown_and_the_end_are_each_posted_once(club, receiver):
    hook(club, f"{receiver.url}/hook?key=1")
    scorer = score(club)
    call = receiver.next()
    assert (call.path, call.headers["Content-Type"]) == ("/hook?key=1", "application/json")
    assert call.body == {
        "event_type": "touchdown",
        "side": "away",
        "name": scorer,
        "score": club.state()["score"],
        "rgb_color": [240, 86, 46],
        "table_id": "main",
        "game_id": club.state()["game_id"],
        "home": "Ann",
        "away": "Bob",
    }
    game = club.end("Ann")
    club.correct(game, "Ann", points=35)
    club.start()
    score(club)
    assert [receiver.next().body["event_type"] for _ in range(2)] == ["game_over", "touchdown"]


def test_a_game_that_was_over_before_the_webhook_is_not_announced(club, receiver):
    game = club.end("Ann")
    hook(club, receiver.url)
    club.correct(game, "Bob")
    club.start()
    score(club)
    assert receiver.next().body["event_type"] == "touchdown"


def test_it_hears_only_its_own_highlights_and_real_tables(club, receiver):
    hook(club, f"{receiver.url}/den", table_id="den")
    hook(club, f"{receiver.url}/ends", events=["game_over"])
    score(club)
    club.start("virtual-1")
    club.end("home", "virtual-1")
    club.start("den")
    club.end("home", "den")
    calls = sorted((call.path, call.body["table_id"], call.body["name"]) for call in (receiver.next(), receiver.next()))
    assert calls == [("/den", "den", "Home"), ("/ends", "den", "Home")]


def test_an_address_that_hangs_or_is_dead_holds_up_no_ruling_and_no_other_webhook(club, receiver, dead_url, caplog):
    with Receiver() as hanging:
        hanging.may_answer.clear()
        for url in (hanging.url, dead_url, receiver.url):
            hook(club, url)
        score(club)
        hanging.next()
        score(club)
        club.end("Ann")
        assert [receiver.next().body["event_type"] for _ in range(3)] == ["touchdown", "touchdown", "game_over"]
        eventually(lambda: club.services.webhooks.all()[1]["last"])
        still_waiting, dead, _ = club.services.webhooks.all()
        assert (still_waiting["last"], hanging.calls.empty()) == (None, True)
        assert "cannot be reached" in dead["last"]["problem"]
    assert caplog.text.count("cannot be reached") == 1
    assert SECRET not in f"{caplog.text} {club.services.webhooks.all()}"


def test_highlights_that_have_waited_too_long_are_dropped(club, receiver):
    receiver.may_answer.clear()
    hook(club, receiver.url)
    score(club)
    receiver.next()
    score(club)
    club.time += STALE_S
    club.end("Ann")
    receiver.may_answer.set()
    assert receiver.next().body["event_type"] == "game_over"


def test_lights_take_the_scorers_color_and_are_put_back(club, receiver):
    hook(club, receiver.url, body='{"seg": {"col": ["$rgb_color"]}}', afterwards='{"ps": 1}', after_s=0)
    score(club)
    assert [receiver.next().body for _ in range(2)] == [{"seg": {"col": [[240, 86, 46]]}}, {"ps": 1}]


@pytest.mark.slow
def test_putting_back_is_tried_again_and_a_highlight_is_not(club, receiver):
    receiver.status = 503
    hook(club, receiver.url, body="1", afterwards="2", after_s=0)
    score(club)
    assert [receiver.next().body for _ in range(3)] == [1, 2, 2]


def test_a_second_highlight_puts_off_putting_back_and_stopping_does_it_at_once(tmp_path, receiver):
    with Club(tmp_path) as club, club.services.webhooks.running():
        hook(club, receiver.url, body='"$event_type"', afterwards='"back"', after_s=60)
        club.start()
        score(club)
        club.end("home")
        assert [receiver.next().body for _ in range(2)] == ["touchdown", "game_over"]
    assert receiver.next().body == "back"
    eventually(lambda: "webhook" not in {thread.name for thread in threading.enumerate()})
    assert receiver.calls.empty()


def test_a_webhook_outlasts_a_restart_keeps_its_address_through_a_change_and_can_be_removed(tmp_path, receiver):
    with Club(tmp_path) as club:
        first, second = hook(club, f"{receiver.url}/first"), hook(club, f"{receiver.url}/second")
        club.restart()
        with (webhooks := club.services.webhooks).running():
            webhooks.change(second, WebhookForm(body='"changed"'))
            webhooks.remove(first)
            club.start()
            score(club)
            call = receiver.next()
            assert (call.path, call.body, len(webhooks.all())) == ("/second", "changed", 1)


def test_there_are_only_so_many(club, receiver):
    for _ in range(MOST_WEBHOOKS):
        hook(club, receiver.url)
    with pytest.raises(Refused, match="Remove one"):
        hook(club, receiver.url)


def test_a_name_stays_text_in_a_body():
    highlight = EXAMPLE | {"name": '", "x": "$home'}
    body = body_for('{"text": "$name scores, for $$5 or $5", "points": ["$home_score"]}', highlight)
    assert body == rb'{"text": "\", \"x\": \"$home scores, for $5 or $5", "points": [7]}'


@pytest.mark.parametrize(
    ("template", "words"),
    [("{on: true}", "not JSON"), ("[" * 1000, "not JSON"), ("1e999", "not JSON"), ('"$nme"', "did you mean 'name'")],
)
def test_a_bad_body_is_refused_when_it_is_saved(template, words):
    with pytest.raises(InputError, match=words):
        check_template(template, "The body")


@pytest.mark.parametrize(
    "url",
    ["", "127.0.0.1/x", "file:///x", "http://", "http://a b/x", "http://127.0.0.1:x/", "http://[/x", "http://a..b"],
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match="not a web address") as refusal:
        Address(url and f"{url}/{SECRET}")
    assert SECRET not in str(refusal.value)


def test_an_address_is_sent_as_a_browser_would_send_it(receiver):
    address = Address(f" {receiver.url.replace('//', '//ann:p%40ss@')}/café bar?a=%2F#part\n")
    assert (address.post(b"1"), address.site) == (None, receiver.url)
    call = receiver.next()
    assert (call.path, call.headers["Authorization"]) == ("/caf%C3%A9%20bar?a=%2F", "Basic YW5uOnBAc3M=")


@pytest.mark.parametrize(("status", "words"), [(404, "It answered 404."), (307, "it has moved")])
def test_a_refusal_is_reported_and_a_redirect_is_not_followed(receiver, status, words):
    receiver.status = status
    assert words in Address(receiver.url).post(b"1")
    assert receiver.calls.qsize() == 1


@pytest.mark.parametrize("trickles", [False, True])
def test_an_answer_that_never_comes_or_never_ends_is_given_up(receiver, trickles):
    receiver.trickles = trickles
    if not trickles:
        receiver.may_answer.clear()
    assert Address(receiver.url).post(b"1", answer_s=0.2) == "It did not answer within 0.2 s."


def test_https_needs_a_certificate_that_is_trusted(monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with Receiver(tls) as receiver, authority.cert_pem.tempfile() as path:
        assert Address(receiver.url).post(b"1") == "Its certificate is not trusted."
        monkeypatch.setenv("SSL_CERT_FILE", path)
        assert Address(receiver.url).post(b"2") is None
        assert receiver.next().body == 2
