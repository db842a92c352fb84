"""A WordPress post's body as the HTML that an anonymous visitor gets.

Plugins decide who sees a block or a shortcode, and an export does not say which were installed.
So these rules go by names, and leave out what is in doubt.
"""

import json
import re
from collections.abc import Iterable
from html import escape, unescape
from typing import NamedTuple

from blogkin.sources.json_values import record

_BLOCK = re.compile(r"<!--\s*(/?)wp:([a-z][\w/-]*?)(\s+\{(?:(?!<!--).)*?\})?\s*(/?)-->", re.DOTALL)
_SHORTCODE = re.compile(r"\[(/?)([A-Za-z_][\w-]*)((?:\s[^\[\]]*?)??)(/?)\]")
_CODE_SHORTCODE = re.compile(
    r"\[(code|sourcecode|source|bash|shell|c|cpp|csharp|css|html|java|javascript|js|perl|php|"
    r"python|ruby|sql|xml|cc)(?:\s[^\[\]]*)?\]"
)
# Code samples, and [[shortcodes]] that are doubled so as to be shown.
_QUOTED = re.compile(r"<(pre|code)\b(?:(?!<\1).)*?</\1>|\[\[[^\[\]]*\]\]", re.DOTALL)
_BUILT_IN = {"audio", "caption", "embed", "gallery", "playlist", "video", "youtube", "vimeo"}


def _words(words: str) -> str:
    return rf"(?:^|[_/-])(?:{'|'.join(words.split())})\d*(?:$|[_/-])"


# Names that speak of access, and the prefixes of membership plugins.
_GATE = re.compile(
    r"(?<!team[_/-])(?<!re)member|subscriber|premium|paywall|restrict|protect|private|logged|"
    r"hidden|visibility|conditional|locker|patreon|content.?control|secret(?!ar)|passw|"
    + _words(
        "paid hide lock locked gate gated access level role if s2if mepr pmpro rcp swpm ihc wpmem "
        "vip donor donors patron patrons supporter supporters exclusive login registered admin"
    ),
    re.IGNORECASE,
)
# Shortcodes that only lay out or decorate what they enclose.
_LAYOUT = re.compile(
    r"^(?:vc|et_pb|av|fusion|su|cs|x|mk|ux|wpcol|ezcol|cmsmasters|mkdf|edgtf|qode|nectar|tatsu|themify)[_-]|"
    + _words(
        "audio caption embed gallery playlist video youtube vimeo tweet gist slideshow slider "
        "slide image img row col cols column columns section container grid half third thirds "
        "fourth fourths fifth sixth box panel card callout alert note notice info tip warning "
        "quote blockquote pullquote dropcap highlight button link url tab tabs toggle accordion "
        "spoiler expand list li table tr td heading title text center left right color size font "
        "b i u s p h em strong footnote fn ref mfn efn latex math mathjax katex tooltip recipe "
        "markdown raw aside sidenote intro lead summary testimonial testimonials faq tweetthis "
        "tweetable bctt rant sarcasm snark irony update edit poem verse lyrics cite abbr sup sub "
        "small big mark code pre indent justify message feature features step steps wrap wrapper"
    ),
    re.IGNORECASE,
)
# These hide the rest of the post even if nothing closes them.
_NEEDS_NO_END = re.compile(
    r"(?:.*paywall(?!ed).*|members?[_-]only|membership|restrict|mepr-(?:active|show|hide)|_*s2if)",
    re.IGNORECASE,
)
# Settings by which page builders and visibility plugins hide an ordinary element.
_HIDING_ARGUMENT = re.compile(
    r"""\b(?:disabled=["']?on|disable_element=["']?yes|"""
    r"""\w*(?:conditions?|logged_?in|user_roles?|membership)=["']?[^"'\s])"""
)
_HIDING_SETTING = re.compile(
    r"visibility|restrict|logged|membership|userrole|condition|accesscontrol|contentcontrol|"
    r"^mepr|^rcp|^pmpro",
    re.IGNORECASE,
)


class _Tag(NamedTuple):
    """A block's or shortcode's opening or closing tag, at `start:stop` of the body."""

    start: int
    stop: int
    name: str
    closes: bool
    hides: bool
    closes_all: bool = False


