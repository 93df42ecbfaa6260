from websockets.sync.client import connect

from parlour.bus.broker import EmbeddedBroker
from parlour.bus.client import Connection
from parlour.referee.service import RefereeService
from tests.support.store import dump
from tests.support.waiting import eventually, free_port

ROUTES = ("/api/tables/{table_id}", "/api/owner", "/api/me", "/api/join")


def test_the_calls_are_revealed_together(site, pair):
    ann, bob = pair
    bob.move("call", call="pass")
    assert (site.state["ready"], site.state["calls"]) == ({"offense": False, "defense": True}, None)
    bob.move("call", call=None)
    assert site.state["ready"] == {"offense": False, "defense": False}
    bob.move("call", call="run")
    ann.move("call", call="pass")
    assert site.state["calls"] == {"offense": "pass", "defense": "run"}
    assert site.state["ready"] == {"offense": False, "defense": False}
    assert bob.attempt("call", call="pass").status_code == 409


def test_nothing_that_others_can_read_depends_on_the_call(site, pair):
    ann, bob = pair
    paths = [
        path.replace("{table_id}", "main")
        for path, methods in bob.get("/openapi.json").json()["paths"].items()
        if "get" in methods and path.startswith(ROUTES) and "{" not in path.replace("{table_id}", "")
    ]
    readers, updates, seen = (bob, site.stranger(), site.owner_phone()), [], {}
    site.referee.listen(updates.append)
    for call in ("run", "pass"):
        ann.move("call", call=call)
        journal = dump(site.store)
        seen[call] = [reader.get(path).text for reader in readers for path in paths], journal, updates[-1]
        assert ann.view["secrets"]["away"]["call"] == call
        ann.move("call", call=None)
    assert "/api/tables/main/me" in paths
    assert seen["run"] == seen["pass"]


def test_a_call_reaches_no_topic_and_no_other_socket_before_the_reveal(site, pair):
    ann, bob = pair
    heard = []
    address = site.enter_context(EmbeddedBroker(free_port())).address
    site.enter_context(RefereeService(site.referee, address, site.pictures))
    site.enter_context(Connection(address, {"#": lambda message: heard.append(message.payload.decode())}))
    eventually(lambda: any('"phase":"calls"' in text for text in heard))

    def listen(path):
        cookie = {"Cookie": f"parlour_player={bob.cookies['parlour_player']}"}
        url = f"ws://127.0.0.1:{site.port}/api/tables/main/{path}"
        return site.enter_context(connect(url, additional_headers=cookie, proxy=None))

    sockets = [listen("me"), listen("live")]
    ann.move("call", call="pass")
    eventually(lambda: any('"offense":true' in text for text in heard))
    for socket in sockets:
        while '"offense":true' not in (told := socket.recv(30)):
            heard.append(told)
        heard.append(told)
    assert not any('"pass"' in text for text in heard)

    bob.move("call", call="run")
    eventually(lambda: any('"pass"' in text for text in heard))


def test_a_shared_phone_is_not_told_the_first_call(site, shared):
    assert shared.attempt("call", call="pass").status_code == 422
    shared.move("call", call="pass", side="away")
    assert shared.view["secrets"]["away"] == {"has_called": True, "call": None, "request": None}
    shared.move("call", call="run", side="home")
    assert site.state["calls"] == {"offense": "pass", "defense": "run"}


def test_a_call_lapses_with_its_down(site, pair):
    ann, bob = pair
    ann.move("call", call="pass")
    site.act("correction", down=2)
    eventually(lambda: not site.state["ready"]["offense"])
    bob.move("call", call="run")
    assert site.state["phase"] == "calls"


def test_whoever_takes_over_a_seat_is_not_told_its_call(site, pair):
    ann, bob = pair
    ann.move("call", call="pass")
    ann.delete("/api/me")
    site.seating.players.release(site.seating.players.get(ann.player_id))
    bob.sit(guest="Ann")
    assert not bob.view["secrets"]["away"]["has_called"]
