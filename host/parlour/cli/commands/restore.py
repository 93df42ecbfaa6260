"""`parlour restore`."""

import signal
import time
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.options import Data, new_app
from parlour.cli.sudo import hand_over
from parlour.errors import InputError
from parlour.referee.folder import DataFolder, FolderInUse
from parlour.upkeep.archive import finish_restore, stage_restore
from parlour.upkeep.backup_folder import backups_in, first_sound

app = new_app()

_PATIENCE_S = 60.0
# Nothing records what was taken away, and the journal that is replaced may be a false start that knows of none of it.
_ACCESS_IS_BACK = (
    "The tokens, webhooks, screens, phones and PINs that it holds work again, even those revoked since. "
    "Check them at /owner."
)


@app.command()
def restore(
    backup: Annotated[
        Path | None,
        typer.Argument(help="A zip, an automatic backup or a data folder.", show_default="the best automatic one"),
    ] = None,
    data: Data = None,
) -> None:
    """Put a backup in place of the present games, which are kept. A running Parlour and its screens follow."""
    folder = DataFolder.at(data)
    if not backup and not (backup := first_sound(backups_in(folder))):
        raise InputError(f"{folder.backups}: holds no sound backup; name a file from `parlour backup`")
    if not backup.exists() and (folder.backups / backup).exists():
        backup = folder.backups / backup
    # So that being stopped clears the half-made copy away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    notes = stage_restore(folder, backup)
    # A running host takes these before this command ends, and could not move them if they were root's.
    hand_over(folder.path.rglob("*"), like=folder.path)
    try:
        with folder.claimed():
            finish_restore(folder)
    except FolderInUse:
        _wait_for_host(folder)
    print(f"Restored {backup}. What it replaced is in {folder.backups}.", *notes, _ACCESS_IS_BACK, sep="\n")


def _wait_for_host(folder: DataFolder) -> None:
    deadline = time.monotonic() + _PATIENCE_S
    while folder.restoring.exists():
        if time.monotonic() > deadline:
            raise InputError(f"{folder.path}: the running Parlour has not taken the backup; restart it, and it will")
        time.sleep(0.1)
