"""Exports give only what an anonymous visitor sees."""

import json

import pytest
from sources.small_exports import BLOGGER, EXPORTS, ghost, wordpress, wordpress_item


def block(name, inside, settings=""):
    return f"<!-- wp:{name} {settings} --><p>{inside}</p><!-- /wp:{name} -->"


def fields(tag="postmeta", **values):
    return "".join(
        f"<wp:{tag}><wp:meta_key>{key}</wp:meta_key><wp:meta_value>{value}</wp:meta_value></wp:{tag}>"
        for key, value in values.items()
    )


def assert_cut(batch, text):
    assert batch.posts["text"].str.replace_all(r"\s+", " ").to_list() == [text]
    assert "SECRET" not in repr(batch.posts.rows())
    assert "left out" in batch.notes[-1]


@pytest.mark.parametrize(
    "part",
    [
        block("premium-content/container", block("premium-content/subscriber-view", "SECRET")),
        block("pmpro/membership", "SECRET", '{"levels":["1"]}'),
        block("memberpress/protected-content", '<a href="https://SECRET.example">x</a>'),
        block("group", block("group", "x") + "SECRET", '{"metadata":{"blockVisibility":false}}'),
        block("paragraph", "SECRET", '{"blockVisibility":{"controlSets":[{"id":1}]}}'),
        block("paragraph", "SECRET", '{"contentControls":{"enabled":true}}'),
        block("paragraph", "SECRET", "{not JSON}"),
        "[restrict paid=true]SECRET[/restrict]",
        '[membership level="1"]x[membership]x[/membership]SECRET[/membership]',
        "[s2If is_user_logged_in()][code]SECRET[/code][/s2If]",
        "<code>[members]SECRET[/members]</code>",
        "[su_members]SECRET[/su_members]",
        "[Private]SECRET[/private]",
        "[vip_box]SECRET[/vip_box]",
        "[password_text]SECRET[/password_text]",
        "[odd id=1] SECRET [odd]SECRET[/odd]",
        "[odd]SECRET[/odd] [odd id=2]",
        "[never_heard_of]SECRET[/never_heard_of]",
        '[vc_row disable_element="yes"]SECRET[/vc_row]',
    ],
)
def test_a_restricted_part_of_a_wordpress_post(part, save, read):
    assert_cut(read(save("a.xml", wordpress(wordpress_item(1, f"Rye {part} oat")))), "Rye oat")


@pytest.mark.parametrize(
    "mark",
    ["<!-- wp:jetpack/paywall /-->", "<!-- wp:premium-content/container -->", "[mepr-active]"],
)
def test_a_mark_with_no_end_hides_the_rest(mark, save, read):
    assert_cut(read(save("a.xml", wordpress(wordpress_item(1, f"Rye {mark} SECRET")))), "Rye")


@pytest.mark.parametrize(
    "body",
    [
        "[vc_row][vc_column_text]Rye[/vc_column_text][/vc_row]",
        "[one_half]Rye[/one_half]",
        "[intro]Rye[/intro]",
        "<!-- wp:jetpack/subscriptions /-->Rye",
        block("paragraph", "Rye", '{"metadata":{"blockVisibility":{"viewport":{"mobile":false}}}}'),
        block("paragraph", "Rye", '{"contentControls":{"enabled":false}}'),
        block("acme/team-member", "Rye"),
    ],
)
def test_layout_hides_nothing(body, save, read):
    batch = read(save("a.xml", wordpress(wordpress_item(1, body))))
    assert (batch.posts["text"].to_list(), batch.notes) == (["Rye"], [])


@pytest.mark.parametrize("words", ["<a href='/a'>Oat</a> [paywall]", "[paywalled]", "[x = 5]"])
def test_a_remark_in_brackets_is_prose(words, save, read):
    text = read(save("a.xml", wordpress(wordpress_item(1, f"{words} Rye")))).posts["text"][0]
    assert text.endswith(words.rpartition(">")[2] + " Rye")


def test_a_quoted_shortcode_is_text(save, read):
    body = "<p>Put <code>[zap]</code> before it and [[/zap]] after.</p><pre>x[a = 1]</pre>"
    text = read(save("a.xml", wordpress(wordpress_item(1, body)))).posts["text"][0]
    assert "before it" in text
    assert "x[a = 1]" in text


@pytest.mark.parametrize(
    ("key", "public", "hidden"),
    [
        ("_jetpack_newsletter_access", "everybody", "paid_subscribers"),
        ("_wpmem_block", "0", "1"),
        ("rcp_user_level", 'a:1:{i:0;s:3:"all";}', "Subscriber"),
        ("_members_access_role", "", "editor"),
        ("um_content_restriction", 's:14:"_um_accessible";i:0;', 's:14:"_um_accessible";i:2;'),
    ],
)
def test_a_custom_field_restricts_a_post(key, public, hidden, save, read):
    items = (
        wordpress_item(n, f"x{n}", extra=fields(**{key: v})) for n, v in enumerate((public, hidden))
    )
    batch = read(save("a.xml", wordpress(*items)))
    assert (batch.posts["text"].to_list(), batch.skipped) == (["x0"], {"members-only": 1})
    assert batch.withdrawn["id"].to_list() == ["kiln.example/?p=1"]


