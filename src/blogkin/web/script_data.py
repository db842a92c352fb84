"""Data for the map and for the static site's search.

It comes as scripts, which a page on disk can load where it cannot fetch JSON.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from zlib import crc32

import numpy as np
from pydantic import TypeAdapter

from blogkin.compute.sparse import balanced_spans, spans
from blogkin.library.exploring.explorer import Explorer
from blogkin.web import listing
from blogkin.web.community_map import MapLayout
from blogkin.web.links import Links
from blogkin.web.search import MOST_WORDS, PLACES, SearchIndex

# The size of each kind of part: about 30 kB, 40 kB and 4 kB.
_WORDS_IN_A_PART, _POSTINGS_IN_A_PART, _CARDS_IN_A_PART = 1_500, 4_000, 24


def map_script(explorer: Explorer, links: Links) -> str:
    drawn = explorer.derived(MapLayout).drawn()
    discs = [
        {
            **{key: getattr(disc, key) for key in disc.__slots__},
            "link": links.community(disc.id) if disc.id else links.unplaced(),
            "links": list(map(links.writer, disc.names)),
        }
        for disc in drawn.discs
    ]
    firsts = {each.area: each.id for each in reversed(explorer.communities.all())}
    areas = [asdict(each) | {"link": f"#{firsts[each.area]}"} for each in drawn.areas]
    data = {"total": drawn.total, "shown": drawn.shown, "discs": discs, "areas": areas}
    return f"window.blogkinMap = {_json(data)};\n"


def index_scripts(explorer: Explorer) -> dict[str, str]:
    """The search index in parts, by name. A search loads "about", and then the few that it needs.

    - words-N: the words whose CRC-32 leaves the remainder N, each with its rows of postings.
    - rows-N: a run of rows. A row is a flat list of (writer, points, place) triples.
    - cards-N, from `card_scripts`: a run of writers, who are numbered in alphabetical order.
    """
    return {name: _script(name, part) for name, part in _index_parts(explorer)}


def card_scripts(explorer: Explorer, links: Links) -> dict[str, str]:
    cards = listing.cards(explorer, explorer.writers.alphabetical().tolist())
    rows = [
        (card.name, links.writer(card.name), card.posts, card.area, card.words) for card in cards
    ]
    parts = {f"cards-{n}": rows[run] for n, run in enumerate(spans(len(rows), _CARDS_IN_A_PART))}
    return {name: _script(name, _json(part)) for name, part in parts.items()}


def _script(name: str, part: str) -> str:
    return f"blogkinSearchPart({_json(name)},{part});\n"


def _index_parts(explorer: Explorer) -> Iterator[tuple[str, str]]:
    index, everyone = explorer.derived(SearchIndex.of), explorer.writers.alphabetical()
    shards: list[dict[str, list[int]]] = [{} for _ in spans(len(index.rows) + 1, _WORDS_IN_A_PART)]
    for word, own in index.rows.items():
        shards[crc32(word.encode()) % len(shards)][word] = own
    yield from ((f"words-{number}", _json(shard)) for number, shard in enumerate(shards))

    postings, positions = index.postings, np.zeros(index.postings.width, np.int32)
    positions[everyone] = np.arange(len(everyone))
    triples = np.column_stack([positions[postings.columns], *index.cells()])
    runs = balanced_spans(postings.starts, _POSTINGS_IN_A_PART)
    as_json = TypeAdapter(list[list[int]]).dump_json  # far quicker than `json` with numbers
    for number, run in enumerate(runs):
        starts = postings.starts[run.start : run.stop + 1]
        flat = triples[starts[0] : starts[-1]].ravel().tolist()
        rows = [flat[a:b] for a, b in pairwise((3 * (starts - starts[0])).tolist())]
        yield f"rows-{number}", as_json(rows).decode()

    about = {
        "wordParts": len(shards),
        "firstRows": [run.start for run in runs],
        "cardsInAPart": _CARDS_IN_A_PART,
        "minor": sorted(index.minor),
        "places": PLACES,
        "mostWords": MOST_WORDS,
        "pageSize": listing.PAGE_SIZE,
    }
    yield "about", _json(about)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), check_circular=False)
