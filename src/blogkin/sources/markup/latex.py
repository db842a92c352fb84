"""LaTeX in running text, as in abstracts and on blogs that show formulas.

Such text is not a LaTeX document: `%`, `&` and most dollar signs mean themselves. So only what
is surely a formula or a command is parsed, and prices and Windows paths stay as they are.
"""

import re
import unicodedata
from html import unescape
from html.entities import html5

_ENVIRONMENTS = r"equation|align|alignat|eqnarray|gather|multline|[pbvB]?matrix|cases|array|CD"
FORMULA = re.compile(
    rf"\\begin\{{(?P<name>(?:{_ENVIRONMENTS})(?:ed)?\*?)\}}[\s\S]{{0,3000}}?\\end\{{(?P=name)\}}"
    r"|\$\$(?=[^$]{0,3000}?[\\^_=])(?P<display>[^$]{1,3000}+)\$\$"
    r"|\\\[(?<![A-Z0-9]..)(?=[^\]]{0,3000}?(?:\\[A-Za-z]|[\^_=]))[\s\S]{1,3000}?\\\]"
    r"|\\\((?P<round>[^\n]{1,500}?)\\\)"
    # With a command inside, a formula may touch a word. Otherwise `$HOME/$USER` would be one.
    r"|\$(?![\d,.]+[kKmMbB]?[,.]? +[A-Za-z]{2})"
    r"(?=[^$\n]{0,500}?(?<![:\w]\w)\\[A-Za-z%]|[^$\s:]*\\[A-Za-z%#,])"
    r"(?P<commands>(?:\\.|[^$\n\\]){1,500}+)\$"
    r"|\$(?<![$\d]\$)(?P<short>[^$\s]{0,20}\^[{\w*][^$\s]{0,20}|_[^$\s]{1,20}"
    r"|[+<>~-]?\d[\d.]*+(?!\$\d)|[^\W\d_]{1,2}|[<>+=/-])\$"
    r"|\$(?<![\w$]\$)(?![\s$])(?P<plain>(?:(?! [a-z]{2,9} )[^$\n]){1,200}+)"
    r"(?<=[\w)\]}|*'+%.])\$(?![\w$]|\.\d)"
)
_ACCENTS = {
    **{"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"},
    **{"=": "\u0304", "c": "\u0327", "v": "\u030c", "u": "\u0306", "H": "\u030b"},
}
# A formula; a command with an argument, an accent or an escape; a command that stands alone, and
# is no part of a path; one of the few commands that are often joined to a word.
_START = re.compile(
    FORMULA.pattern + r"|(?P<command>\{\\[A-Za-z]+[ }]|\\[A-Za-z]+\*?(?:\[[^\[\]\n]{0,80}\]){0,2}\{"
    r"|\\(?:text[a-z]{2}|emph|math[a-z]+) \{"
    r"|\{?\\['`^\"~](?:\{\\?[A-Za-z]\}|(?<=\{..)[A-Za-z]\}|(?<=[A-Za-z]\\.)[aeiouyn](?=[a-z ]))"
    r"|\\(?<=[\d ]\\)[%$](?![A-Za-z_]+[%\\])|\\&)"
    r"|(?P<bare>\\(?<![\w\\:.%/~*>]\\)[A-Za-z]{2,}+(?!\w*[\\/]\w|\.\w|\d))"
    r"|(?P<joined>\\(?<=\d\\)(?:times|pm|sim)\b|\\(?:footnote|xspace|ldots"
    r"|slash|[ngl]eq|approx|rightarrow|widehat|widetilde"
    r"|text(?:e[mn]dash|degree|mu|times|pm|registered|trademark|per[a-z]*thousand))\b)"
)
_SIGN = re.compile(r"[\\${]")
_TOKEN = re.compile(r"\\(?:[A-Za-z]+\*?|[\s\S])|[A-Za-z]+|[\s\S]")
_OPTIONS = re.compile(r"(?:\[[^\[\]\n]{0,80}\])+(?=\{)")
_OPERATOR = re.compile(r"[=^_(+<>|]|\\frac")

# How many arguments a command has that are not prose. Any further one is.
_SKIPPED_ARGUMENTS = dict.fromkeys(
    re.findall(
        r"\w+",
        "cite citep citet citealp citeauthor ref eqref cref Cref autoref label begin end color "
        "textcolor colorbox href hyperlink vspace hspace includegraphics usepackage documentclass "
        "require input bibliography bibliographystyle phantom tag",
    ),
    1,
) | {"newcommand": 2, "renewcommand": 2, "setlength": 2}
_SYMBOLS = {
    **{"to": "→", "infty": "∞", "cdot": "·", "ldots": "…", "dots": "…", "cdots": "…", "neq": "≠"},
    **{"circ": "°", "ss": "ß", "o": "ø", "l": "ł", "i": "i", "slash": "/", "sqrt": "√"},
    **{"LaTeX": "LaTeX", "TeX": "TeX", "textendash": "–", "textemdash": "—", "partial": "∂"},
    **dict.fromkeys(("quad", "qquad", "par", "item", "newline", "\\", ",", ";", ":", " "), " "),
    **{character: character for character in "%&$#_|"},
    **{"{": "(", "}": ")", "eg": "e.g.", "ie": "i.e.", "etal": "et al.", "textdegree": "°"},
    **dict.fromkeys(("tilde", "dot", "check", "breve", "acute", "not"), ""),
}
_DEEPEST = 40


