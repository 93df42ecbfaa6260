import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from parlour.files import load_table
from tests.support.commands import DATA

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Nothing but loopback resolves, so no page or background service can reach another machine.
CHROMIUM_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
# The headless shell, with no pretend GPU, opens a page with about a third of the work.
# Without hinting, it lays text out as the full browser does.
_TEST_BROWSERS = ("chromium-headless-shell", *CHROMIUM_NAMES)
_TEST_FLAGS = ["--disable-gpu", "--disable-software-rasterizer", "--font-render-hinting=none"]

# The tests here handle pictures, play whole games by their routes, or run MicroPython, Mosquitto or a whole host.
# Elsewhere, slow ones are marked.
_SLOW_PLACES = (
    *("calibration", "printing", "vision", "web/cards", "web/setup", "web/virtual"),
    *("virtual/test_camera.py", "virtual/test_computer.py", "virtual/test_evenings.py", "virtual/test_live_evening.py"),
    *("firmware", "fuzz", "bus/serial/test_bridge.py", "bus/serial/test_tools.py"),
    *(
        "bus/test_mosquitto.py",
        "bus/test_outside_broker.py",
        "cli",
        "soak",
        "test_installing.py",
        "upkeep/test_doctor.py",
    ),
)


def _is_slow(path):
    return any(path.is_relative_to(Path(__file__).parent / place) for place in _SLOW_PLACES)


def pytest_ignore_collect(collection_path, config):
    """Even to import the slow tests takes seconds."""
    return (config.option.markexpr == "not slow" and _is_slow(collection_path)) or None


def pytest_itemcollected(item):
    if "browser" in item.fixturenames or _is_slow(item.path):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def reference():
    return load_table()


@pytest.fixture(scope="session")
def maple():
    return load_table(DATA / "tables/maple.toml")


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, _TEST_BROWSERS)), None)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS + _TEST_FLAGS)
        yield chromium
        chromium.close()
