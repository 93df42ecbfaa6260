"""The owner's tokens and webhooks. No token can reach these."""

from fastapi import APIRouter

from parlour.protocol.message import Json, Message
from parlour.protocol.programs import TokenScope, WebhookForm
from parlour.web.dependencies import OWNER_ONLY, Id, TheAccess, TheWebhooks, Typed

routes = APIRouter(prefix="/api/owner", dependencies=[OWNER_ONLY])


class NewToken(Message):
    name: Typed
    scope: TokenScope


@routes.get("/tokens")
def tokens(access: TheAccess) -> list[Json]:
    return list(map(dict, access.api_tokens.all()))


@routes.post("/tokens")
def make_token(form: NewToken, access: TheAccess) -> Json:
    view, token = access.api_tokens.make(form.name, form.scope)
    return {**view, "token": token}


@routes.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: Id, access: TheAccess) -> None:
    access.api_tokens.revoke(token_id)


@routes.get("/webhooks")
def list_webhooks(webhooks: TheWebhooks) -> list[Json]:
    return list(map(dict, webhooks.all()))


@routes.post("/webhooks")
def add_webhook(form: WebhookForm, webhooks: TheWebhooks) -> Json:
    return {"id": webhooks.add(form)}


@routes.post("/webhooks/{webhook_id}", status_code=204)
def change_webhook(webhook_id: Id, form: WebhookForm, webhooks: TheWebhooks) -> None:
    webhooks.change(webhook_id, form)


@routes.delete("/webhooks/{webhook_id}", status_code=204)
def remove_webhook(webhook_id: Id, webhooks: TheWebhooks) -> None:
    webhooks.remove(webhook_id)


@routes.post("/webhooks/{webhook_id}/test")
def try_webhook(webhook_id: Id, webhooks: TheWebhooks) -> Json:
    return {"problem": webhooks.test(webhook_id)}
