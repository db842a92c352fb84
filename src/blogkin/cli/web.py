"""Commands that show a library as web pages."""

from contextlib import suppress
from pathlib import Path

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    query_flags,
)
from blogkin.cli.console import say
from blogkin.cli.invocation import Invocation
from blogkin.errors import UsageError, import_extra
from blogkin.friends.settings import MethodSettings
from blogkin.library.options import (
    FriendOptions,
)
from blogkin.wording import counted

_DEFAULT_HOST, _DEFAULT_PORT = "127.0.0.1", 8000


def register(commands: Commands) -> None:
    add = command(
        commands, "serve", serve, "explore the library in a browser, with a JSON API",
        "blogkin serve --from examples/blogs", flags(MethodSettings), query_flags,
    ).add_argument  # fmt: skip
    add("--host", metavar="ADDRESS", help=f"where to listen (default: {_DEFAULT_HOST})")
    add("--port", type=int, metavar="N", help=f"0 takes a free one (default: {_DEFAULT_PORT})")
    add("--allow-host", action="append", metavar="NAME", help="a name to answer to; repeatable")
    add("--title", help="the name at the top of each page")

    add = command(
        commands, "site", site, "write the explorer's pages as a static site",
        "blogkin site public --min-strength fair", flags(FriendOptions), query_flags,
    ).add_argument  # fmt: skip
    add("folder", metavar="DIR", help="where to write it, or to bring it up to date")
    add("--curation", metavar="FILE", help="a TOML file that pins or hides picks and friends")
    add("--size", type=int, metavar="N", help='"start here" posts for each writer (default: 5)')
    add("--title", help="the name at the top of each page")


def serve(call: Invocation) -> None:
    _require_extra()
    from blogkin.library.exploring.live import LiveExplorer
    from blogkin.web import app

    host, port = call.get("host") or _DEFAULT_HOST, call.get("port", _DEFAULT_PORT)
    if not 0 <= port < 2**16:
        raise UsageError("--port is a number from 0 to 65535.")
    options = call.checked(MethodSettings).changed()
    with app.listen(host, port) as listener:
        live = LiveExplorer(call.library, **options)
        hosts = [host, *call.get("allow_host", ())]
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            say("There is no login: anyone who can reach this port can read the library.")
        with suppress(KeyboardInterrupt):  # the usual way to stop, and no failure
            app.serve(
                app.create_app(live, hosts=hosts, title=call.get("title")),
                listener,
                lambda address: say(f"Serving on {address} (Ctrl-C stops it)"),
            )


def site(call: Invocation) -> None:
    _require_extra()
    from blogkin.library.exploring.curation import Curation
    from blogkin.library.exploring.explorer import Explorer
    from blogkin.web.site import build_site

    folder, options = Path(call.get("folder")), call.checked(FriendOptions).changed()
    curation = Curation.read(Path(call.get("curation"))) if call.get("curation") else Curation()
    explorer = Explorer(call.library, curation=curation, **call.pick("size"), **options)
    progress = call.library.view().workspace.executor.progress
    build_site(explorer, folder, title=call.get("title", curation.title), progress=progress)
    say(f"Wrote pages for {counted(len(explorer.roster), 'writer')}. Open {folder / 'index.html'}.")


def _require_extra() -> None:
    for module in ("fastapi", "jinja2", "uvicorn"):
        import_extra(module, "web")
