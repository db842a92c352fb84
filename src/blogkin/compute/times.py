"""Times as arrays hold them: microseconds since 1970 in UTC."""

from datetime import UTC, datetime, timedelta

UNDATED = -(2**63)  # NumPy's NaT
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


def to_datetime(ticks: int | None) -> datetime | None:
    return None if ticks is None or ticks == UNDATED else _EPOCH + int(ticks) * _TICK


def to_ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK
