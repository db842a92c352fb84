"""Turns a function that takes one options object into one that takes its fields as keywords.

    @keyword_options(FriendOptions)
    def friends(self, writer: str, options: FriendOptions) -> list[Friend]: ...

is called as `library.friends("ada", top=3)`. The keywords, with their types and defaults, appear
in `help()`, `inspect.signature` and `typing.get_type_hints`, and to type checkers and editors.
"""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, cleandoc, signature
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from blogkin.validation import OptionField, Options, option_fields, require_known

Keywords = ParamSpec("Keywords")
Group = TypeVar("Group", bound=Options)
R = TypeVar("R", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


class TakesSources(Protocol[Keywords, R]):
    """`f(*sources, keywords)`. Typing can spell out the keywords only after a single source."""

    @overload
    def __call__(self, source: Any, /, *args: Keywords.args, **kwargs: Keywords.kwargs) -> R: ...
    @overload
    def __call__(self, first: Any, second: Any, /, *more: Any, **options: Any) -> R: ...


class TakesWriter(Protocol[Keywords, R]):
    """`f(self, writer=None, keywords)`, as an unbound method."""

    def __get__(self, instance: Any, owner: Any = None) -> "TakesWriter[Keywords, R]": ...
    @overload
    def __call__(self, writer: str, *args: Keywords.args, **kwargs: Keywords.kwargs) -> R: ...
    @overload
    def __call__(self, *args: Keywords.args, **kwargs: Keywords.kwargs) -> R: ...


class keyword_options(Generic[Keywords, Group]):  # noqa: N801 (it is used as a decorator)
    """Replace a function's last parameter, `options`, with the fields of an `Options` class."""

    def __init__(self, group: Callable[Keywords, Group]) -> None:
        self._group = cast(type[Options], group)

    @overload
    def __call__(self, function: Callable[[Group], R]) -> Callable[Keywords, R]: ...
    @overload
    def __call__(
        self, function: Callable[[A, Group], R]
    ) -> Callable[Concatenate[A, Keywords], R]: ...
    @overload
    def __call__(
        self, function: Callable[[A, B, Group], R]
    ) -> Callable[Concatenate[A, B, Keywords], R]: ...
    @overload
    def __call__(
        self, function: Callable[[A, B, C, Group], R]
    ) -> Callable[Concatenate[A, B, C, Keywords], R]: ...
    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return _with_keywords(function, self._group)

    def after_sources(self, function: Callable[..., R]) -> TakesSources[Keywords, R]:
        """The same decorator, for `f(*sources, options)`."""
        return cast(TakesSources[Keywords, R], _with_keywords(function, self._group))

    def after_optional_writer(self, function: Callable[..., R]) -> TakesWriter[Keywords, R]:
        """The same decorator, for `f(self, writer=None, *, options)`."""
        return cast(TakesWriter[Keywords, R], _with_keywords(function, self._group))


def _with_keywords(function: Callable[..., Any], group: type[Options]) -> Callable[..., Any]:
    declared, options = signature(function), option_fields(group)
    own = [each for each in declared.parameters.values() if each.name != "options"]
    public = declared.replace(
        parameters=sorted([*own, *map(_parameter, options)], key=lambda each: each.kind)
    )
    known = [
        name
        for name, each in public.parameters.items()
        if name != "self" and each.kind is not Parameter.VAR_POSITIONAL
    ]

    @wraps(function)
    def wrapper(*args: Any, **keywords: Any) -> Any:
        require_known(keywords, known)
        bound = public.bind(*args, **keywords)
        names = [each.name for each in options if each.name in bound.arguments]
        chosen = group(**{name: bound.arguments.pop(name) for name in names})
        return function(*bound.args, **bound.kwargs, options=chosen)

    wrapper.__signature__ = public  # type: ignore[attr-defined]
    wrapper.__annotations__ = {
        **{name: hint for name, hint in function.__annotations__.items() if name != "options"},
        **{each.name: each.annotation for each in options},
    }
    described = "\n".join(map(_help_line, options))
    wrapper.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nOptions:\n{described}"
    return wrapper


def _parameter(option: OptionField) -> Parameter:
    kind = Parameter.KEYWORD_ONLY if option.keyword_only else Parameter.POSITIONAL_OR_KEYWORD
    return Parameter(option.name, kind, default=option.default, annotation=option.annotation)


def _help_line(option: OptionField) -> str:
    choices = f" ({', '.join(option.choices)})" if option.choices else ""
    return f"    {option.name}: {option.option.help}{choices}"
