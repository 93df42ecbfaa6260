"""The main job, live: an evening streamed in real time to `parlour run`, with the emulated board hiking.

`python -m bench.live --help` has the options. The host's CPU is that of its whole process, and is given as a share of
what it takes merely to decode every frame of the same stream at full size. The host records disputed shots, keeps the
clips of scores, and makes the replays that a screen asks for.
"""

import argparse
import functools
import itertools
import json
import math
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cv2
import httpx
from playwright.sync_api import expect
from websockets.sync.client import connect

from bench._browser import chromium
from bench._machine import cpu_seconds, keep_freed_memory, resident_mb, telling_stolen_time
from bench._throttle import held_to
from parlour.files import load_table
from parlour.virtual.camera.rig import FRAMES_A_SECOND
from parlour.virtual.camera.traits import Traits
from parlour.vision.codecs.mp4 import pictures_in
from tests.support.evenings.evening import FULL_HD, HD, Evening
from tests.support.evenings.live import LiveTable
from tests.support.evenings.reels import decoded, reel_in, reel_of
from tests.support.programs import TOOLS
from tests.support.screens import screen

DOWNS = 8
TRAITS = "labels,lean,blur,flicker,television,fingers,strokes,heads,spares,leftovers,returns"
MOST_IN_PLAY, MOST_AT_REST = 1.0, 0.35  # shares of a plain decode
MOST_DELAY_S = 0.3
MOST_MB, MOST_GROWTH_MB = 400, 20
SLOW_SHARE = 1 / 3  # of one core
# A scoreboard replays scores and close calls, which are about one shot in five.
REPLAY_EVERY = 4
_SETTLING_S, _AT_REST_S = 3, 15
_WEIGHING_S = 0.25
_TV_SETTLING_MS = 700


