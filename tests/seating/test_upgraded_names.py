import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from parlour.games.game import Refused
from tests.support.club import Club
from tests.support.store import sql

JOURNALS = sorted((Path(__file__).parents[1] / "promises").glob("format-*/journal.sqlite"))
PLAYERS = "SELECT id, name, name_key, token_hash, color, logo, removed FROM players"


@pytest.mark.parametrize("stored", JOURNALS, ids=lambda path: path.parent.name)
def test_stored_players_are_unchanged_and_their_records_are_now_kept_from_strangers(stored, tmp_path):
    with closing(sqlite3.connect(journal := Path(shutil.copy(stored, tmp_path)))) as database:
        before = database.execute(PLAYERS).fetchall()
    with Club(tmp_path, journal=journal) as club:
        assert sql(club.store, PLAYERS) == before
        phones = {name: token_hash for _, name, _, token_hash, *_ in before if token_hash}
        regulars = [name for name in phones if club.store.lineups.games_of(club.player(name).id)]
        assert regulars
        for name in regulars:
            club.seating.sign_out(player := club.seating.players.with_token(phones[name]))
            with pytest.raises(Refused, match="taken"):
                club.seating.join(name, "a stranger")
            assert club.seating.join(name, phones[name])[0] == player
