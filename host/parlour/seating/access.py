"""The codes and the password that let people in, and how often each may be tried."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from parlour.seating.api_tokens import ApiTokens
from parlour.seating.errors import NotAllowed
from parlour.seating.limits import Allowance, Guesses, Rate
from parlour.seating.owner import Owner
from parlour.seating.screens import Screens
from parlour.seating.tokens import same_code
from parlour.store.store import Store

# No vowels, so that it spells nothing.
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 5
# Enough for a party that shares one phone, and too few to fill the records with rubbish.
NEW_NAMES = Rate(burst=15, per_minute=1)

# Who may see the camera's pictures. The owner, the owner's programs and approved screens always can.
Audience = Literal["anyone", "players", "screens"]


@dataclass(frozen=True)
class Visitor:
    """Who is asking. A token that they do not hold has a hash that matches nothing."""

    address: str
    is_on_host: bool
    owner_token_hash: str
    screen_token_hash: str
    api_token_hash: str | None = None  # None unless they sent one


class AccessControl:
    def __init__(
        self,
        store: Store,
        owner_file: Path,
        now: Callable[[], float],
        audience: Audience = "anyone",
        wall: Callable[[], float] = time.time,
    ) -> None:
        self.audience = audience
        self.owner = Owner(owner_file, now)
        self.screens = Screens(store)
        self.api_tokens = ApiTokens(store, wall)
        self._join_guesses, self._owner_guesses, self._pin_guesses = Guesses(now), Guesses(now), Guesses(now)
        self._new_names = Allowance(NEW_NAMES, now)
        self.change_join_code()

    def change_join_code(self) -> None:
        self.join_code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))

    def is_owner(self, visitor: Visitor) -> bool:
        return self.owner.is_signed_in(visitor.owner_token_hash)

    def is_trusted(self, visitor: Visitor) -> bool:
        """The owner, or a browser on the host itself."""
        return visitor.is_on_host or self.is_owner(visitor)

    def may_see_join_code(self, visitor: Visitor) -> bool:
        is_approved = self.is_trusted(visitor) or self.screens.is_approved(visitor.screen_token_hash)
        return is_approved or self.api_tokens.use(visitor.api_token_hash) == "run"

    def may_see_pictures(self, visitor: Visitor, has_joined: Callable[[], bool]) -> bool:
        if self.audience == "anyone" or self.may_see_join_code(visitor) or self.api_tokens.use(visitor.api_token_hash):
            return True
        return self.audience == "players" and has_joined()

    def check_join_code(self, visitor: Visitor, typed: str) -> None:
        wrong = "That is not the code on the TV. Look again, or scan its QR code."
        _check(self._join_guesses, visitor, lambda: same_code(typed, self.join_code), wrong)

    def check_pin(self, visitor: Visitor, is_right: Callable[[], bool]) -> None:
        """Each name has a limit of its own. This one is for whoever tries a likely PIN on every name."""
        wrong = "That is not the PIN for that name. If you have forgotten it, ask the owner for a link."
        _check(self._pin_guesses, visitor, is_right, wrong)

    def count_new_name(self, visitor: Visitor, what: str = "new names") -> None:
        """A PIN counts too, since each is slow to hash."""
        if not visitor.is_on_host:
            self._new_names.spend(visitor.address, what)

    def check_first_use_code(self, visitor: Visitor, typed: str) -> None:
        if not (code := self.owner.first_use_code):
            raise NotAllowed("The password has already been set. Sign in with it.")
        wrong = "That is not the owner's code. The host shows it on its own screen, and `parlour code` prints it."
        _check(self._owner_guesses, visitor, lambda: same_code(typed, code), wrong)

    def check_password(self, visitor: Visitor, typed: str) -> None:
        _check(self._owner_guesses, visitor, lambda: self.owner.has_password(typed), "That is not the password.")


def _check(guesses: Guesses, visitor: Visitor, is_right: Callable[[], bool], wrong: str) -> None:
    if not guesses.attempt(visitor.address, is_right, on_host=visitor.is_on_host):
        raise NotAllowed(wrong)
