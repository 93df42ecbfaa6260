"""How much of the machine a process takes, and how much a bench really had."""

import ctypes
import os
from contextlib import contextmanager
from pathlib import Path

_STEAL = 7
_CPU_TIMES = slice(11, 15)
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _KEPT_BYTES = -1, -3, 32 << 20


def cpu_seconds(pid):
    """Of all its threads, and of any children that have ended."""
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, after_name[_CPU_TIMES])) / os.sysconf("SC_CLK_TCK")


def resident_mb(pid="self"):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def written_bytes(pid="self"):
    """That the process has sent towards the disk, in the kernel's whole pages."""
    counts = dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
    return int(counts["write_bytes"])


def keep_freed_memory():
    """By chance, glibc may otherwise hand back each decoded frame's pages, and fetching them again doubles its cost."""
    for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
        ctypes.CDLL(None).mallopt(setting, _KEPT_BYTES)


def _ticks():
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1 : _STEAL + 2]]


@contextmanager
def telling_stolen_time():
    """A virtual machine is paused while its neighbours run, and those pauses make up the worst delays."""
    before = _ticks()
    yield
    spent = [now - then for then, now in zip(before, _ticks(), strict=True)]
    print(f"time lost to other virtual machines: {spent[_STEAL] / sum(spent):.1%}", flush=True)
