"""The owner's webhooks, and handing each real table's highlights to them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from parlour.bus.topics import Topics
from parlour.football.teams import Team
from parlour.games.game import Refused
from parlour.protocol.highlights import highlights_of
from parlour.protocol.programs import TableHighlight, WebhookForm, WebhookView
from parlour.protocol.tables import is_real
from parlour.referee.clock import Clock
from parlour.referee.referee import Referee, Update
from parlour.seating.errors import NotFound
from parlour.seating.names import checked_name
from parlour.store.writer import writes
from parlour.venue.webhooks.address import Address
from parlour.venue.webhooks.bodies import EXAMPLE, check_template
from parlour.venue.webhooks.sender import Sender

MOST_WEBHOOKS = 10
# How long the host's stopping waits for lights to be put back.
_LAST_CALLS_S = 1.0


class Webhooks:
    """Nothing is sent unless it is `running`."""

    def __init__(self, referee: Referee, clock: Clock) -> None:
        self._referee, self._store, self._clock = referee, referee.store, clock
        # These change only on the writer's thread, after a commit.
        self._is_running = False
        self._senders: dict[int, Sender] = {}
        self._was_over: dict[str, bool] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        stop_listening = self._referee.listen(self._hear)
        self._is_running = True
        self._store.write(lambda: self._store.after_commit(self._follow_store))
        try:
            yield
        finally:
            self._is_running = False
            stop_listening()
            senders, until = self._senders.values(), time.monotonic() + _LAST_CALLS_S
            for sender in senders:
                sender.stop()
            for sender in senders:
                sender.thread.join(until - time.monotonic())

    def all(self) -> list[WebhookView]:
        return [_view(webhook_id, sender) for webhook_id, sender in self._senders.items()]

    @writes
    def add(self, form: WebhookForm) -> int:
        if len(self._store.webhooks.all()) >= MOST_WEBHOOKS:
            raise Refused(f"There are {MOST_WEBHOOKS} webhooks already. Remove one first.")
        self._store.after_commit(self._follow_store)
        return self._store.webhooks.add(_checked(form).model_dump_json())

    @writes
    def change(self, webhook_id: int, form: WebhookForm) -> None:
        kept = self._sender(webhook_id).form
        form = _checked(form.model_copy(update={"url": form.url or kept.url}))
        self._store.webhooks.change(webhook_id, form.model_dump_json())
        self._store.after_commit(self._follow_store)

    @writes
    def remove(self, webhook_id: int) -> None:
        self._sender(webhook_id)
        self._store.webhooks.remove(webhook_id)
        self._store.after_commit(self._follow_store)

    def test(self, webhook_id: int) -> str | None:
        """Sends a made-up highlight, waits for the answer, and returns what went wrong."""
        sender = self._sender(webhook_id)
        form = sender.form
        return sender.send({**EXAMPLE, "event_type": form.events[0], "table_id": form.table_id or EXAMPLE["table_id"]})

    def _sender(self, webhook_id: int) -> Sender:
        if not (sender := self._senders.get(webhook_id)):
            raise NotFound("There is no such webhook.")
        return sender

    def _follow_store(self) -> None:
        if not self._is_running:
            return
        senders = {}
        for webhook_id, settings in self._store.webhooks.all().items():
            form, sender = WebhookForm.model_validate_json(settings), self._senders.get(webhook_id)
            if not sender or sender.form != form:
                sender = Sender(form, self._clock.steady, self._clock.wall)
                sender.thread.start()
            senders[webhook_id] = sender
        for sender in {*self._senders.values()} - {*senders.values()}:
            sender.stop()
        self._was_over = {update.table_id: update.state["phase"] == "over" for update in self._referee.updates()}
        self._senders = senders

    def _hear(self, update: Update) -> None:
        if not (self._senders and is_real(update.table_id)):
            return
        for highlight in _highlights(update, self._was_over.get(update.table_id, False)):
            for sender in self._senders.values():
                sender.offer(highlight)
        self._was_over[update.table_id] = update.state["phase"] == "over"


def _highlights(update: Update, was_over: bool) -> Iterator[TableHighlight]:
    state = update.state
    for highlight in highlights_of(update.ruling, state, was_over=was_over) if update.ruling else ():
        names = {side: state["teams"][side.value]["name"] or side.label for side in Team}
        yield {
            **highlight,
            "name": names[highlight["side"]],
            "table_id": update.table_id,
            "game_id": state["game_id"],
            "home": names[Team.HOME],
            "away": names[Team.AWAY],
        }


def _checked(form: WebhookForm) -> WebhookForm:
    Address(form.url or "")
    body, afterwards = ((template or "").strip() or None for template in (form.body, form.afterwards))
    check_template(body, "The body")
    check_template(afterwards, "What is sent afterwards")
    table_id = Topics(form.table_id).table_id if form.table_id else None
    if table_id and not is_real(table_id):
        raise Refused("Only a real table has highlights.")
    tidied = {"name": checked_name(form.name), "body": body, "afterwards": afterwards, "table_id": table_id}
    return form.model_copy(update=tidied)


def _view(webhook_id: int, sender: Sender) -> WebhookView:
    form = sender.form
    return {
        "id": webhook_id,
        "name": form.name,
        "site": sender.address.site,
        "events": list(form.events),
        "table_id": form.table_id,
        "body": form.body,
        "afterwards": form.afterwards,
        "after_s": form.after_s,
        "last": sender.last,
    }
