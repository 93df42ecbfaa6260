"""One webhook, and the thread that calls it. However slow its address is, nothing else waits."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from parlour.protocol.programs import Delivery, TableHighlight, WebhookForm
from parlour.venue.webhooks.address import Address
from parlour.venue.webhooks.bodies import body_for

log = logging.getLogger(__name__)

# Lights that flash for a score of some time ago are worse than none.
STALE_S = 10.0
_MOST_WAITING = 20
# Unlike a highlight, putting things back is worth doing late.
_TRIES_AFTERWARDS, _RETRY_S = 3, 1.0


class Sender:
    def __init__(self, form: WebhookForm, now: Callable[[], float], wall: Callable[[], float]) -> None:
        self.form, self.address = form, Address(form.url or "")
        self.last: Delivery | None = None
        self._now, self._wall = now, wall
        self._waiting: deque[tuple[float, TableHighlight]] = deque(maxlen=_MOST_WAITING)
        self._changed = threading.Condition()
        self._is_stopping = False
        self._one_request = threading.Lock()  # A small device may not cope with two.
        self._to_put_back: TableHighlight | None = None
        self._put_back_at = 0.0
        self.thread = threading.Thread(target=self._run, name="webhook", daemon=True)

    def offer(self, highlight: TableHighlight) -> None:
        """It never waits."""
        if highlight["event_type"] in self.form.events and self.form.table_id in (None, highlight["table_id"]):
            with self._changed:
                self._waiting.append((self._now(), highlight))
                self._changed.notify()

    def send(self, highlight: TableHighlight) -> str | None:
        """Waits for the answer, and returns what went wrong."""
        problem = self._post(self.form.body, highlight)
        # Even after a failure, since it may be only the answer that was lost.
        if self.form.afterwards:
            with self._changed:
                self._to_put_back, self._put_back_at = highlight, time.monotonic() + self.form.after_s
                self._changed.notify()
        return problem

    def stop(self) -> None:
        """It never waits. Whatever is still to be put back is put back at once."""
        with self._changed:
            self._is_stopping = True
            self._changed.notify()

    def _run(self) -> None:
        while not self._is_stopping or self._to_put_back:
            self._next_job()()

    def _next_job(self) -> Callable[[], object]:
        with self._changed:
            while self._waiting and not self._is_stopping:
                offered_at, highlight = self._waiting.popleft()
                if self._now() - offered_at < STALE_S:
                    return lambda: self.send(highlight)
            last, left_s = self._to_put_back, self._put_back_at - time.monotonic()
            if last and (left_s <= 0 or self._is_stopping):
                self._to_put_back = None
                return lambda: self._put_back(last)
            if not self._is_stopping:
                self._changed.wait(left_s if last else None)
            return lambda: None

    def _put_back(self, highlight: TableHighlight) -> None:
        for _ in range(_TRIES_AFTERWARDS):
            if not self._post(self.form.afterwards, highlight):
                return
            with self._changed:
                if self._changed.wait_for(lambda: self._waiting or self._to_put_back or self._is_stopping, _RETRY_S):
                    return

    def _post(self, template: str | None, highlight: TableHighlight) -> str | None:
        with self._one_request:
            problem = self.address.post(body_for(template, highlight))
            if problem and problem != (self.last and self.last["problem"]):
                log.warning("The webhook %r failed. %s", self.form.name, problem)
            self.last = {"at": self._wall(), "problem": problem}
        return problem
