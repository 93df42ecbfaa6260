"""Secrets that a browser, a program or a person holds. The host keeps only their hashes."""

import hashlib
import secrets
import threading

# Each hash takes 16 MiB, which a Raspberry Pi can spare once.
_one_at_a_time = threading.Lock()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def slow_hash(secret: str, salt: str, passes: int) -> str:
    """For what a person chooses. The salt and the hash are in hex."""
    with _one_at_a_time:
        return hashlib.scrypt(secret.encode(errors="replace"), salt=bytes.fromhex(salt), n=1 << 14, r=8, p=passes).hex()


def new_token() -> tuple[str, str]:
    """A token and its hash."""
    token = secrets.token_urlsafe(32)
    return token, hash_of(token)


def same_code(typed: str, code: str) -> bool:
    """Whatever the letter case, spaces and dashes."""
    first, second = ("".join(filter(str.isalnum, text)).upper().encode() for text in (typed, code))
    return secrets.compare_digest(first, second)
