"""JSON Schemas, made from the types."""

from typing import Any

from pydantic import Field, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema, TypedDictSchema, WithDefaultSchema

from parlour.football.teams import Team
from parlour.protocol.card_bowl import moves as card_bowl
from parlour.protocol.competitions import CompetitionLine
from parlour.protocol.events import REFEREE_EVENTS, Stamp
from parlour.protocol.highlights import Highlight
from parlour.protocol.message import Message, any_of, tagged
from parlour.protocol.parlour_football.events import EVENTS
from parlour.protocol.phone import CardsOverview, PhoneView, SavedCardGame
from parlour.protocol.programs import TokenView, WebhookView
from parlour.protocol.rulings import PublishedRuling
from parlour.protocol.seats import CardSecrets, Secrets
from parlour.protocol.signals import Ack, Lights, Status, Want
from parlour.protocol.states import CardState, State
from parlour.protocol.that_football_game import moves as that_football_game
from parlour.protocol.venue import (
    HighScoreBoards,
    LeaderboardLine,
    PlayLine,
    RatedSummary,
    ShootingView,
    TableSummary,
    VenueView,
    VoidedGame,
)
from parlour.table.model import Table


class _Sent(Stamp):
    id: str = Field(min_length=1, max_length=128)


class _Moved(_Sent):
    team: Team


class _Open(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """A field's title only repeats its key, and generators would make a named type of each."""
        return False


class _Closed(_Open):
    def typed_dict_schema(self, schema: TypedDictSchema) -> JsonSchemaValue:
        return super().typed_dict_schema(schema) | {"additionalProperties": False}


class _ForTypeScript(_Closed):
    """json-schema-to-typescript reads tuples only in their older form, and names a type anew for each default."""

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        return {"items" if key == "prefixItems" else key: value for key, value in super().tuple_schema(schema).items()}

    def default_schema(self, schema: WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


_EVENTS: list[type[Message]] = [
    *tagged(REFEREE_EVENTS | EVENTS, "{}Event", _Sent),
    *tagged(that_football_game.MOVES, "ThatFootball{}Event", _Moved),
    *tagged(card_bowl.MOVES, "CardBowl{}Event", _Moved),
]

# By the last fixed level of each topic.
PAYLOADS: dict[str, Any] = {
    "event": any_of(_EVENTS),
    "ack": Ack,
    "state": State,
    "ruling": PublishedRuling,
    "highlight": Highlight,
    "lights": Lights,
    "status": Status,
    "want": Want,
}

# What the pages send and are sent. Each type inside these has its own name too.
PAGE_TYPES: dict[str, Any] = {
    "GameEvent": PAYLOADS["event"],
    "State": State,
    "CardState": CardState,
    "Secrets": Secrets,
    "CardSecrets": CardSecrets,
    "Highlight": Highlight,
    "Table": Table,
    "PhoneView": PhoneView,
    "TokenView": TokenView,
    "WebhookView": WebhookView,
    "SavedCardGame": SavedCardGame,
    "CardsOverview": CardsOverview,
    "VenueView": VenueView,
    "CompetitionLine": CompetitionLine,
    "VoidedGame": VoidedGame,
    "TableSummary": TableSummary,
    "LeaderboardLine": LeaderboardLine,
    "RatedSummary": RatedSummary,
    "PlayLine": PlayLine,
    "HighScoreBoards": HighScoreBoards,
    "ShootingView": ShootingView,
}


def schema_of(payload: Any, *, closed: bool = False) -> JsonSchemaValue:
    """A closed schema allows only today's keys. An open one leaves room for those of a later version."""
    generator = _Closed if closed else _Open
    return {"$schema": generator.schema_dialect, **TypeAdapter(payload).json_schema(schema_generator=generator)}


def message_schemas() -> dict[str, JsonSchemaValue]:
    """A schema for each topic's payload."""
    return {name: schema_of(payload) for name, payload in PAYLOADS.items()}


def page_schema() -> JsonSchemaValue:
    """One closed schema that defines every type in `PAGE_TYPES`, from which the pages' declarations are made."""
    mode: JsonSchemaMode = "validation"
    inputs = [(name, mode, TypeAdapter(payload)) for name, payload in PAGE_TYPES.items()]
    roots, schema = TypeAdapter.json_schemas(inputs, title="Protocol", schema_generator=_ForTypeScript)
    # A union has no name of its own.
    unions = {name: {"title": name, **root} for (name, _), root in roots.items() if "$ref" not in root}
    definitions = schema["$defs"] | unions
    return schema | {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in PAGE_TYPES], "$defs": definitions}