class Television(ExitStack):
    """The scoreboard in Chromium, in a thread of its own so that the players never wait for it."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._thread, self._pictures = folder, ThreadPoolExecutor(1), []

    def switch_on(self, url):
        self._folder.mkdir(parents=True, exist_ok=True)
        self._page = self._thread.submit(
            lambda: self.enter_context(screen(self.enter_context(chromium()), url))
        ).result()

    def photograph(self, headline):
        path = self._folder / f"{len(self._pictures) + 1:02}.png"
        self._pictures.append(self._thread.submit(self._photograph, headline, path))

    def _photograph(self, headline, path):
        try:
            expect(self._page.locator("body")).to_contain_text(headline, timeout=3000)
        except AssertionError:
            print(f"the TV did not show {headline!r}; see {path}")
        self._page.wait_for_timeout(_TV_SETTLING_MS)
        self._page.screenshot(path=path)

    def __exit__(self, *error):
        with self._thread:
            self._thread.submit(super().__exit__, *error).result()
        for picture in self._pictures:
            picture.result()


class Screen(ExitStack):
    """Asks the host for what a scoreboard would, with no browser to take CPU from it.

    Each of its `replays` is an MP4 and how long it took to come. The first shot and every so many after it get one.
    """

    def __init__(self, url, replay_every):
        super().__init__()
        self.replays, self._replay_every, self._url = [], replay_every, f"{url}/api/tables/main"

    def __enter__(self):
        self._client = self.enter_context(httpx.Client(trust_env=False, timeout=30))
        socket, thread = socket_to(f"{self._url}/live"), ThreadPoolExecutor(1)
        self.callback(self.enter_context(thread).submit(self._watch, socket).result)
        self.callback(socket.close)
        return self

    def _watch(self, socket):
        shots = set()
        for message in socket:
            ruling = json.loads(message).get("state", {}).get("ruling") or {}
            if (shot_id := ruling.get("shot_id")) and shot_id not in shots:
                if ruling["close"] or ruling["proposed"] or ruling["points"] or not len(shots) % self._replay_every:
                    video = self._client.get(f"{self._url}/videos/{shot_id}")
                    self.replays.append((video.content if video.is_success else b"", video.elapsed.total_seconds()))
                    self._client.get(f"{self._url}/pictures/{shot_id}")
                shots.add(shot_id)


def socket_to(url):
    return connect(url.replace("http", "ws", 1), proxy=None)


def watch_live(url, done):
    """How many pictures of the live table come until `done` is set."""
    with socket_to(f"{url}/api/tables/main/view") as socket:
        return sum(isinstance(message, bytes) for message in itertools.takewhile(lambda _: not done.is_set(), socket))


@contextmanager
def live_table(reel, screenshots):
    TOOLS.mkdir(exist_ok=True)
    # Beside the project, since /tmp is often in memory, where a write to disk costs nothing.
    with tempfile.TemporaryDirectory(dir=TOOLS) as folder, ExitStack() as stack:
        tv = screenshots and Television(screenshots)
        recording = ("--record", Path(folder) / "disputed")
        table = stack.enter_context(LiveTable(Path(folder), reel, tv.photograph if tv else lambda _: None, recording))
        if tv:
            stack.enter_context(tv).switch_on(table.host.url)
        time.sleep(_SETTLING_S)
        yield table


def with_cpu(pid, job):
    """Its result, and the share of one core that the process took meanwhile."""
    began, used_s = time.monotonic(), cpu_seconds(pid)
    return job(), (cpu_seconds(pid) - used_s) / (time.monotonic() - began)


def decoding_cpu(jpegs):
    """The share of one core that it takes to decode them all as they come."""
    keep_freed_memory()
    began = time.thread_time()
    for jpeg in jpegs:
        decoded(jpeg)
    return (time.thread_time() - began) / len(jpegs) * FRAMES_A_SECOND


def quiet_of(reel):
    return list(itertools.islice(itertools.cycle(reel.quiet), _AT_REST_S * FRAMES_A_SECOND))


@contextmanager
def weighing(pid):
    sizes_mb, done = [], threading.Event()

    def weigh():
        while not done.wait(_WEIGHING_S):
            sizes_mb.append(resident_mb(pid))

    threading.Thread(target=weigh, daemon=True).start()
    try:
        yield sizes_mb
    finally:
        done.set()


def bar(words, is_met):
    print(words if is_met else f"{words}: BELOW THE BAR", flush=True)
    return is_met


def tell_downs(reel, played, calls):
    """Whether each was ruled as the truth would be, and nothing else was called."""
    width, height = reel.calibration.camera.lens.size
    kilobytes = statistics.mean(map(len, reel.frames)) / 1000
    print(
        f"{len(reel.frames) / FRAMES_A_SECOND:.0f} s of rendered play at {width}x{height}, {kilobytes:.0f} KB a frame"
    )
    for number, down in enumerate(played, 1):
        ruled = down.ruled if down.verdict == "right" else f"{down.ruled or 'nothing'} (the truth: {down.true})"
        print(f"  down {number:2} {down.verdict:9}{down.delay_s:6.2f} s after rest   {ruled}   {down.fault}".rstrip())
    right = sum(down.verdict == "right" for down in played)
    stray = len(calls) - sum(down.verdict != "missed" for down in played)
    faulty = sum(down.verdict == "right" and bool(down.fault) for down in played)
    words = f"ruled as the truth would be: {right} of {len(played)}, {faulty} of them from a faulty shot"
    return bar(f"{words}; {stray} late or stray calls", right == len(played) and not (faulty or stray))


def tell_replays(replays, shots):
    """Whether each one that was asked for came, and plays."""
    came = [(mp4, waited_s) for mp4, waited_s in replays if mp4]
    words = f"replays: {len(came)} came of {len(replays)} asked for, in {shots} shots"
    if came:
        frames = statistics.median(sum(1 for _ in pictures_in(mp4)) for mp4, _ in came)
        kilobytes, waits_s = statistics.median(len(mp4) for mp4, _ in came) / 1000, [waited_s for _, waited_s in came]
        words += f"; median {frames:.0f} frames and {kilobytes:.0f} KB"
        words += f", {statistics.median(waits_s):.2f} s after the ruling, worst {max(waits_s):.2f}"
    return bar(words, bool(came) and len(came) == len(replays))


def full_speed(reel, screenshots, replay_every):
    with live_table(reel, screenshots) as table, Screen(table.host.url, replay_every) as tv:
        pid = table.host.process.pid
        _, at_rest = with_cpu(pid, lambda: time.sleep(_AT_REST_S))
        with weighing(pid) as sizes_mb:
            played, in_play = with_cpu(pid, lambda: table.play(reel))
    met = [tell_downs(reel, played, table.calls), tell_replays(tv.replays, len(played))]

    quiet = quiet_of(reel)
    loads = (("in play", in_play, reel.frames, MOST_IN_PLAY), ("with nobody there", at_rest, quiet, MOST_AT_REST))
    for name, cpu, jpegs, most in loads:
        plain = decoding_cpu(jpegs)
        words = f"CPU {name}: {cpu / plain:.2f} of a plain decode ({cpu:.1%} of a core against {plain:.1%})"
        met.append(bar(f"{words}; the bar is {most}", cpu / plain <= most))

    # A puck that stops under the bridge is not seen to stop.
    seen = [down.delay_s for down, true in zip(played, reel.downs, strict=True) if "x" in (true.shot["puck"] or {})]
    worst_s = max(seen, default=math.inf)
    words = f"rest to ruling: median {statistics.median(seen or [worst_s]):.2f} s, worst {worst_s:.2f}"
    met.append(bar(f"{words}; the bar is {MOST_DELAY_S}", worst_s <= MOST_DELAY_S))

    # Buffers fill during the first quarter.
    quarter = len(sizes_mb) // 4
    quarters_mb = [statistics.median(sizes_mb[n * quarter : (n + 1) * quarter]) for n in range(4)]
    words = f"resident MB, by quarter: {', '.join(f'{mb:.0f}' for mb in quarters_mb)}, at most {max(sizes_mb):.0f}"
    is_flat = quarters_mb[3] - max(quarters_mb[1:3]) < MOST_GROWTH_MB
    met.append(bar(f"{words}; the bar is flat and under {MOST_MB}", is_flat and max(sizes_mb) < MOST_MB))
    return all(met)


def held_back(reel, screenshots, replay_every):
    with (
        live_table(reel, screenshots) as table,
        Screen(table.host.url, replay_every) as tv,
        held_to(SLOW_SHARE, table.host.process.pid) as means,
    ):
        played, cpu = with_cpu(table.host.process.pid, lambda: table.play(reel))
    print(f"held to {SLOW_SHARE:.0%} of one core by {means}, the host used {cpu:.0%}")
    return all([tell_downs(reel, played, table.calls), tell_replays(tv.replays, len(played))])


def streamed(reel, screenshots, _):
    """What it costs to show a stream the live table and every shot's replay. Its CPU has no bar."""
    with live_table(reel, screenshots) as table, Screen(table.host.url, 1) as tv, ThreadPoolExecutor(1) as viewer:

        def measure(name, job, jpegs):
            done = threading.Event()
            pictures = viewer.submit(watch_live, table.host.url, done)
            try:
                result, cpu = with_cpu(table.host.process.pid, job)
            finally:
                done.set()
            rate = pictures.result() * FRAMES_A_SECOND / len(jpegs)
            print(
                f"CPU {name}: {cpu / decoding_cpu(jpegs):.2f} of a plain decode, at {rate:.1f} live pictures a second"
            )
            return result

        measure("with nobody there", lambda: time.sleep(_AT_REST_S), quiet_of(reel))
        played = measure("in play", lambda: table.play(reel), reel.frames)
    return all([tell_downs(reel, played, table.calls), tell_replays(tv.replays, len(played))])


