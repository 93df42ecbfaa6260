"""The kinds of table."""

from enum import StrEnum

# Where a game was played whose result the owner entered. No table can have this id.
PAPER = "(paper)"


class TableKind(StrEnum):
    """Each is what the ids of such tables start with."""

    VIRTUAL = "virtual-"
    CARDS = "cards-"
    REAL = ""

    @classmethod
    def of(cls, table_id: str) -> "TableKind":
        return next(kind for kind in cls if table_id.startswith(kind))

    def numbered(self, number: int) -> str:
        return f"{self}{number}"


def is_real(table_id: str) -> bool:
    """Whether it is a table that people stand at."""
    return TableKind.of(table_id) is TableKind.REAL
