import re

from parlour.seating.access import NEW_NAMES
from parlour.seating.limits import Guesses
from tests.support.phones import accepted
from tests.support.store import dump

PIN = "270419"
# Whatever hands out access or sets the host up. A new route is open to tokens only if it is not named here.
OWNER_ALONE = re.compile(
    r"/api/owner/(password|screens|tokens|webhooks|names|video|clips|players/\S+/(link|pin|phone))"
)


def join(site, phone, name, **more):
    return phone.post("/api/players", json={"name": name, "code": site.access.join_code, **more})


def program(site, scope):
    made = accepted(site.owner.post("/api/owner/tokens", json={"name": f"To {scope}", "scope": scope}))
    client = site.stranger()
    client.headers["Authorization"] = f"Bearer {made['token']}"
    return client, made


def test_a_pin_moves_a_player_in_mid_game_and_no_route_shows_it(site):
    site.start("Ann", "Bob")
    old, new = site.person("Ann"), site.stranger()
    assert "has no PIN" in join(site, new, "Ann", pin=PIN).json()["detail"]
    accepted(old.post("/api/me/pin", json={"pin": PIN}))
    refusal = join(site, new, "Ann")
    assert (refusal.status_code, refusal.json()["needs"]) == (409, "pin")
    assert join(site, new, "Anne", pin=PIN).status_code == 404
    assert join(site, new, "Ann", pin=PIN, code="AAAAA").status_code == 403
    assert accepted(join(site, new, "ann", pin=PIN))["id"] == old.player_id
    assert (new.side, old.get("/api/me").status_code) == ("home", 401)
    [[stored]] = [re.findall(r"\w+:(\w{128})", line) for line in dump(site.store) if re.search(r":\w{128}", line)]
    for path in ("/api/me", "/api/owner/players", "/api/owner/export/players.json", "/api/owner/tables"):
        text = (new if path == "/api/me" else site.owner).get(path).text
        assert (PIN in text, stored in text) == (False, False)


def test_a_player_whose_flat_phone_is_signed_out_shares_the_opponents_and_comes_back_on_their_own(site):
    site.draw("Ann", "Bob")
    accepted(site.owner.delete(f"/api/owner/players/{site.player('Ann').id}/phone", params={"keep": True}))
    site.pass_time()
    assert site.person("Bob").view["sides"] == ["home", "away"]
    assert [join(site, phone, "Ann").status_code for phone in (site.stranger(), site.person("Ann"))] == [409, 200]


def test_one_address_cannot_try_a_pin_on_every_name(site):
    guesser, tries = site.stranger(), Guesses.EACH.burst
    for number in range(tries + 1):
        site.seating.join(f"Player {number}", "")
    answers = [join(site, guesser, f"Player {number}", pin=PIN).status_code for number in range(tries + 1)]
    assert answers == [403] * tries + [429]


def test_one_phone_cannot_keep_the_host_hashing_pins(site):
    phone = site.stranger().join("Ann", site.access.join_code)
    answers = [phone.post("/api/me/pin", json={"pin": "1"}).status_code for _ in range(NEW_NAMES.burst)]
    assert answers == [400] * (NEW_NAMES.burst - 1) + [429]


def test_the_owner_frees_one_seat_and_is_asked_first_in_mid_game(site):
    game = site.start("Ann", "Bob")
    seats = "/api/owner/tables/main/seats"
    anns = f"{seats}/{site.player('Ann').id}"
    for path, words in ((anns, "Ann is"), (seats, "Ann and Bob are")):
        asked = site.owner.delete(path, params={"ask": True})
        assert asked.json() == {"detail": f"{words} in the middle of a game.", "needs": "confirmation"}
    assert site.person("Bob").delete(anns).status_code == 401
    accepted(site.owner.delete(anns))
    assert (site.seated(), site.seating.game_in_play("main").id) == ({"Bob"}, game)
    assert site.owner.delete(anns).status_code == 404
    site.end("Bob")
    accepted(site.owner.delete(seats, params={"ask": True}))
    assert site.seated() == set()


def test_a_seat_that_a_fixture_would_take_back_is_not_freed(site):
    site.draw("Ann", "Bob")
    assert "fixture" in site.owner.delete(f"/api/owner/tables/main/seats/{site.player('Ann').id}").json()["detail"]


def test_a_token_reads_or_runs_the_venue_until_it_is_revoked(site):
    (reader, read), (runner, run) = program(site, "read"), program(site, "run")
    site.restart()
    assert reader.get("/api/owner/export/games.csv").is_success
    assert reader.post("/api/owner/tournament", json={}).status_code == 403
    accepted(runner.post("/api/owner/tournament", json={}))
    assert [client.get("/api/join").json()["code"] for client in (reader, runner)] == [None, site.access.join_code]
    listed = site.get("/api/owner/tokens")
    assert [(token["name"], bool(token["used_at"])) for token in listed] == [("To read", True), ("To run", True)]
    assert not any(made["token"] in f"{listed} {dump(site.store)}" for made in (read, run))
    accepted(site.owner.delete(f"/api/owner/tokens/{run['id']}"))
    assert "revoked" in runner.get("/api/owner/players").json()["detail"]
    assert reader.get("/api/owner/players").is_success


def test_a_token_sees_pictures_that_are_kept_from_strangers(site):
    site.access.audience, path = "screens", "/api/tables/main/pictures/1"
    assert [client.get(path).status_code for client in (site.stranger(), program(site, "read")[0])] == [403, 404]


def test_each_of_the_owners_routes_lets_in_only_the_tokens_that_it_should(site):
    clients = [program(site, scope)[0] for scope in ("read", "run")]
    for client in clients:
        del client.headers["X-Seems-From"]  # The host itself is spared the limit on writes.
    routes = [
        (method, path)
        for path, methods in site.app.openapi()["paths"].items()
        for method in methods
        if path.startswith("/api/owner/") and path != "/api/owner/session"
    ]
    assert len(routes) > 30
    for method, path in routes:
        statuses = [client.request(method, re.sub(r"{\w+}", "9", path)).status_code for client in clients]
        refused = [status in (401, 403) for status in statuses]
        assert refused == ([True, True] if OWNER_ALONE.match(path) else [method != "get", False]), (method, path)
