"""What a play stores and writes, how soon a long game loads, and a journal with years of games in it."""

import itertools
import json
import random
import sqlite3
import statistics
import time
from contextlib import closing
from datetime import date

from bench._machine import cpu_seconds, telling_stolen_time, written_bytes
from bench._plays import calls, folder_on_disk, shot
from parlour.protocol.competitions import Format
from parlour.referee.folder import DataFolder
from parlour.referee.referee import Referee
from parlour.referee.saved import load_match
from parlour.store.store import Store
from parlour.upkeep.backup_folder import LATEST
from parlour.venue.competitions import MOST_IN_A_LEAGUE
from tests.support.host import HostProcess
from tests.support.plays import REFERENCE

LONG_GAME_PLAYS = 2000
AIM_BYTES = 3000
DISTINCT_GAMES = 50
PLAYERS = 200
DOUBLES_EVERY = 4
AIM_RECORDS_MS = 100
RECORDS = {
    "leaderboard": "/api/leaderboard",
    "a season's leaderboard": "/api/leaderboard?season=1",
    "the doubles leaderboard": "/api/leaderboard?game=doubles",
    "standings": "/api/competitions/1",
    "the venue, as screens get it": "/api/venue",
}


@telling_stolen_time()
def main():
    long_game()
    for games in (1000, 10_000):
        with folder_on_disk() as folder:
            _fill(folder / "journal.sqlite", games)
            size = (folder / "journal.sqlite").stat().st_size >> 20
            print(f"{games:,} finished games ({size:,} MiB): {_opening(folder)}", flush=True)


def long_game():
    """The costliest case: no commit is shared, and every state holds as many drives as a state can."""
    chance = random.Random(3)
    with folder_on_disk() as folder:
        path = folder / "journal.sqlite"
        Store(path).close()
        empty, written = path.stat().st_size, written_bytes()
        with Store(path) as store:
            referee = Referee(store, lambda _: REFERENCE)
            referee.act("main", "console", {"type": "new_game", "length": {"points": 999}})
            for _ in range(LONG_GAME_PLAYS):
                referee.act("main", "console", calls(chance))
                state = referee.act("main", "console", shot(chance))
                if max(state["score"].values()) > 900:
                    referee.act("main", "console", {"type": "correction", "score": {"home": 0, "away": 0}})
        stored = (path.stat().st_size - empty) / LONG_GAME_PLAYS
        written = (written_bytes() - written) / LONG_GAME_PLAYS
        print(
            f"a play stores {stored:,.0f} bytes ({AIM_BYTES:,} {'met' if stored <= AIM_BYTES else 'MISSED'}), "
            f"and writes {written / 1000:.0f} KB to the disk"
        )
        started = time.perf_counter()
        with Store(path) as store:
            assert Referee(store, lambda _: REFERENCE).state("main")["play"] == state["play"]
            loaded = time.perf_counter()
            assert len(load_match(store, state["game_id"]).plays) >= LONG_GAME_PLAYS
            print(
                f"a game of {LONG_GAME_PLAYS:,} plays is on its table {1000 * (loaded - started):.0f} ms after the "
                f"journal is opened; listing all its plays takes {1000 * (time.perf_counter() - loaded):.0f} ms",
                flush=True,
            )