@pytest.mark.parametrize(
    ("kind", "target", "kept"),
    [
        ("single_post", 1, ["b"]),
        ("category", 5, ["a"]),
        ("all_pages", "", ["a", "b"]),
        ("custom", "^/20", []),
    ],
)
def test_a_rule_that_comes_after_its_posts(kind, target, kept, save, read):
    rule = fields(_mepr_rules_type=kind, _mepr_rules_content=target)
    export = wordpress(
        "<wp:category><wp:term_id>5</wp:term_id>"
        "<wp:category_nicename>club</wp:category_nicename></wp:category>",
        wordpress_item(1, "a"),
        wordpress_item(2, "b", extra='<category domain="category" nicename="club"/>'),
        wordpress_item(3, "", kind="memberpressrule", extra=rule),
    )
    assert read(save("a.xml", export)).posts["text"].to_list() == kept


def test_a_restricted_tag(save, read):
    rule = fields("termmeta", rcp_restricted_meta='a:1:{s:9:"paid_only";s:1:"1";}')
    export = wordpress(
        f"<wp:tag><wp:tag_slug>club</wp:tag_slug>{rule}</wp:tag>",
        wordpress_item(1, "a"),
        wordpress_item(2, "b", extra='<category domain="post_tag" nicename="club"/>'),
    )
    assert read(save("a.xml", export)).posts["text"].to_list() == ["a"]


def gated(inside, visitors="false"):
    return f"<!--kg-gated-block:begin nonMember:{visitors} -->{inside}<!--kg-gated-block:end-->"


def lexical(*cards):
    return {"lexical": json.dumps({"root": {"children": [{"text": "Rye"}, *cards]}})}


@pytest.mark.parametrize(
    "body",
    [
        {"html": gated("Rye", "true") + gated("SECRET")},
        {"html": "Rye<!--kg-gated-block:begin -->SECRET"},
        {"html": "Rye<!--members-only-->SECRET"},
        {"html": 'Rye<div data-gh-segment="status:free"><div>x</div>SECRET</div>'},
        lexical({"type": "html", "html": "SECRET", "visibility": {"web": {"nonMember": False}}}),
        lexical({"type": "html", "html": "SECRET", "visibility": {"showOnWeb": False}}),
        lexical({"type": "html", "html": "SECRET", "visibility": {"emailOnly": True}}),
        lexical({"type": "paywall"}, {"text": "SECRET"}),
    ],
)
def test_a_restricted_part_of_a_ghost_post(body, save, read):
    assert_cut(read(save("a.json", ghost(body | {"plaintext": "Rye SECRET"}))), "Rye")


def test_plain_text_does_not_stand_in_for_a_hidden_card(save, read):
    mobiledoc = {"cards": [["email", {"html": "SECRET"}]], "sections": [[10, 0]]}
    assert_cut(read(save("a.json", ghost({"mobiledoc": mobiledoc, "plaintext": "SECRET"}))), "")


@pytest.mark.parametrize(("mode", "kept"), [("PUBLIC", 1), ("PRIVATE", 0), ("", 0)])
def test_a_restricted_blogger_blog(mode, kept, save, read):
    setting = (
        "<entry><id>blog-7.settings.BLOG_READ_ACCESS_MODE</id>"
        f'<category scheme="g#kind" term="b#settings"/><content>{mode}</content></entry></feed>'
    )
    backup = save("backup.xml", BLOGGER.replace("</feed>", setting))
    feed = save("Takeout/Blogger/Blogs/Kiln/feed.atom", BLOGGER)
    save(feed.with_name("settings.csv"), f"blog_name,blog_read_access_mode\nKiln,{mode}\n")
    for source in (backup, feed, feed.parent, feed.parents[3]):
        batch = read(source)
        assert (batch.posts.height, batch.withdrawn.height) == (kept, 2 - kept)
        assert not batch.notes


@pytest.mark.parametrize("name", sorted(EXPORTS.keys() - {"markdown"}))
def test_what_is_not_public_is_withdrawn(name, save, read, tmp_path):
    for path, content in EXPORTS[name].items():
        save(f"kiln/{path}", content)
    batch = read(tmp_path / "kiln")
    assert batch.withdrawn.height
    assert set(batch.withdrawn["source"]) == set(batch.posts["source"]) <= batch.complete_sources
