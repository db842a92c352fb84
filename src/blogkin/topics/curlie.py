"""The Curlie web directory's dump, as labelled texts.

Its TSV files have no header and no quoting. `*-s.tsv` lists categories (number, path, ...) and
`*-c.tsv` lists sites (address, title, description, category number).
"""

from collections.abc import Sequence

import polars as pl

from blogkin.errors import InputError
from blogkin.sources.files import File, damaged

_CONTENT, _STRUCTURE = "-c.tsv", "-s.tsv"
# The other branches go by place, language or audience.
_SUBJECTS = (
    "Arts|Business|Computers|Games|Health|Home|News|Recreation|Reference|Science|Shopping|Society|"
    "Sports"
)


def is_dump(files: Sequence[File]) -> bool:
    return bool(_ending(files, _CONTENT) and _ending(files, _STRUCTURE))


def read_dump(files: Sequence[File], origin: str) -> pl.DataFrame:
    """The `topic` and `text` of each site in the English subject branches."""
    categories = _joined(_ending(files, _STRUCTURE), ("number", "path")).select(
        "number",
        topic=pl.col("path")
        .str.extract(rf"^(?:Top/)?((?:{_SUBJECTS})(?:/[^/]+)?)(?:/|$)")
        .str.replace_all("_", " "),
    )
    sites = _joined(_ending(files, _CONTENT), ("address", "title", "description", "number"))
    labelled = sites.join(categories.drop_nulls(), "number").select(
        "topic", text=pl.concat_str("title", "description", separator="\n", ignore_nulls=True)
    )
    if labelled.is_empty():
        raise InputError(
            f"{origin}: no site is in one of Curlie's English subject branches, such as Arts or "
            "Science. Give the whole dump."
        )
    return labelled


def _ending(files: Sequence[File], ending: str) -> list[File]:
    return [file for file in files if file.place.name.lower().endswith(ending)]


def _joined(files: Sequence[File], names: Sequence[str]) -> pl.DataFrame:
    frames = [pl.DataFrame(schema=dict.fromkeys(names, pl.String))]
    for file in (file for file in files if file.size):
        with file.open() as stream:
            content = stream.read()
        try:
            frame = pl.read_csv(
                content,
                has_header=False,
                separator="\t",
                quote_char=None,
                infer_schema=False,
                truncate_ragged_lines=True,
                encoding="utf8-lossy",
            )
        except pl.exceptions.PolarsError as error:
            raise damaged(file.origin, error) from error
        if frame.width < len(names):
            raise InputError(
                f"{file.origin}: not as in a Curlie dump, where the tab-separated columns are "
                f"{', '.join(names)}. Download the dump again."
            )
        frames.append(frame.select(pl.nth(place).alias(name) for place, name in enumerate(names)))
    return pl.concat(frames)