def visible_html(body: str) -> tuple[str, list[str]]:
    """The body without restricted parts and shortcode tags, and the names of the parts left out."""
    left_out: list[str] = []
    if "wp:" in body:
        body = _without_hidden(body, _block_tags(body), left_out)
    if "[" in body:
        body = _QUOTED.sub(_as_shown, _with_code_blocks(body))
        # By name, where its last closing tag starts.
        closed = {tag[1].lower(): tag.start() for tag in re.finditer(r"\[/([\w-]+)\]", body)}
        body = _without_hidden(body, _shortcode_tags(body, closed), left_out)
        # Brackets such as [sic] are prose.
        known = closed.keys() | _BUILT_IN
        body = _SHORTCODE.sub(
            lambda tag: " " if tag[2].lower() in known or re.search(r"\w\s*=", tag[3]) else tag[0],
            body,
        )
    return body, left_out


def _without_hidden(body: str, tags: Iterable[_Tag], left_out: list[str]) -> str:
    """Cut from each hiding tag to the tag that closes it, or else to the end."""
    kept, position, depth = [], 0, 0
    for tag in tags:
        if depth and tag.name == left_out[-1]:
            depth = 0 if tag.closes_all else depth + (-1 if tag.closes else 1)
            position = tag.stop
        elif not depth and tag.hides and not tag.closes:
            kept.append(body[position : tag.start])
            left_out.append(tag.name)
            depth = 1
    return " ".join(kept if depth else [*kept, body[position:]])


def _block_tags(body: str) -> Iterable[_Tag]:
    for found in _BLOCK.finditer(body):
        closes, name, settings, is_empty = found.groups()
        if "paywall" in name:  # It divides the post, and encloses nothing.
            yield _Tag(*found.span(), name, closes=False, hides=True)
        elif not is_empty:
            hides = bool(_GATE.search(name)) or _has_hiding_setting(settings or "{}")
            yield _Tag(*found.span(), name, bool(closes), hides)


def _has_hiding_setting(text: str) -> bool:
    try:
        settings = record(json.loads(text))
    except (ValueError, RecursionError):
        return True
    # False hides a block everywhere; an object hides it only on some sizes of screen.
    if record(settings.get("metadata")).get("blockVisibility") is False:
        return True
    if record(settings.get("editorskit")).get("loggedout") is False:
        return True
    return any(
        _HIDING_SETTING.search(key) and value and record(value).get("enabled") is not False
        for key, value in settings.items()
    )


def _shortcode_tags(body: str, closed: dict[str, int]) -> Iterable[_Tag]:
    for found in _SHORTCODE.finditer(body):
        closes, name, arguments, is_empty = found[1], found[2].lower(), found[3], found[4]
        if name in closed and not is_empty:
            # A shortcode may also stand alone, so only a gate hides text past its last closing tag.
            is_gate = _GATE.search(name)
            if is_gate or found.start() <= closed[name]:
                hides = is_gate or not _LAYOUT.search(name) or _HIDING_ARGUMENT.search(arguments)
                is_last = not is_gate and found.start() == closed[name]
                yield _Tag(*found.span(), f"[{name}]", bool(closes), bool(hides), is_last)
        elif _NEEDS_NO_END.fullmatch(name) and name not in closed and not _warns_of_link(found):
            yield _Tag(*found.span(), f"[{name}]", closes=False, hides=True)


def _warns_of_link(tag: re.Match[str]) -> bool:
    """Writers put "[paywall]" after a link to an article that has one."""
    before = tag.string[max(0, tag.start() - 6) : tag.start()]
    return tag[0].lower() == "[paywall]" and before.rstrip(" \xa0").endswith("</a>")


def _as_shown(quoted: re.Match[str]) -> str:
    """Quoted shortcodes as text. One that restricts stays, since WordPress runs it in code too."""
    if not quoted[1]:
        return f"&#91;{quoted[0][2:-1]}"
    return _SHORTCODE.sub(
        lambda tag: tag[0] if _GATE.search(tag[2]) else f"&#91;{tag[0][1:]}", quoted[0]
    )


def _with_code_blocks(body: str) -> str:
    """Code shortcodes as <pre> elements, in which a bracket starts no shortcode."""
    pieces, position = [], 0
    never_closed: set[str] = set()
    for found in _CODE_SHORTCODE.finditer(body):
        if found.start() < position or found[1] in never_closed:
            continue
        closing = f"[/{found[1]}]"
        if (end := body.find(closing, found.end())) < 0:
            never_closed.add(found[1])
            continue
        code = escape(unescape(body[found.end() : end])).replace("[", "&#91;")
        pieces += [body[position : found.start()], f"<pre>{code}</pre>"]
        position = end + len(closing)
    return "".join([*pieces, body[position:]])
