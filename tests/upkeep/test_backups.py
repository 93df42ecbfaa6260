import sqlite3
import zipfile
from contextlib import closing

import pytest

from parlour.errors import InputError
from parlour.referee.folder import DataFolder
from parlour.referee.referee import Referee
from parlour.store import copies
from parlour.store.store import Store
from parlour.upkeep.archive import finish_restore, stage_restore, write_archive
from parlour.upkeep.auto_backup import AutoBackup
from parlour.upkeep.backup_folder import LATEST, backups_in
from tests.support.commands import parlour
from tests.support.damage import query
from tests.support.host import HostProcess
from tests.support.nights import dump, play_a_night, refereeing, win
from tests.support.plays import REFERENCE, piece
from tests.support.waiting import eventually


def test_a_backup_is_taken_at_start_and_catches_up_after_a_game(folder):
    with Store(folder.journal) as journal:
        referee = Referee(journal, lambda _: REFERENCE)
        win(referee)
        with AutoBackup(folder, referee, rest_s=0) as keeper:
            eventually(lambda: keeper.backups_taken == 1)
            referee.act("main", "console", {"type": "undo"})
            win(referee, 30)
            eventually(lambda: dump(folder.backups / LATEST) == dump(folder.journal))
    assert backups_in(folder) == [folder.backups / LATEST]
    assert dump(folder.backups / LATEST) == dump(folder.journal)


def test_a_high_score_is_backed_up_though_no_game_is_played(folder):
    with refereeing(folder) as referee, AutoBackup(folder, referee, rest_s=0) as keeper:
        eventually(lambda: keeper.backups_taken)
        referee.act("main", "console", {"type": "new_drill", "kind": "ten_pucks"})
        for _ in range(10):
            referee.act("main", "console", {"type": "shot", "puck": piece("middle")})
        eventually(lambda: query(folder.backups / LATEST, "SELECT ending FROM drills") == [("finished",)])


def test_a_fresh_journal_never_overwrites_the_backup_of_a_lost_one(folder):
    play_a_night(folder, games=5)
    folder.journal.unlink()
    assert "parlour restore earlier-" in play_a_night(folder, games=1)
    for _ in range(8):
        folder.journal.unlink()
        play_a_night(folder, games=1)
    assert copies.event_count(backups_in(folder)[0]) == 10
    assert len(backups_in(folder)) <= 6


def test_damage_deep_in_the_journal_is_found_and_kept_out_of_the_backup(folder):
    play_a_night(folder, games=30)
    before = (folder.backups / LATEST).read_bytes()
    with closing(sqlite3.connect(folder.journal)) as database:
        [[page]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'screens'")
        [[page_size]] = database.execute("PRAGMA page_size")
    with folder.journal.open("rb+") as file:
        file.seek((page - 1) * page_size)
        file.write(b"\xff" * 64)
    assert isinstance(play_a_night(folder, games=0), Exception)
    assert (folder.backups / LATEST).read_bytes() == before


def test_an_archive_restores_everything_to_another_machine(folder, tmp_path):
    play_a_night(folder, games=2)
    folder.settings.write_text("port = 8080")
    write_archive(folder, tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0
    with pytest.raises(InputError, match="never overwrites"):
        write_archive(folder, tmp_path / "backup")

    other = DataFolder.at(tmp_path / "other")
    play_a_night(other, games=1)
    replaced = dump(other.journal)
    stage_restore(other, tmp_path / "backup")
    finish_restore(other)
    assert (dump(other.journal), other.settings.read_text()) == (dump(folder.journal), "port = 8080")
    assert dump(next(other.backups.glob("replaced-*/journal.sqlite"))) == replaced


@pytest.mark.parametrize("spoil", ["text", "missing", "cut", "no journal", "bad settings"])
def test_a_bad_backup_changes_nothing(folder, tmp_path, spoil):
    play_a_night(folder, games=1)
    backup = tmp_path / "backup"
    if spoil == "text":
        backup.write_text("not a backup, and long enough to be looked at " * 9)
    elif spoil == "no journal":
        with zipfile.ZipFile(backup, "w") as archive:
            archive.writestr("../journal.sqlite", "")
    elif spoil != "missing":
        with zipfile.ZipFile(backup, "w") as archive:
            archive.write(folder.journal, folder.journal.name)
            archive.writestr("settings.toml", "prot = 1" if spoil == "bad settings" else "")
        backup.write_bytes(backup.read_bytes()[: -200 if spoil == "cut" else None])
    with pytest.raises(InputError, match="backup: "):
        stage_restore(folder, backup)
    assert not folder.restoring.exists()


def test_a_damaged_journal_is_set_aside_and_an_open_screen_follows_the_restore(folder, browser):
    play_a_night(folder, games=3)
    wreck = b"\0" * 100 + folder.journal.read_bytes()[100:]
    folder.journal.write_bytes(wreck)
    with HostProcess(folder.path) as host:
        page = browser.new_page()
        page.goto(host.url)
        page.get_by_text("parlour restore earlier-").wait_for()
        assert "set aside as damaged-" in host.state["fault"]
        restored = parlour("restore", "--data", folder.path)
        assert (restored.returncode, "even those revoked since" in restored.stdout) == (0, True)
        page.get_by_text("parlour restore earlier-").wait_for(state="hidden")
        page.get_by_text("21", exact=True).first.wait_for()
        assert (host.state["game_id"], host.state["fault"]) == (3, None)
        assert parlour("backup", folder.path.parent, "--data", folder.path).stdout.startswith("Saved")
    assert [path.read_bytes() for path in folder.path.glob("damaged-*.sqlite")] == [wreck]