def _fill(path, games):
    """Some games are played, and then copied with all their events, between players drawn by lot."""
    chance = random.Random(2)
    with Store(path) as store:
        referee = Referee(store, lambda _: REFERENCE)

        def play_game():
            state = referee.act("main", "console", {"type": "new_game"})
            while state["phase"] != "over":
                state = referee.act("main", "console", calls(chance) if state["phase"] == "calls" else shot(chance))

        for _ in range(DISTINCT_GAMES):
            store.write(play_game)
    with closing(sqlite3.connect(path)) as database, database:
        [[events]] = database.execute("SELECT count(*) FROM events")
        for copy in range(1, games // DISTINCT_GAMES):
            shift = {"games": copy * DISTINCT_GAMES, "events": copy * events}
            database.execute(
                "INSERT INTO games (id, table_id, kind, settings, table_file, teams, started_at, played_at, home, "
                "away, winner, finished) SELECT id + :games, table_id, kind, settings, table_file, teams, started_at, "
                f"played_at, home, away, winner, finished + :events FROM games WHERE id <= {DISTINCT_GAMES}",
                shift,
            )
            database.execute(
                "INSERT INTO events SELECT seq + :events, table_id, source, event_id || :games, at, event, refused, "
                f"game + :games, seed, move, ruling, state, packed FROM events WHERE seq <= {events}",
                shift,
            )
        names = [(number, f"Player {number}", f"player {number}") for number in range(1, PLAYERS + 1)]
        database.executemany("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?)", names)
        # The first games are a league's, of the largest size.
        fixtures = [
            (leg, pair) for leg in range(2) for pair in itertools.combinations(range(1, MOST_IN_A_LEAGUE + 1), 2)
        ]
        for game in range(1, games + 1):
            is_fixture, drawn = game <= len(fixtures), chance.sample(range(1, PLAYERS + 1), 4)
            is_doubles = not is_fixture and game % DOUBLES_EVERY == 0
            pair, partners = fixtures[game - 1][1] if is_fixture else drawn[:2], drawn[2:] if is_doubles else [None] * 2
            sides = zip(("home", "away"), pair, partners, strict=True)
            database.executemany(f"INSERT INTO lineups (game, side, player, partner) VALUES ({game}, ?, ?, ?)", sides)
            database.execute("UPDATE games SET doubles = ? WHERE id = ?", (is_doubles, game))
    with Store(path) as store:
        store.write(lambda: _add_league(store, [leg for leg, _ in fixtures]))


def _add_league(store, legs):
    league = store.tournaments.add("League", {}, Format(kind="league", legs=2, playoffs=8))
    for player in range(1, MOST_IN_A_LEAGUE + 1):
        store.tournaments.enter(league, player)
    store.tournaments.draw(league, range(1, MOST_IN_A_LEAGUE + 1), 1)
    for game, leg in enumerate(legs, 1):
        store.tournaments.add_game(game, league, leg)
    # It takes in every game, which is the most that a season can cost.
    store.seasons.put(None, "Season", date(2000, 1, 1), None)


def _opening(folder):
    started = time.perf_counter()
    with HostProcess(folder) as host:
        assert host.state["phase"] == "over"
        lines = [f"start-up {time.perf_counter() - started:.2f} s"]
        _wait_for_first_backup(host, folder)
        standings = host.get(RECORDS["standings"])["league"]["standings"]
        assert sum(line["wins"] for line in standings) == MOST_IN_A_LEAGUE * (MOST_IN_A_LEAGUE - 1)
        for name, route in RECORDS.items():
            lines.append(f"{name}: {_asking(host, route)}")
    return "\n  ".join(lines)


def _wait_for_first_backup(host, folder):
    """It copies and checks the whole journal, which takes minutes at this size, and is not what is being timed."""
    while True:
        before = cpu_seconds(host.process.pid)
        time.sleep(2)
        if (DataFolder.at(folder).backups / LATEST).exists() and cpu_seconds(host.process.pid) - before < 0.1:
            return


def _asking(host, route):
    """Straight after a result, and after its correction, so that nothing can be served as it was."""
    times = {"a result": [], "a correction": []}
    for _ in range(7):
        host.send("new_game")
        for points, each in zip((21, 28), times.values(), strict=True):
            host.send("correction", score={"home": points})
            asked = time.perf_counter()
            answer = host.get(route)
            each.append(1000 * (time.perf_counter() - asked))
    assert "Player " in json.dumps(answer)
    medians = {change: statistics.median(each) for change, each in times.items()}
    verdict = "met" if max(medians.values()) < AIM_RECORDS_MS else "MISSED"
    words = (f"after {change} {medians[change]:.0f} ms median, {max(each):.0f} worst" for change, each in times.items())
    return f"{'; '.join(words)} ({AIM_RECORDS_MS} {verdict})"
