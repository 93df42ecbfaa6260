import pytest

from tests.support.club import Club


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as club:
        yield club


@pytest.fixture
def four(club):
    """In a new game of doubles, each with a phone."""
    club.sit_doubles(["Ann", "Bob"], ["Cy", "Di"])
    club.start()
    return club


@pytest.fixture
def two_tables(tmp_path):
    with Club(tmp_path, tables=["den"]) as club:
        yield club
