"""Tells blogs from the rest of the web: before a visit by the address, and after by the feed."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

from blogkin.sources.feeds.addresses import host_of
from blogkin.sources.feeds.model import Feed

# Sites that everybody links to, and that are nobody's blog. Each name stands for all its
# subdomains and country domains, so "amazon" covers aws.amazon.com and amazon.co.uk.
_WELL_KNOWN = {
    "reference": "wikipedia wikimedia wiktionary wikidata wikisource wikiquote wikibooks fandom"
    " britannica merriam-webster imdb goodreads gutenberg openstreetmap archive.org archive.is"
    " archive.ph archive.today creativecommons tvtropes investopedia letterboxd discogs statista",
    "social": "twitter x.com facebook instagram linkedin reddit tiktok pinterest threads.net"
    " threads.com bsky.app mastodon discord slack telegram t.me whatsapp ycombinator lobste.rs"
    " quora meetup eventbrite patreon ko-fi buymeacoffee kickstarter gofundme strava linktr.ee",
    "media": "youtube vimeo twitch spotify soundcloud bandcamp flickr imgur giphy unsplash pexels"
    " pixabay netflix ted.com slideshare speakerdeck scribd steampowered itch.io gravatar xkcd",
    "shops and firms": "amazon ebay etsy aliexpress walmart ikea bookshop.org paypal stripe gumroad"
    " google apple microsoft yahoo bing.com duckduckgo adobe oracle ibm intel nvidia cloudflare"
    " dropbox openai chatgpt anthropic zoom.us notion.so airbnb tripadvisor yelp mailchimp",
    "code": "github.com gitlab.com bitbucket.org codeberg.org sourceforge.net stackoverflow"
    " stackexchange superuser serverfault askubuntu npmjs pypi crates.io docs.rs rubygems nuget"
    " docker.com readthedocs codepen jsfiddle huggingface kaggle w3.org ietf rfc-editor whatwg"
    " mozilla gnu.org python.org nodejs.org apache.org kernel.org wordpress.org caniuse",
    "research": "arxiv doi.org jstor sciencedirect springer wiley nature.com science.org acm.org"
    " ieee researchgate ssrn biorxiv plos tandfonline sagepub oup.com semanticscholar",
    "news": "nytimes washingtonpost wsj theguardian bbc cnn reuters apnews bloomberg ft.com npr"
    " economist forbes fortune.com time.com theatlantic newyorker politico axios vox.com cnbc"
    " nbcnews cbsnews foxnews usatoday latimes huffpost huffingtonpost businessinsider aljazeera"
    " telegraph.co.uk independent.co.uk dailymail pbs.org cbc.ca abc.net.au go.com espn slate.com"
    " wired theverge techcrunch arstechnica engadget gizmodo zdnet cnet theregister vice.com"
    " spiegel.de zeit.de heise.de lemonde elpais",
    "files and short links": "t.co bit.ly youtu.be amzn a.co goo.gl tinyurl ow.ly buff.ly wp.me"
    " eepurl list-manage amazonaws cloudfront googleusercontent githubusercontent googleapis"
    " substackcdn wp.com bp.blogspot.com files.wordpress.com blogger.com mail.beehiiv.com",
}
_NAMES = [name for names in _WELL_KNOWN.values() for name in names.split()]
_WELL_KNOWN_HOST = re.compile(
    r"(?:^|\.)(?:{}|(?:{})\.(?:(?:com?|org|net)\.)?[a-z]+"
    r"|(?:gov|mil|gouv)(?:\.[a-z]{{2}})?)$".format(
        "|".join(re.escape(name) for name in _NAMES if "." in name),
        "|".join(name for name in _NAMES if "." not in name),
    )
)
_SERVICE_HOST = re.compile(
    r"(?:docs?|developers?|api|wiki|help|support|bugs|bugzilla|issues|lists|mail|git|forums?"
    r"|discuss|community|shop|store|cdn|static|assets|images?|img|downloads?|apps?|accounts?"
    r"|login|link|click|maps)\d*\.[^.]+\."
)
# Posts in the fediverse, and the pages of a blog host that are nobody's blog.
_NO_BLOGS_PAGE = re.compile(
    r"/@[^/]+/\d{9,}|/statuses/\d"
    r"|^(?:medium\.com|dev\.to|substack\.com)/(?:[mptu_]|me|tags?|topics?|search|profile|home)/"
)
_FILE = re.compile(
    r"\.(?:pdf|jpe?g|png|gif|webp|svg|avif|mp[34]|mov|webm|ogg|zip|t?gz|xz|bz2|exe|dmg|iso"
    r"|docx?|xlsx?|pptx?|csv|txt|js|css)$"
)

# Each of these hosts' subdomains is somebody's blog.
_BLOG_HOST = re.compile(
    r"(?:\.(?:substack|wordpress|blogspot|tumblr|typepad|livejournal|svbtle|beehiiv|hatenablog"
    r"|posthaven)\.com|\.(?:bearblog|hashnode)\.dev|\.ghost\.io|\.dreamwidth\.org|\.blog"
    r"|(?:^|\.)medium\.com|^dev\.to|^write\.as|^world\.hey\.com)$"
)
_PAGES_HOST = re.compile(r"\.(?:(?:github|gitlab)\.io|neocities\.org|netlify\.app|pages\.dev)$")
_POST_PATH = re.compile(
    r"/(?:(?:web|b)log|posts?|p|essays?|writings?|notes|journal|archives?)/|/(?:19|20)\d\d[/-]\d\d?[/-]"
)
_OTHER_PATH = re.compile(
    r"/(?:docs?|documentation|manual|reference|api|wiki|man|products?|shop|store|pricing|news"
    r"|story|press[\w-]*|events?|downloads?|forums?|threads?|packages?|issues|papers?|doi)(?:/|$)"
)
_ABOUT_A_BLOG = re.compile(r"\b(?:blog\w*|posts?|essays?|newsletter|wrote|writes|write-?up)\b")

_CHANGES_FEED = re.compile(
    r"/commits?(?:[/.]|$)|/(?:releases|tags|changelog)\.(?:atom|rss|xml)|/releases/(?:feed|index)"
    r"|special:recentchanges|action=feedrecentchanges"
    r"|/comments/(?:feed|default)\b|feed=comments-"
)
_CHANGES_TITLE = re.compile(
    r"recent commits to |release notes from |tags from |comments (?:on|for)\b|.* - recent changes"
)
_CHANGE_LINK = re.compile(
    r"/commits?/(?:\?id=)?[0-9a-f]{7}|/releases/tag/|#comment-?\d|[?&]showcomment="
)
_VERSION_TITLE = re.compile(r"(?:[\w.-]+ ){0,2}v?\d+\.\d+[\w.+-]*(?: (?:is )?(?:released?|out))?!?")


def chance_of_blog(url: str, context: str = "") -> float:
    """The chance that a link leads to a blog. It is 0 where a visit is useless.

    The others are the shares of blogs among such links in real feeds: see docs/discover.md.
    """
    host, path = host_of(url), urlsplit(url).path.lower()
    if _is_never_a_blog(host) or _NO_BLOGS_PAGE.search(host + path) or is_file(url):
        return 0.0
    if is_blog_host(host) or "blog" in host:
        return 0.95
    if _OTHER_PATH.search(path) and "/blog/" not in path:
        return 0.02
    if _POST_PATH.search(path):
        return 0.65
    return 0.25 if _ABOUT_A_BLOG.search(context.lower()) else 0.06


def is_blog_host(host: str) -> bool:
    return bool(_BLOG_HOST.search(host))


def has_many_owners(host: str) -> bool:
    """Whether the sites under this host's domain belong to different people."""
    return is_blog_host(host) or bool(_PAGES_HOST.search(host))


def is_file(url: str) -> bool:
    return bool(_FILE.search(urlsplit(url).path.lower()))


def is_feed_of_changes(feed: Feed, url: str) -> bool:
    """Whether a feed lists commits, releases, a wiki's edits or readers' comments."""
    if _CHANGES_FEED.search(url.lower()) or _CHANGES_TITLE.match(feed.title.lower()):
        return True
    entries = feed.public_entries
    changes = sum(
        bool(
            _CHANGE_LINK.search((entry.url or "").lower())
            or _VERSION_TITLE.fullmatch(entry.title.lower())
        )
        for entry in entries
    )
    return 2 * changes > len(entries)


@lru_cache(maxsize=4096)
def _is_never_a_blog(host: str) -> bool:
    name = host.partition(":")[0]
    return bool(
        _WELL_KNOWN_HOST.search(name) or (_SERVICE_HOST.match(name) and not has_many_owners(name))
    )
