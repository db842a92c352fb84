"""How options are declared and checked.

An option is one field of an `@option_group`, a frozen dataclass derived from `Options`:

    top: Annotated[int, Option("the length of each list", least=1)] = 10

Its check, its keyword in `Library`, its line in `help()` and its command-line flag all come from
that field. A failed check raises a UsageError that names the keyword.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import Field, FrozenInstanceError, dataclass, field, fields
from functools import cache
from math import inf, isfinite
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import (
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from blogkin.errors import UsageError

PathName: TypeAlias = str | PathLike[str]
T = TypeVar("T")
Group = TypeVar("Group", bound="Options")


@dataclass(frozen=True, eq=False)
class Option:
    """What an option's type and default do not say."""

    help: str
    metavar: str | None = None  # the value's name in --help
    least: int = 0  # for whole numbers
    positive: bool = False  # for other numbers, which may otherwise be 0
    most: float = inf
    choices: Collection[str] | None = None  # for names that are not in a Literal
    parse: Callable[[str, Any], Any] | None = None  # (keyword, value): replaces the type's check
    flag: str | None = None  # the flag, if it is not the keyword with - for _
    variadic: bool = False  # one flag may be followed by several values
    python_only: bool = False


class OptionField(NamedTuple):
    """An option with its type taken apart. `kind` is the type of one value, such as `int`."""

    name: str
    annotation: Any
    default: Any
    option: Option
    kind: Any
    choices: Collection[str] | None
    optional: bool
    repeated: bool
    keyword_only: bool


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
def option_group(cls: type[T]) -> type[T]:
    """`@dataclass(frozen=True, kw_only=True)`, but with the methods that `Options` defines.

    Generating them for each group would add a tenth to the time of a query.
    """
    return dataclass(kw_only=True, init=False, repr=False, eq=False)(cls)


@option_group
class Options:
    """A group of options, which are checked and normalised when it is made."""

    section: ClassVar[str] = "options"  # the heading in --help, above the fields of this class

    def __init__(self, **keywords: Any) -> None:
        options = option_fields(type(self))
        require_known(keywords, [each.name for each in options])
        for each in options:
            if (value := keywords.get(each.name, each.default)) is not each.default:
                value = _checked(each, value)
            object.__setattr__(self, each.name, value)
        self.__post_init__()

    def __post_init__(self) -> None:
        """A subclass checks here what involves several options."""

    def __setattr__(self, name: str, value: object = None) -> None:
        raise FrozenInstanceError(f"cannot change the option {name!r}")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        keywords = ", ".join(f"{name}={value!r}" for name, value in self.changed().items())
        return f"{type(self).__name__}({keywords})"

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults, as keywords."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}

    def only(self, group: type[Group], **changes: Any) -> Group:
        """Another group, with the values of the options that it shares with this one."""
        names = {each.name for each in fields(self)} & {each.name for each in fields(group)}
        return group(**{name: getattr(self, name) for name in names} | changes)


def option_fields(group: type[Options]) -> tuple[OptionField, ...]:
    """A group's options, inherited ones first."""
    return tuple(map(_option_field, fields(group)))


@cache
def _option_field(spec: Field[Any]) -> OptionField:
    annotation, option = get_args(spec.type)
    is_union = get_origin(annotation) in (Union, UnionType)
    members = get_args(annotation) if is_union else (annotation,)
    lists = [each for each in members if get_origin(each) in (Sequence, Iterable)]
    kind = get_args(lists[0])[0] if lists else members[0]
    if PathLike[str] in (*members, *get_args(kind)):
        kind = PathLike
    return OptionField(
        name=spec.name,
        annotation=annotation,
        default=spec.default,
        option=option,
        kind=kind,
        choices=get_args(kind) if get_origin(kind) is Literal else option.choices,
        optional=NoneType in members,
        repeated=bool(lists),
        keyword_only=spec.kw_only is True,
    )


def _checked(spec: OptionField, value: Any) -> Any:
    if value is None and spec.optional:
        return None
    if spec.option.parse:
        return spec.option.parse(spec.name, value)
    if not spec.repeated:
        return _checked_item(spec, value)
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise UsageError(f"`{spec.name}=` must be a list, such as [{value!r}].")
    return tuple(_checked_item(spec, item) for item in value)


def _checked_item(spec: OptionField, value: Any) -> Any:
    name, option = spec.name, spec.option
    if spec.choices is not None:
        require_one_of(name, value, spec.choices)
    elif spec.kind is int:
        require_whole(name, value, option.least, option.most)
        return int(value)
    elif spec.kind is float:
        require_number(name, value, positive=option.positive, most=option.most)
        return float(value)
    elif spec.kind is bool:
        _require(name, value, isinstance(value, Hashable) and value in (0, 1), "True or False")
        return bool(value)
    elif spec.kind is str:
        _require(name, value, isinstance(value, str), "a string")
    elif spec.kind is PathLike:
        _require(name, value, isinstance(value, str | PathLike), "a string or a Path")
    else:
        _require(name, value, callable(value), "a function")
    return value


def _require(keyword: str, value: object, fits: bool, expected: str) -> None:
    if not fits:
        raise UsageError(f"`{keyword}=` must be {expected}; not {value!r}.")


def require_known(keywords: Iterable[str], known: Collection[str]) -> None:
    """A misspelt keyword must not be ignored."""
    if unknown := [name for name in keywords if name not in known]:
        from difflib import get_close_matches

        hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(unknown[0], known, 1))
        raise UsageError(
            f"Unknown option {unknown[0]!r}.{hint} The options are {', '.join(known)}."
        )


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
