"""The command that picks representative posts."""

from dataclasses import replace

from blogkin.cli.arguments import Commands, command, one_or_all, picking, printing, querying
from blogkin.cli.call import Call
from blogkin.library.options import ProfileOptions
from blogkin.output.reasons import pick_lines
from blogkin.output.result import Result
from blogkin.profiles.settings import ProfileSettings


def register(commands: Commands) -> None:
    summary = "pick the posts that stand for one writer, or for each"
    groups = (one_or_all, picking, printing, querying)
    command(commands, "profile", profile, summary, "blogkin profile ada --size 3", *groups)


def profile(call: Call) -> None:
    from blogkin.library.picks import PICK_COLUMNS, pick_row

    name, options = call.one_writer(), call.options(ProfileOptions)
    settings = ProfileSettings(**options)
    call.check_output()
    if name is None:
        result = Result.of_frame(call.library.all_profiles(**options))
    else:
        picks = call.library.profile(name, **options)
        result = Result(columns=PICK_COLUMNS, data=list(map(pick_row, picks)))
    about = call.about(settings.method, [settings])
    call.emit(replace(result, about=about, text=lambda: pick_lines(result.rows())))
