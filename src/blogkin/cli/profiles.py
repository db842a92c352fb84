"""The command that picks representative posts."""

from dataclasses import replace

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    output_flags,
    query_flags,
    writer_or_all,
)
from blogkin.cli.invocation import Invocation
from blogkin.output.reasons import pick_lines
from blogkin.output.result import Result
from blogkin.profiles.settings import ProfileSettings


def register(commands: Commands) -> None:
    summary = "pick the posts that stand for one writer, or for each"
    groups = (writer_or_all, flags(ProfileSettings), output_flags, query_flags)
    command(commands, "profile", profile, summary, "blogkin profile ada --size 3", *groups)


def profile(call: Invocation) -> None:
    from blogkin.library.picks import PICK_COLUMNS, pick_row

    name, options = call.one_writer(), call.checked(ProfileSettings)
    call.check_output()
    if name is None:
        result = Result.of_frame(call.library.all_profiles(**options.changed()))
    else:
        picks = call.library.profile(name, **options.changed())
        result = Result(columns=PICK_COLUMNS, data=list(map(pick_row, picks)))
    about = call.about(options.method, [options])
    call.emit(replace(result, about=about, text=lambda: pick_lines(result.rows())))
