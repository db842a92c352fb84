"""Which published WordPress posts a membership plugin keeps from anonymous visitors."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from blogkin.sources.exports.xml_stream import child_text

_RULE_TYPE = "memberpressrule"
_TERM_RULE = "rcp_restricted_meta"
# An export in which neither occurs has no rules.
RULE_MARKS = (_RULE_TYPE, _TERM_RULE)

# Custom fields that restrict a post, unless their value is one of _OPEN.
_RESTRICTING_FIELD = re.compile(
    r"_jetpack_newsletter_access"
    r"|_wpmem_(?:block|products.*)"  # WP-Members
    r"|_is_paid|rcp_(?:subscription|access|user)_level|rcUserLevel"  # Restrict Content
    r"|_members_access_role"  # Members
    r"|s2member_ccaps_req"
    r"|patreon-level"
    r"|groups-(?:read|groups_read_post)"
    r"|_issuem_leaky_paywall_visibility"
    r"|(?:pms|wppb)-content-restrict-(?:user-status|user-role|subscription-plan)"
    r"|ihc_mb_who|arm_access_plan|_edd_cr_restricted_to|_llms_is_restricted"
    r"|memberful_(?:acl|available_to_any.*)"
    r"|(?i:_?(?:is_)?(?:members?_?only|subscribers?_?only|premium|paywall(?:ed)?|restricted))"
)
_OPEN = re.compile(
    r'(?i)|0|no|false|off|none|all|everybody|public|a:0:\{\}|a:1:\{i:0;s:\d:"(?:all|none)";\}'
)
# Fields whose value is a PHP array of settings, and the setting in it that restricts.
_RESTRICTING_SETTING = {
    "um_content_restriction": re.compile(r'"_um_accessible";(?:i:2|s:1:"2")'),
    "wpf-settings": re.compile(r'"lock_content";(?:[bi]:1|s:1:"1")'),
}
# MemberPress rules about these cannot cover a post.
_OTHER_CONTENT = re.compile(r"partial|(?:single|all|parent)_(?!posts?$|tax_).+")


@dataclass
class Rules:
    """The posts that rules elsewhere in an export cover. `terms` are (taxonomy, slug) pairs."""

    covers_all: bool = False
    post_ids: set[str] = field(default_factory=set)
    terms: set[tuple[str, str]] = field(default_factory=set)


def read_rules(elements: Iterable[Element]) -> Rules:
    """MemberPress's rules, and the categories and tags that Restrict Content closes.

    A rule that cannot be evaluated covers every post.
    """
    rules = Rules()
    terms: dict[tuple[str, str], tuple[str, str]] = {}
    parents: dict[str, str] = {}
    for element in elements:
        if element.tag in ("category", "tag"):
            slug = child_text(element, "category_nicename") or child_text(element, "tag_slug")
            term = "category" if element.tag == "category" else "post_tag", slug
            terms[element.tag, child_text(element, "term_id")] = term
            if parent := child_text(element, "category_parent"):
                parents[slug] = parent
            if not _OPEN.fullmatch(dict(_custom_fields(element, "termmeta")).get(_TERM_RULE, "")):
                rules.terms.add(term)
        elif child_text(element, "post_type") == _RULE_TYPE:
            if child_text(element, "status") != "publish":
                continue
            fields = dict(_custom_fields(element, "postmeta"))
            kind, target = fields.get("_mepr_rules_type", ""), fields.get("_mepr_rules_content", "")
            if kind == "single_post":
                rules.post_ids.add(target)
            elif (kind, target) in terms:
                rules.terms.add(terms[kind, target])
            elif not _OTHER_CONTENT.fullmatch(kind):
                rules.covers_all = True
    # An export lists a category after its parent.
    for slug, parent in parents.items():
        if ("category", parent) in rules.terms:
            rules.terms.add(("category", slug))
    return rules


def is_restricted(item: Element, rules: Rules) -> bool:
    terms = {(term.get("domain"), term.get("nicename")) for term in item.findall("category")}
    if rules.covers_all or child_text(item, "post_id") in rules.post_ids or terms & rules.terms:
        return True
    return any(
        _RESTRICTING_SETTING[key].search(value)
        if key in _RESTRICTING_SETTING
        else _RESTRICTING_FIELD.fullmatch(key) and not _OPEN.fullmatch(value)
        for key, value in _custom_fields(item, "postmeta")
    )


def _custom_fields(item: Element, tag: str) -> list[tuple[str, str]]:
    return [
        (child_text(meta, "meta_key"), child_text(meta, "meta_value")) for meta in item.findall(tag)
    ]
