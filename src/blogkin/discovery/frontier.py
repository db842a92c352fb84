"""The sites that have been linked to but not visited, and the order in which to visit them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from blogkin.discovery.not_blogs import chance_of_blog, has_many_owners
from blogkin.discovery.visit import Mention, Target
from blogkin.sources.blog_addresses import (
    Place,
    blog_home,
    feed_place,
    is_shared_host,
    place_of,
    without_sections,
)
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.tokens import secrets_in
from blogkin.sources.live.hosts import is_plainly_private

_MOST_SITES_FROM_A_BLOG, _MOST_LINKS_FROM_A_BLOG = 1_000, 10_000
_BLOGROLL_CHANCE = 0.9
# The mean closeness of a site's linkers counts this many more, of no closeness at all. So one
# close linker is good and two are better, but a hub gains nothing from all its other linkers.
_PRIOR_LINKERS = 2
# Added to that mean: a likely blog that a distant one links to beats a close one's unlikely blog.
_LEAST_SUPPORT = 0.05
# The words around a link can at most double its priority, since one or two match by chance.
_HALF_GAIN_WEIGHT = 0.2  # the sum of their weights in the start's unit vector that gives half
_WORD = re.compile(r"[^\W_]{2,}")
# A GET of such an address may do something, so only its site's home page is asked for.
_ACTION = re.compile(r"unsubscribe|confirm|verify|activate|log-?(?:in|out)|sign-?(?:in|out)|delete")
# Ghost and newsletters add these to every link. Any other query may do something too.
_TRACKING = re.compile(r"(?:^|&)(?:utm_\w+|ref)=[^&]*")
# Such a page names a feed of its own, which is only a part of the blog.
_TAG_PAGE = re.compile(r"(?<=/)(?:tags?|categor(?:y|ies)|topics?|series)/.*")


@dataclass(slots=True)
class Candidate:
    """A linked site. `mentions` are by the linking writer's key; `words` stand around them."""

    place: Place
    home: str
    mentions: dict[str, list[Mention]] = field(default_factory=dict)
    words: set[str] = field(default_factory=set)
    chance: float = 0.0

    def target(self) -> Target:
        mentions = [mention for own in self.mentions.values() for mention in own]
        feeds = (mention.feed for mention in mentions if mention.feed)
        best = max(mentions, key=lambda each: (each.in_blogroll, chance_of_blog(each.url)))
        return Target(self.home, next(feeds, None) or _page_to_ask(best.url))


