"""What the owner has set up for other programs: tokens, each by its hash, and webhooks."""

from typing import NamedTuple

from parlour.protocol.programs import TokenScope
from parlour.store.database import Database

_TOKENS = "SELECT id, name, scope, made_at FROM api_tokens"


class ApiToken(NamedTuple):
    id: int
    name: str
    scope: TokenScope
    made_at: float


class ApiTokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[ApiToken]:
        return [ApiToken(*row) for row in self._database.execute(f"{_TOKENS} ORDER BY id")]

    def with_hash(self, token_hash: str) -> ApiToken | None:
        row = self._database.execute(f"{_TOKENS} WHERE token_hash = ?", (token_hash,)).fetchone()
        return ApiToken(*row) if row else None

    def add(self, name: str, scope: TokenScope, token_hash: str, made_at: float) -> ApiToken:
        query = "INSERT INTO api_tokens (name, scope, token_hash, made_at) VALUES (?, ?, ?, ?)"
        return ApiToken(
            self._database.execute(query, (name, scope, token_hash, made_at)).lastrowid, name, scope, made_at
        )

    def remove(self, token_id: int) -> bool:
        return bool(self._database.execute("DELETE FROM api_tokens WHERE id = ?", (token_id,)).rowcount)


class Webhooks:
    """Each one's settings are JSON."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[int, str]:
        return dict(self._database.execute("SELECT id, settings FROM webhooks ORDER BY id"))

    def add(self, settings: str) -> int:
        return self._database.execute("INSERT INTO webhooks (settings) VALUES (?)", (settings,)).lastrowid

    def change(self, webhook_id: int, settings: str) -> None:
        self._database.execute("UPDATE webhooks SET settings = ? WHERE id = ?", (settings, webhook_id))

    def remove(self, webhook_id: int) -> None:
        self._database.execute("DELETE FROM webhooks WHERE id = ?", (webhook_id,))
