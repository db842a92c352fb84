"""Every error that blogkin raises on purpose. Messages name the place, the cause and the fix."""

import importlib
from types import ModuleType

_WEB_MODULES = ("fastapi", "jinja2", "uvicorn")


class BlogkinError(Exception):
    """The root of blogkin's errors."""


class InputError(BlogkinError):
    """A source, or a file named by an option, cannot be read as it stands."""


class UsageError(BlogkinError, ValueError):
    """An option has a value that is not allowed, or does not go with another."""


class LibraryError(BlogkinError):
    """The library is missing, empty, damaged, too new or cannot be written."""


class ClusterError(BlogkinError):
    """A cluster cannot be reached, or cannot do the work."""


class UnknownWriterError(BlogkinError, LookupError):
    """A name fits no writer, or more than one."""

    def __init__(self, message: str, choices: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.choices = choices


class MissingExtraError(BlogkinError, ImportError):
    """A feature needs an optional dependency."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs {module}, from blogkin's '{extra}' extra. "
            f'In a checkout, run: pip install ".[{extra}]"'
        ) from error


def require_web_extra() -> None:
    """Call it before importing `blogkin.web`."""
    for module in _WEB_MODULES:
        import_extra(module, "web")
