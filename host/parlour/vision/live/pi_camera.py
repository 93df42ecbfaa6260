"""A Raspberry Pi's camera module, which OpenCV cannot open. Its frames come as JPEGs from the Pi's own `rpicam-vid`."""

import contextlib
import re
import select
import shutil
import subprocess
import threading
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from subprocess import DEVNULL, PIPE, STDOUT
from typing import IO, ClassVar

from parlour.vision.codecs.jpeg import JpegReader
from parlour.vision.frames import Frame, Size
from parlour.vision.live.clock import Arrival, FrameClock
from parlour.vision.live.mains import mains_hz
from parlour.vision.live.source import TIMEOUT_S, WANTED_FPS, CompressedSource, Unavailable

PI_CAMERA_NAME = re.compile(r"picamera:([0-9])")

_PROGRAM = "rpicam-vid"
_MODULE = re.compile(r"^(\d) : (\S+) \[", re.MULTILINE)
_MODE = re.compile(r"(\d+)x(\d+) \[([\d.]+) fps - \(\d+, \d+\)/(\d+)x\d+ crop\]")
_JPEG_END = b"\xff\xd9"
_JPEG_QUALITY = 90
# In dioptres: 1.4 m. These small lenses are then sharp from about 1 m to over 2 m, and focus never changes the scale.
_LENS_POSITION = 0.7
_STARTING_S = 10.0
_POLL_MS = 100


@dataclass(frozen=True)
class PiModule:
    number: int
    sensor: str
    mode: Size | None  # the sensor's widest view at the full frame rate

    @property
    def name(self) -> str:
        return PiCamera(self.number).name


# A module cannot be plugged in while the Pi is on, and cannot be asked about while it is in use.
_found: list[PiModule] = []


def pi_modules() -> list[PiModule]:
    if not _found:
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            listed = subprocess.run([_PROGRAM, "--list-cameras"], stdout=PIPE, stderr=STDOUT, timeout=_STARTING_S)
            _, *parts = _MODULE.split(listed.stdout.decode(errors="replace"))
            _found[:] = map(_module, parts[::3], parts[1::3], parts[2::3])
    return list(_found)


def _module(number: str, sensor: str, modes: str) -> PiModule:
    """Left to itself, the program may take a mode of just the size asked for, which sees only the middle."""
    quick = [(int(view), int(w), int(h)) for w, h, fps, view in _MODE.findall(modes) if float(fps) >= WANTED_FPS]
    return PiModule(int(number), sensor, max(quick)[1:] if quick else None)


@dataclass
class PiCamera(CompressedSource):
    number: int
    notes: list[str] = field(default_factory=list)
    is_live: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return f"picamera:{self.number}"

    def undecoded(self, size: Size, stop: threading.Event) -> Generator[Frame]:
        if not shutil.which(_PROGRAM):
            raise Unavailable(f"{self.name} needs {_PROGRAM}; run `sudo apt install rpicam-apps-lite`")
        if not (module := next((module for module in pi_modules() if module.number == self.number), None)):
            raise Unavailable(f"{self.name} is not found; check its ribbon cable, with the Pi turned off")
        with subprocess.Popen(
            _command(module, size),
            bufsize=0,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=DEVNULL,
        ) as program:
            assert program.stdout
            try:
                yield from FrameClock().stamped(self._arrivals(program.stdout, stop))
            finally:
                program.kill()

    def _arrivals(self, output: IO[bytes], stop: threading.Event) -> Iterator[Arrival]:
        jpegs, pending, due_by = JpegReader(), bytearray(), time.monotonic() + _STARTING_S
        readable = select.poll()
        readable.register(output, select.POLLIN)
        while not stop.is_set():
            if time.monotonic() > due_by:
                raise Unavailable(f"{self.name} sends no pictures; check its ribbon cable, with the Pi turned off")
            if not readable.poll(_POLL_MS):
                continue
            if not (more := output.read(1 << 16)):
                raise Unavailable(f"{self.name} stopped; close other programs that use it, and join the video group")
            searched = max(len(pending) - 1, 0)
            pending += more
            while (end := pending.find(_JPEG_END, searched)) >= 0:
                jpeg, searched = bytes(pending[: end + len(_JPEG_END)]), 0
                del pending[: len(jpeg)]
                if frame := jpegs.frame(time.monotonic(), jpeg):
                    due_by = frame.time + TIMEOUT_S
                    yield frame, None


def _command(module: PiModule, size: Size) -> list[str]:
    """A fixed frame rate also limits the exposure, which otherwise follows the light."""
    options: dict[str, object] = {
        "camera": module.number,
        "timeout": 0,
        "codec": "mjpeg",
        "quality": _JPEG_QUALITY,
        "width": size[0],
        "height": size[1],
        "framerate": WANTED_FPS,
        "autofocus-mode": "manual",
        "lens-position": _LENS_POSITION,
        "output": "-",
    }
    if module.mode:
        options["mode"] = "{}:{}".format(*module.mode)
    if hz := mains_hz():
        options["flicker-period"] = f"{round(1e6 / (2 * hz))}us"
    return [_PROGRAM, "--nopreview", "--flush", *(f"--{name}={value}" for name, value in options.items())]
