"""What the board, the camera and the phones last said of themselves."""

from collections.abc import Mapping

from parlour.bus.payloads import SILENT_S, well_formed
from parlour.protocol.signals import PartView, Ready

ENDS = ("offense", "defense")
_MOST_DEVICES = 16
_MOST_FAULTS = 12
_LONGEST_TEXT = 200


def _text(value: object) -> str | None:
    return well_formed(value[:_LONGEST_TEXT]) if isinstance(value, str) else None


class Devices:
    """A status is anyone's JSON, so only the fields that are understood are kept."""

    def __init__(self) -> None:
        self._statuses: dict[str, PartView] = {}
        self._ready: dict[str, set[str]] = {}
        self._heard_at: dict[str, float] = {}

    def report(self, source: str, status: Mapping[str, object], now: float, *, has_heartbeat: bool = True) -> None:
        if source not in self._statuses and len(self._statuses) >= _MOST_DEVICES:
            return
        # Copied, so that a rollback can put the old ones back.
        self._statuses, self._ready, self._heard_at = dict(self._statuses), dict(self._ready), dict(self._heard_at)
        online, ready, faults = status.get("online") is True, status.get("ready"), status.get("faults")
        self._statuses[source] = {
            "online": online,
            "state": _text(status.get("state")),
            "detail": _text(status.get("detail")),
            "faults": list(filter(None, map(_text, faults[:_MOST_FAULTS]))) if isinstance(faults, list) else [],
        }
        if status.get("hike_accepts") is True:
            self._statuses[source]["hike_accepts"] = True
        if online and status.get("video") is True:
            self._statuses[source]["video"] = True
        self._ready[source] = {end for end in ENDS if online and isinstance(ready, dict) and ready.get(end) is True}
        self._heard_at.pop(source, None)
        if online and has_heartbeat:
            self._heard_at[source] = now

    def silent(self, now: float) -> list[str]:
        """Those that have gone quiet. A will may never come."""
        return [source for source, heard_at in self._heard_at.copy().items() if now - heard_at > SILENT_S]

    def drop_silent(self, now: float) -> bool:
        """Marks them offline, and says whether there were any."""
        silent = self.silent(now)
        for source in silent:
            self.report(source, {}, now)
        return bool(silent)

    def is_online(self, source: str) -> bool:
        return source in self._statuses and self._statuses[source]["online"]

    @property
    def any_online(self) -> bool:
        return any(status["online"] for status in self._statuses.copy().values())

    @property
    def ready(self) -> Ready:
        ends = set().union(*self._ready.values())
        return Ready(offense="offense" in ends, defense="defense" in ends)

    def view(self) -> dict[str, PartView]:
        return dict(self._statuses)
