"""A bar's day runs past midnight. These are in the host's own time zone."""

from datetime import date, datetime, time, timedelta

_DAWN = time(6)
_EVENING = time(20)


def day_of(at: float) -> date:
    return (datetime.fromtimestamp(at) - timedelta(hours=_DAWN.hour)).date()


def dawn_of(day: date) -> float:
    return datetime.combine(day, _DAWN).timestamp()


def evening_of(day: date) -> float:
    return datetime.combine(day, _EVENING).timestamp()
