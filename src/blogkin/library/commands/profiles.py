"""The posts that stand for a writer."""

from __future__ import annotations

import numpy as np

from blogkin.library.commands.base import Commands
from blogkin.library.hints import pl
from blogkin.library.keywords import keyword_options
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Pick, Records


class ProfileCommands(Commands):
    @keyword_options(ProfileSettings)
    def profile(self, writer: str, options: ProfileSettings) -> Records[Pick]:
        """The few posts that stand for a writer, the best place to start first."""
        from blogkin.library.picks import picks

        view = self.view()
        return Records(picks(view, np.array([view.number(writer)]), options))

    @keyword_options(ProfileSettings)
    def all_profiles(self, options: ProfileSettings) -> pl.DataFrame:
        """Everyone's picks, as `writer, rank, id, date, title, url, text, share, words`."""
        from blogkin.library.picks import picks_frame

        return picks_frame(self.view(), options)