class Frontier:
    """`unwanted` gives those of some addresses that must not be visited."""

    def __init__(
        self, unwanted: Callable[[Collection[str]], set[str]], *, allow_private_hosts: bool
    ) -> None:
        self._unwanted = unwanted
        self._allow_private_hosts = allow_private_hosts
        self._waiting: dict[Place, Candidate] = {}
        self._taken: set[Place] = set()
        self._depths: dict[str, int] = {}  # of the hosts that turned out to have many blogs
        self._visits: Counter[str] = Counter()  # by domain
        self.private_hosts: set[str] = set()

    def add(self, linker: str, mentions: Iterable[Mention]) -> None:
        """Note the links of the writer with the key `linker`."""
        by_home: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in sorted(mentions, key=lambda each: not each.in_blogroll)[
            :_MOST_LINKS_FROM_A_BLOG
        ]:
            if self._may_follow(mention):
                home = self._home(mention)
                if home in by_home or len(by_home) < _MOST_SITES_FROM_A_BLOG:
                    by_home[home].append(mention)
        for home, own in by_home.items():
            place = place_of(home)
            if place in self._taken or is_shared_host(place):
                continue
            candidate = self._waiting.setdefault(place, Candidate(place, home))
            candidate.mentions.setdefault(linker, []).extend(own)
            for url, context, in_blogroll, _ in own:
                chance = _BLOGROLL_CHANCE if in_blogroll else chance_of_blog(url, context)
                candidate.chance = max(candidate.chance, chance)
                candidate.words.update(_WORD.findall(f"{context} {urlsplit(url).path}".lower()))

    def take(
        self, count: int, closeness: Mapping[str, float], words: Mapping[str, float]
    ) -> list[Candidate]:
        """Remove and return up to `count` sites, the most promising first.

        `closeness` is from 0 to 1 for each linker. `words` weighs the start's telling words.
        """
        taken: list[Candidate] = []
        for candidate in self._in_order(closeness, words):
            del self._waiting[candidate.place]
            self._taken.add(candidate.place)
            if self._keep_wanted(candidate):
                self._visits[_domain(candidate.place.host)] += 1
                taken.append(candidate)
            if len(taken) == count:
                break
        return taken

    def has_new(self, mentions: Iterable[Mention]) -> bool:
        """Whether any of these links leads to a site that has not been taken."""
        homes = (self._home(each) for each in mentions if self._may_follow(each))
        return any(place_of(home) not in self._taken for home in homes)

    def note_blog(self, candidate: Candidate | None, home: str) -> None:
        """A blog was found at `home`. If that is one folder of a host, the others are new sites."""
        place = without_sections(place_of(home))
        self._taken.add(place)
        if len(place.segments) > len(place_of(self._home(Mention(home))).segments):
            self._depths[place.host] = len(place.segments)
            whole = self._waiting.pop(Place(place.host, ()), None)
            for each in filter(None, [candidate, whole]):
                for linker, mentions in each.mentions.items():
                    self.add(linker, mentions)

    def priority(
        self, candidate: Candidate, closeness: Mapping[str, float], words: Mapping[str, float]
    ) -> float:
        """The chance of a blog, times its linkers' closeness, times a gain for telling words."""
        linkers = candidate.mentions
        support = sum(closeness.get(key, 0.0) for key in linkers) / (len(linkers) + _PRIOR_LINKERS)
        weights = sorted((words[word] for word in candidate.words if word in words), reverse=True)
        # Only the best few, or many links would add up to a match.
        weight = sum(weights[:3])
        telling = 1 + weight / (weight + _HALF_GAIN_WEIGHT)
        return candidate.chance * (support + _LEAST_SUPPORT) * telling

    def _in_order(
        self, closeness: Mapping[str, float], words: Mapping[str, float]
    ) -> Iterator[Candidate]:
        """Each visit to a domain makes its other sites wait, so that no link farm takes over."""
        priorities = {
            place: self.priority(each, closeness, words) for place, each in self._waiting.items()
        }
        visits = self._visits.copy()
        for place in sorted(priorities, key=lambda place: -priorities[place]):
            domain = _domain(place.host)
            priorities[place] /= 1 + (visits[domain] if domain else 0) / 4
            visits[domain] += 1
        # The sort is stable, so among equals the first found goes first.
        yield from sorted(self._waiting.values(), key=lambda each: -priorities[each.place])

    def _keep_wanted(self, candidate: Candidate) -> bool:
        """Drop the links to unwanted blogs, which may share a host with others. Is any left?"""
        links = {
            url for own in candidate.mentions.values() for each in own for url in each.addresses
        }
        unwanted = self._unwanted(links | {candidate.home})
        kept = {
            linker: [each for each in own if unwanted.isdisjoint(each.addresses)]
            for linker, own in candidate.mentions.items()
        }
        candidate.mentions = {linker: own for linker, own in kept.items() if own}
        return bool(candidate.mentions) and candidate.home not in unwanted

    def _may_follow(self, mention: Mention) -> bool:
        url = web_address(mention.url)
        if url != mention.url or "@" in (parts := urlsplit(mention.url)).netloc:
            return False
        if not self._allow_private_hosts and is_plainly_private(parts.hostname or ""):
            self.private_hosts.add(parts.netloc)
            return False
        return chance_of_blog(mention.url) > 0

    def _home(self, mention: Mention) -> str:
        """A blogroll names a blog's home, wherever on its host that is; a post, any page."""
        depth = self._depths.get(place_of(mention.url).host, 0)
        if mention.in_blogroll and (mention.feed or mention.url.endswith("/")):
            is_feed = mention.url == mention.feed
            named = without_sections((feed_place if is_feed else place_of)(mention.url)).segments
            depth = max(depth, len(named) if mention.feed or len(named) == 1 else 0)
        return blog_home(mention.url, depth)


def _page_to_ask(url: str) -> str | None:
    """The page that may name a linked blog's feed, or None if it is not safe to ask for."""
    parts = urlsplit(url)
    page = f"{parts.scheme}://{parts.netloc}{_TAG_PAGE.sub('', parts.path) or '/'}"
    if _TRACKING.sub("", parts.query) or secrets_in(page) or _ACTION.search(parts.path.lower()):
        return None
    return page


def _domain(host: str) -> str:
    """The part of a host's name that one owner has registered, or "" on a host for many blogs."""
    if has_many_owners(host):
        return ""
    labels = host.split(".")
    if labels[-1][:1].isdigit():  # an IP address
        return host
    is_second_level = len(labels) > 2 and len(labels[-1]) == 2 and len(labels[-2]) <= 3
    return ".".join(labels[-3 if is_second_level else -2 :])
