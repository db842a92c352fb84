"""How sources are read and fetched."""

from typing import Annotated, ClassVar, Literal

from blogkin.errors import UsageError
from blogkin.validation import Option, Options, option_group


@option_group
class FetchOptions(Options):
    """How feeds and sites are fetched."""

    section = "fetching feeds"

    offline: Annotated[bool, Option("record subscriptions and fetch nothing")] = False
    full_text: Annotated[bool, Option("fetch the articles behind teasers")] = False
    allow_private_hosts: Annotated[bool, Option("follow links into a private network")] = False
    max_pages: Annotated[int, Option("pages of a new feed to read", least=1)] = 10


@option_group
class ReadOptions(FetchOptions):
    """How sources are read. What is left as None is detected."""

    section = "reading sources"
    only_public: ClassVar[bool] = True

    writer: Annotated[str | None, Option("give all of a source's posts to this writer")] = None
    by: Annotated[
        Literal["author", "blog"] | None, Option("whether a writer is a byline or a whole blog")
    ] = None
    base_url: Annotated[
        str | None, Option("the site against which relative links are resolved", "URL")
    ] = None
    author_column: Annotated[str | None, Option("a table's author column")] = None
    text_column: Annotated[str | None, Option("a table's text column")] = None
    title_column: Annotated[str | None, Option("a table's title column")] = None
    date_column: Annotated[str | None, Option("a table's date column")] = None
    id_column: Annotated[str | None, Option("a table's id column")] = None
    url_column: Annotated[str | None, Option("a table's url column")] = None
    topic_column: Annotated[str | None, Option("a table's topic column")] = None
    comments_column: Annotated[str | None, Option("a table's comments column")] = None
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, Option("how to read dates such as 03/04/2024")
    ] = None
    encoding: Annotated[str | None, Option("a file's encoding, instead of detecting it")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.writer is not None and not self.writer.strip():
            raise UsageError("`writer=` needs a name.")


@option_group
class SubmissionOptions(ReadOptions):
    """For texts that are only compared. A status such as "submitted" or "draft" drops none."""

    only_public: ClassVar[bool] = False