def without_latex(text: str) -> str:
    """Commands give way to their text or symbol. A displayed formula leaves nothing."""
    pieces, place, is_latex = [], 0, False
    unknown: list[int] = []
    while found := _next_start(text, place):
        pieces.append(text[place : found.start()])
        place = found.end()
        if pieces[-1].endswith("~") and found["command"]:  # a space at which no line breaks
            pieces[-1] = f"{pieces[-1][:-1]} "
        if found["command"] or found["joined"]:
            parser = _Parser(text, found.start())
            pieces.append(parser.item())
            place = parser.place
        elif found["bare"] and not _symbol(found[0][1:]):
            unknown.append(len(pieces))
            pieces.append(found[0])
            continue
        elif found["bare"]:
            pieces.append(_symbol(found[0][1:]))
        else:
            pieces.append(_formula(found))
        is_latex = True
    # Alone in a text, `\name` may be a folder, or a command that the writer speaks of.
    for index in unknown if is_latex else ():
        pieces[index] = ""
    return "".join([*pieces, text[place:]])


def _next_start(text: str, place: int) -> re.Match[str] | None:
    for sign in _SIGN.finditer(text, place):
        if found := _START.match(text, sign.start()):
            return found
    return None


def _formula(found: re.Match[str]) -> str:
    source = found["round"] or found["commands"] or found["short"] or found["plain"]
    if not source:
        return " "
    return " ".join(
        _Parser(source, 0, has_variables=bool(_OPERATOR.search(source))).group().split()
    )


def _symbol(name: str) -> str:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    # HTML took the names of most symbols and Greek letters from TeX.
    symbol = html5.get(f"{name.removeprefix('text')};", "")[:1]
    is_sign = symbol > "~" and (unicodedata.category(symbol)[0] in "SP" or "Α" <= symbol <= "ϵ")
    return symbol if is_sign or name == "ell" else ""


class _Parser:
    """Reads groups and commands from `place` on. With `has_variables`, `xy` is two symbols."""

    def __init__(self, source: str, place: int, *, has_variables: bool = False) -> None:
        self.source, self.place, self.has_variables = source, place, has_variables
        self.depth = 0

    def group(self) -> str:
        """The text up to the closing brace, or to the end of the line if there is none."""
        pieces = []
        while self.place < len(self.source):
            if self._take("}"):
                if self.depth:
                    break
            elif self.source[self.place] == "\n" and "}" not in self._ahead(500):
                break
            else:
                pieces.append(self.item())
        return "".join(pieces)

    def item(self) -> str:
        if self.source.startswith("$", self.place) and (
            found := FORMULA.match(self.source, self.place)
        ):
            self.place = found.end()
            return _formula(found)
        match = _TOKEN.match(self.source, self.place)
        if match is None:
            return ""
        token, self.place = match[0], match.end()
        if self.depth >= _DEEPEST:
            return token.strip("\\{}")
        self.depth += 1
        if token == "{":
            text = self.group()
        elif token[0] == "\\":
            text = self._command(token[1:].rstrip("*"))
        else:
            text = " ".join(token) if self.has_variables else token.replace("~", " ")
        self.depth -= 1
        return text

    def _command(self, name: str) -> str:
        if name.isalpha() and self._ahead(2) == " {":
            self.place += 1
        if options := _OPTIONS.match(self.source, self.place):
            self.place = options.end()
        if name in _ACCENTS and (not name.isalpha() or self._ahead(1) == "{"):
            letters = self.item()
            accented = letters and letters[0] + _ACCENTS[name] + letters[1:]
            return unicodedata.normalize("NFC", accented)
        skipped = [self._argument() for _ in range(_SKIPPED_ARGUMENTS.get(name, 0))]
        if name == "href":
            return f"{self._argument()} ({skipped[0]})"
        if name == "url":
            url = self._ahead(2000)[1:].partition("}")[0]
            self.place += (len(url) + 2) * (self._ahead(1) == "{")
            return url.replace("\\", "")
        if name == "unicode":
            return unescape(f"&#{self._argument().replace(' ', '')};")
        if name.endswith("frac"):
            return f"{self._argument()}/{self._argument()}"
        if name.startswith(("text", "mbox", "emph")) and self._ahead(1) == "{":
            outer, self.has_variables = self.has_variables, False
            text, self.has_variables = self._argument(), outer
            return text or _symbol(name)
        if name in ("em", "it", "bf", "rm", "tt", "sc", "sf"):
            self._take(" ")
        return _symbol(name) + self._argument()

    def _argument(self) -> str:
        return self.item() if self._ahead(1) == "{" else ""

    def _ahead(self, size: int) -> str:
        return self.source[self.place : self.place + size]

    def _take(self, character: str) -> bool:
        is_next = self.source.startswith(character, self.place)
        self.place += is_next
        return is_next