PARTS = {"full": (full_speed, FULL_HD), "slow": (held_back, HD), "stream": (streamed, FULL_HD)}


@telling_stolen_time()
def main(folder=None, part=None, screenshots=None, downs=DOWNS, seed=0, traits=TRAITS, replay_every=REPLAY_EVERY):
    cv2.setNumThreads(1)
    met, traits = [], Traits.named(*filter(None, traits.split(",")))
    reel_at = functools.cache(lambda size: reel_of(Evening(load_table(), traits, seed, downs, size)))
    for name in [part] if part else PARTS:
        measure, size = PARTS[name]
        print(f"-- {name}", flush=True)
        reel = reel_in(folder) if folder else reel_at(size)
        met.append(measure(reel, screenshots and screenshots / name, replay_every))
    if not all(met):
        raise SystemExit("The live host is below the bar.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="of evening.mp4, empty.jpg, table.toml and truth.json")
    parser.add_argument("--part", choices=PARTS, help="only at full speed, on a third of one core, or with a stream")
    parser.add_argument("--screenshots", type=Path, help="watch the TV in Chromium, and save it here after each ruling")
    parser.add_argument(
        "--downs", type=int, default=DOWNS, help="of the evening that is filmed when there is no folder"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--traits", default=TRAITS, help="with commas between")
    parser.add_argument("--replay-every", type=int, default=REPLAY_EVERY, help="shots, besides scores and close calls")
    main(**vars(parser.parse_args()))
