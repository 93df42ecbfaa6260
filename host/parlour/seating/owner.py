"""The owner's password, the code that sets it on first use, and who is signed in."""

import secrets
import threading
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from parlour.errors import InputError
from parlour.files import read_bytes, write_atomically
from parlour.seating.tokens import new_token, slow_hash

SESSION_S = 12 * 3600
SHORTEST_PASSWORD = 8
_MOST_SESSIONS = 20
_LARGEST_FILE_BYTES = 4096

Hex = Annotated[str, Field(pattern=r"^([0-9a-f]{2})+$")]


class _Stored(BaseModel):
    format: Literal[1] = 1
    salt: Hex
    scrypt: Hex


def _scrypt(password: str, salt: str) -> str:
    # Keyboards differ in how they compose accents.
    return slow_hash(unicodedata.normalize("NFKC", password), salt, passes=5)


class Owner:
    """Sessions are kept in memory, so a restart signs the owner out."""

    def __init__(self, path: Path, now: Callable[[], float]) -> None:
        self._path, self._now = path, now
        self._stored = self._read() if path.exists() else None
        self._code = f"{secrets.randbelow(10_000):04} {secrets.randbelow(10_000):04}"
        self._sessions: dict[str, float] = {}
        self._hashing = threading.Lock()

    @property
    def first_use_code(self) -> str | None:
        """None once there is a password."""
        return None if self._stored else self._code

    def has_password(self, password: str) -> bool:
        with self._hashing:
            stored = self._stored
            return stored is not None and secrets.compare_digest(_scrypt(password, stored.salt), stored.scrypt)

    def set_password(self, password: str) -> None:
        """It signs everyone out."""
        if len(password) < SHORTEST_PASSWORD:
            raise InputError(f"That password is too short; use {SHORTEST_PASSWORD} characters or more.")
        with self._hashing:
            salt = secrets.token_hex(16)
            stored = _Stored(salt=salt, scrypt=_scrypt(password, salt))
            write_atomically(self._path, stored.model_dump_json().encode())
            self._path.chmod(0o600)
            self._stored, self._sessions = stored, {}

    def sign_in(self) -> str:
        token, token_hash = new_token()
        latest = list(self._sessions.items())[1 - _MOST_SESSIONS :]
        self._sessions = {**dict(latest), token_hash: self._now() + SESSION_S}
        return token

    def sign_out(self, token_hash: str) -> None:
        self._sessions.pop(token_hash, None)

    def is_signed_in(self, token_hash: str) -> bool:
        return self._now() < self._sessions.get(token_hash, float("-inf"))

    def _read(self) -> _Stored:
        try:
            return _Stored.model_validate_json(read_bytes(self._path, _LARGEST_FILE_BYTES))
        except ValidationError as error:
            cause = "is damaged, or was written by a newer Parlour"
            raise InputError(f"{self._path}: {cause}; delete it, and set the password again at /owner") from error
