"""A hall of tables with a screen on each: at its ease, starved of CPU, and on a disk that is slow to sync.

`python -m bench.load SECONDS` plays only the full hall, once.
"""

import os
import statistics
import subprocess
import sys
import threading
import time

from websockets.sync.client import connect

from bench._hall import Hall
from bench._machine import cpu_seconds, resident_mb, telling_stolen_time
from bench._plays import folder_on_disk
from bench._throttle import held_to
from tests.support.host import HostProcess

# As many plays as a long game has, since a cost may grow with a game's history.
SECONDS = 120
AIM_MS = 50
RUNS = 3
STARVED_SHARE = 0.15
STARVED_SECONDS = 30
SLOW_SYNC_MS = 200
SLOW_DISK_SECONDS = 20

_SLOW_SYNC = """
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) { usleep(SYNC_MS * 1000); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(SYNC_MS * 1000); return syscall(SYS_fdatasync, file); }
"""


@telling_stolen_time()
def main():
    for tables in (10, *[100] * RUNS):
        at_ease(tables, SECONDS)
    for embedded in (False, True):
        starved(embedded)
    on_a_slow_disk()


def _p99(delays_ms):
    return sorted(delays_ms)[int(0.99 * len(delays_ms))]


def _spread(delays_ms):
    return (
        f"{statistics.median(delays_ms):.1f} ms median, {_p99(delays_ms):.1f} at the 99th, {max(delays_ms):.0f} worst"
    )


def at_ease(tables, seconds):
    with Hall(tables) as hall:
        # What earlier runs wrote and deleted would otherwise go to the disk during this one.
        os.sync()
        pid = hall.host.process.pid
        cpu = cpu_seconds(pid)
        hall.play(seconds)
        hall.wait_for_every_state()
        share, memory = (cpu_seconds(pid) - cpu) / seconds, resident_mb(pid)
        on_bus, on_screens = hall.delays_ms(hall.on_bus), hall.delays_ms(hall.on_screens)
    verdict = "met" if max(_p99(on_bus), _p99(on_screens)) <= AIM_MS else "MISSED"
    print(
        f"{tables} tables, a play a second each: {AIM_MS} ms {verdict}; the host took {share:.0%} of a core, "
        f"{memory:.0f} MB\n  event to state on the bus: {_spread(on_bus)}\n  event to screen: {_spread(on_screens)}",
        flush=True,
    )


def starved(embedded):
    with Hall(100, embedded=embedded) as hall:
        with held_to(STARVED_SHARE, hall.host.process.pid):
            hall.play(STARVED_SECONDS)
        hall.wait_for_every_state(screens=False)
        delays = hall.delays_ms(hall.on_bus)
    print(
        f"100 tables on {'the embedded broker' if embedded else 'Mosquitto'}, the host held to {STARVED_SHARE:.0%} of "
        f"a core: all {len(delays):,} events ruled on, the latest after {delays[-1] / 1000:.1f} s",
        flush=True,
    )


def on_a_slow_disk():
    """Every sync in the host's process is delayed, by a library that is built with `cc`."""
    with folder_on_disk() as folder:
        library = folder / "slow_sync.so"
        build = ["cc", "-shared", "-fPIC", f"-DSYNC_MS={SLOW_SYNC_MS}", "-o", library, "-x", "c", "-"]
        subprocess.run(build, input=_SLOW_SYNC, text=True, check=True)

        class SlowHost(HostProcess):
            program = ("env", f"LD_PRELOAD={library}", *HostProcess.program)

        with Hall(20, host=SlowHost) as hall:
            reads = _reads_during(hall, threading.Thread(target=hall.play, args=(SLOW_DISK_SECONDS,)))
            hall.wait_for_every_state()
            delays = hall.delays_ms(hall.on_screens)
    assert delays[0] >= SLOW_SYNC_MS, "a state was shown before it was on disk, or the disk was not slowed"
    print(f"20 tables on a disk that takes {SLOW_SYNC_MS} ms to sync\n  event to screen: {_spread(delays)}")
    for name, times in reads.items():
        print(f"  {name}: {_spread(times)}", flush=True)


def _reads_during(hall, playing):
    def connect_screen():
        with connect(hall.screen_url("main"), proxy=None) as socket:
            assert "state" in socket.recv()

    reads = {"a screen connecting": connect_screen}
    for path in ("/api/tables/main/state", "/api/venue", "/api/leaderboard", "/healthz"):
        reads[path] = lambda path=path: hall.host.get(path)
    times = {name: [] for name in reads}
    playing.start()
    while playing.is_alive():
        for name, read in reads.items():
            started = time.perf_counter()
            read()
            times[name].append(1000 * (time.perf_counter() - started))
            time.sleep(0.02)
    return times


if __name__ == "__main__":
    at_ease(100, int(sys.argv[1]))
