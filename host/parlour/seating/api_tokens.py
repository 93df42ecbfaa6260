"""Tokens that the owner gives to other programs."""

from collections.abc import Callable

from parlour.games.game import Refused
from parlour.protocol.programs import TokenScope, TokenView
from parlour.seating.errors import NotFound
from parlour.seating.names import checked_name
from parlour.seating.tokens import hash_of, new_token
from parlour.store.programs import ApiToken
from parlour.store.store import Store
from parlour.store.writer import writes

MOST_TOKENS = 50
# So that one which turns up in a file can be told for what it is.
_PREFIX = "parlour_"


class ApiTokens:
    """When each was last used is kept in memory, so that a read never writes."""

    def __init__(self, store: Store, wall: Callable[[], float]) -> None:
        self._store, self._wall = store, wall
        self._used_at: dict[ApiToken, float] = {}

    def all(self) -> list[TokenView]:
        return list(map(self._view, self._store.api_tokens.all()))

    @writes
    def make(self, name: str, scope: TokenScope) -> tuple[TokenView, str]:
        """And the token itself, which cannot be had again."""
        if len(self._store.api_tokens.all()) >= MOST_TOKENS:
            raise Refused(f"There are {MOST_TOKENS} tokens already. Revoke one first.")
        token = _PREFIX + new_token()[0]
        return self._view(self._store.api_tokens.add(checked_name(name), scope, hash_of(token), self._wall())), token

    @writes
    def revoke(self, token_id: int) -> None:
        if not self._store.api_tokens.remove(token_id):
            raise NotFound("There is no such token.")

    def use(self, token_hash: str | None) -> TokenScope | None:
        """What the token allows, if it is one."""
        if not (token_hash and (token := self._store.api_tokens.with_hash(token_hash))):
            return None
        self._used_at[token] = self._wall()
        return token.scope

    def _view(self, token: ApiToken) -> TokenView:
        token_id, name, scope, made_at = token
        return {"id": token_id, "name": name, "scope": scope, "made_at": made_at, "used_at": self._used_at.get(token)}
