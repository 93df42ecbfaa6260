"""The owner's tokens and webhooks."""

from typing import Annotated, Literal, get_args

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from parlour.protocol.highlights import Highlight
from parlour.protocol.message import Message
from parlour.protocol.rulings import HighlightKind

TokenScope = Literal["read", "run"]
Template = Annotated[str, Field(max_length=2000)]


class TokenView(TypedDict):
    """`used_at` is null if it has not been used since the host started."""

    id: int
    name: str
    scope: TokenScope
    made_at: float
    used_at: float | None


class WebhookForm(Message):
    """With no `body`, the highlight itself is sent. `afterwards` is sent `after_s` later, to put things back."""

    model_config = ConfigDict(hide_input_in_errors=True)  # The address may hold a secret.

    url: Annotated[str | None, Field(max_length=1000, repr=False)] = None  # A change with none keeps the address.
    name: Annotated[str, Field(max_length=200)] = "Webhook"
    events: Annotated[tuple[HighlightKind, ...], Field(min_length=1, max_length=20)] = get_args(HighlightKind)
    table_id: Annotated[str, Field(max_length=200)] | None = None
    body: Template | None = None
    afterwards: Template | None = None
    after_s: Annotated[float, Field(ge=0, le=60)] = 5


class Delivery(TypedDict):
    at: float
    problem: str | None


class WebhookView(TypedDict):
    """An address may hold a secret, so `site` is only its scheme, host and port."""

    id: int
    name: str
    site: str
    events: list[HighlightKind]
    table_id: str | None
    body: str | None
    afterwards: str | None
    after_s: float
    last: Delivery | None


class TableHighlight(Highlight):
    """What a webhook is sent. `game_id` is null in a test."""

    table_id: str
    game_id: int | None
    home: str
    away: str
