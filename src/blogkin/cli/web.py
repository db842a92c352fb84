"""Commands that show a library as web pages."""

from contextlib import suppress
from pathlib import Path

from blogkin.cli.arguments import Commands, command, flags, query_flags
from blogkin.cli.console import say
from blogkin.cli.invocation import Invocation
from blogkin.errors import require_web_extra
from blogkin.library.exploring.options import AppOptions, SiteOptions
from blogkin.validation import require_whole
from blogkin.wording import counted

_DEFAULT_HOST, _DEFAULT_PORT = "127.0.0.1", 8000


def register(commands: Commands) -> None:
    summary = "explore the library in a browser, with a JSON API"
    example = "blogkin serve --from examples/blogs"
    parser = command(commands, "serve", serve, summary, example, flags(AppOptions), query_flags)
    add = parser.add_argument
    add("--host", metavar="ADDRESS", help=f"where to listen (default: {_DEFAULT_HOST})")
    add("--port", type=int, metavar="N", help=f"0 takes a free one (default: {_DEFAULT_PORT})")

    summary = "write the explorer's pages as a static site"
    example = "blogkin site public --min-strength fair"
    parser = command(commands, "site", site, summary, example, flags(SiteOptions), query_flags)
    parser.add_argument("folder", metavar="DIR", help="where to write it, or to update it")


def serve(call: Invocation) -> None:
    require_web_extra()
    from blogkin.web import app

    host, port = call.get("host") or _DEFAULT_HOST, call.get("port", _DEFAULT_PORT)
    require_whole("port", port, 0, 2**16 - 1)
    keywords = call.checked(AppOptions).changed()
    keywords["hosts"] = [host, *keywords.get("hosts", ())]
    with app.listen(host, port) as listener:
        served = call.library.web_app(**keywords)
        if not listener.getsockname()[0].startswith(("127.", "::1")):
            say("There is no login: anyone who can reach this port can read the library.")
        with suppress(KeyboardInterrupt):  # the usual way to stop, and no failure
            app.serve(served, listener, lambda url: say(f"Serving on {url} (Ctrl-C stops it)"))


def site(call: Invocation) -> None:
    require_web_extra()
    folder, options = Path(call.get("folder")), call.checked(SiteOptions)
    writers = call.library.write_site(folder, **options.changed())
    say(f"Wrote pages for {counted(writers, 'writer')}. Open {folder / 'index.html'}.")
