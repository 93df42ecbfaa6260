"""While a commit waits for the disk, everything that only reads still answers."""

import json

from websockets.sync.client import connect

from parlour.referee.events import Envelope
from tests.support.phones import Phone, Site, accepted
from tests.support.store import commits_held_up

READS = ("/api/tables/main/layout", "/api/venue", "/api/leaderboard", "/api/games", "/")


def test_a_screen_connects_and_pages_load_and_the_play_shows_only_once_it_is_on_disk(tmp_path):
    with Site(tmp_path) as site, Phone(site.url) as phone:
        site.referee.act("main", "console", {"type": "new_game"})
        hike = Envelope("main", "console", "hike", {"type": "calls", "offense": "run", "defense": "run"})
        with commits_held_up(site.store) as held:
            answered = site.referee.submit(hike, lambda refused: None)
            assert held.wait(30)
            screen = site.enter_context(connect(f"ws://127.0.0.1:{site.port}/api/tables/main/live", proxy=None))
            assert json.loads(screen.recv(30))["state"]["phase"] == "calls"
            assert accepted(phone.get("/api/tables/main/state"))["phase"] == "calls"
            assert {path: phone.get(path).status_code for path in READS} == dict.fromkeys(READS, 200)
            site.referee.tick()
            assert not answered.done()
        assert next(message for message in map(json.loads, screen) if "state" in message)["state"]["phase"] == "shot"
