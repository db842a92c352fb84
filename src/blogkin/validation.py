"""Checks of option values. Each raises a UsageError that names the keyword."""

from collections.abc import Collection
from math import inf, isfinite
from numbers import Integral, Real

from blogkin.errors import UsageError


def require_whole(keyword: str, value: object, least: int = 1, most: float = inf) -> None:
    if isinstance(value, bool) or not (isinstance(value, Integral) and least <= int(value) <= most):
        bounds = f"at least {least}" if most == inf else f"from {least} to {most}"
        raise UsageError(f"`{keyword}=` must be a whole number, {bounds}; not {value!r}.")


def require_number(
    keyword: str, value: object, *, positive: bool = False, most: float = inf
) -> None:
    """A finite number from 0, or above 0 if `positive`, up to `most`."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else -1.0
    if not (isfinite(number) and 0 <= number <= most) or (positive and number == 0):
        bounds = ("above 0" if positive else "0 or more") + f" and at most {most}" * (most < inf)
        raise UsageError(f"`{keyword}=` must be a number, {bounds}; not {value!r}.")


def require_one_of(keyword: str, value: object, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise UsageError(f"`{keyword}=` must be one of {', '.join(choices)}; not {value!r}.")
