"""Settings written in Python, read from their syntax tree and never run."""

import ast
import warnings
from collections.abc import Iterator

from blogkin.errors import InputError
from blogkin.sources.json_values import Record

_MUTATORS = ("append", "extend", "insert", "update", "setdefault", "remove", "pop")


class Computed:
    """Stands for a value that only running the file would give."""


def read_assignments(source: str, origin: str, known: Record) -> Record:
    """`known`, with each name that the file sets: to its value if that is a literal, else Computed.

    The key "*" is Computed if the file takes in names that cannot be seen.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"{origin} cannot be read ({error})") from error
    values = dict(known)
    for statement in module.body:
        values |= dict.fromkeys(_changed_names(statement), Computed)
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                values[name] = _literal(value, values)
    return values


def _literal(node: ast.expr, values: Record) -> object:
    match node:
        case ast.Name(id=name):
            return values.get(name, Computed)
        case ast.Call(func=ast.Name(id="dict"), args=[], keywords=keywords):
            node = ast.Dict([ast.Constant(k.arg) for k in keywords], [k.value for k in keywords])
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return Computed


def _changed_names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(id=name, ctx=ast.Store() | ast.Del())
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store() | ast.Del())
                | ast.Subscript(value=ast.Subscript(value=ast.Name(id=name)), ctx=ast.Store())
            ):
                yield name
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)):
                if method in _MUTATORS:
                    yield name
            case ast.Call(func=ast.Name(id="exec" | "globals" | "locals")):
                yield "*"
            case ast.ImportFrom(module=module, names=names) if module != "pelicanconf":
                yield from (alias.asname or alias.name for alias in names)
