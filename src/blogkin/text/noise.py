"""Patterns for the parts of a post that carry no weight. Polars and `re` both read them.

Each comes with a sign of it that is quicker to look for.
"""

_URL = r"(?:[Hh][Tt][Tt][Pp][Ss]?|ftp|FTP)://[!-~]+|www\.[!-~]+", r"://|www\."
_EMAIL = r"[0-9A-Za-z._%+-]{1,64}@[0-9A-Za-z-]+\.[0-9A-Za-z.-]+", "@"
# A LaTeX macro that the parsers kept, because alone in a text it may be the name of a folder.
_MACRO = r"(?:^|[^\w\\:.])\\[a-z][A-Za-z]+", r"\\"
_WORDPRESS_FOOTER = (
    r"\sThe post [^\n]{1,300} (?:appeared first|first appeared) on [^\n]{1,150}\s*$",
    " appeared ",
)
_TEASER_LINK = (
    r"(?:…|\.\.\.|\n)[\])]?\s*(?:Continue reading|Read more)[^\n]{0,150}$",
    "Continue reading|Read more",
)

AT_END_OF_BODY = (_WORDPRESS_FOOTER, _TEASER_LINK)
ANYWHERE = (_URL, _EMAIL, _MACRO)
