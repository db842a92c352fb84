"""The words in dates: months and weekdays in many languages, and the names of time zones."""

import re
from contextlib import suppress
from datetime import tzinfo
from functools import cache

_ENGLISH = "january february march april may june july august september october november december"
# One language a line, from January on. A slash parts the forms of one month.
_OTHER_MONTHS = """
januar/jänner februar/feber märz/mrz/maerz april mai juni juli august september oktober november dezember
januari februari maart/mrt april mei juni juli augustus september oktober november december
januari februari mars/marts april maj juni juli augusti september oktober november desember
janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre
enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre
gener febrer març abril maig juny juliol agost setembre octubre novembre desembre
janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec sierpnia/sierpień września/wrzesień października listopada grudnia/grudzień
ledna/leden února března/březen dubna/duben května/květen června/červen/čvn července/čvc srpna/srpen září října/říjen listopadu prosince/prosinec
января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа сентября/сентябрь октября/октябрь ноября/ноябрь декабря/декабрь
січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta
január február március április május június július augusztus szeptember október november december
ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
januari februari maret april mei juni juli agustus/agt september oktober november desember
ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου/μαϊ ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου
"""  # noqa: E501
MONTH_NUMBERS = {name[:3].title(): number for number, name in enumerate(_ENGLISH.split(), 1)}
# Words such as "of" and "at" in "5 de marzo de 2024 a las 10:00".
_FILLERS = frozenset(
    "de del à às le den der um uhr om uur alle ore kl klo г года р".split()  # noqa: SIM905
)

_ZONES_BY_HOURS = {
    -10: "HST HAST",
    -9: "AKST HDT",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST COT PET",
    -4: "EDT AST CLT VET BOT",
    -3.5: "NST",
    -3: "ADT BRT ART CLST UYT",
    -2.5: "NDT",
    -2: "BRST",
    0: "UT UTC GMT WET",
    1: "BST CET MET MEZ WEST WAT HNEC",
    2: "CEST CEDT MEST MESZ EET OEZ SAST CAT HAEC",
    3: "EEST OESZ MSK МСК EAT TRT IDT",
    3.5: "IRST",
    4: "MSD GST",
    5: "PKT",
    5.5: "IST",
    5.75: "NPT",
    7: "ICT WIB",
    8: "HKT SGT AWST PHT MYT WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_ZONES = {
    name: round(hours * 3600) for hours, names in _ZONES_BY_HOURS.items() for name in names.split()
}
_SPELLED_ZONE = re.compile(
    r"\b(?:(?:Eastern|Central|Mountain|Pacific|Atlantic) (?:Standard|Daylight)|Greenwich Mean"
    r"|(?:Eastern|Central|Western) European(?: Summer)?|British Summer|Japan Standard) Time$"
)
_IANA_ZONE = re.compile(r" ([A-Z][A-Za-z]+(?:/[A-Z][A-Za-z_-]+){1,2}|[ECMP]T)$")
_US_ZONES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_WORD = re.compile(r"(?<![\w:])([^\W\d_]+)\b\.?")
_FIRST_WORD = re.compile(r"[^\W\d_]+(?:-feira)?\.?[, ]+")
_THREE_NUMBERS = re.compile(r"\d+([/.-])\d+\1\d+")


def in_english(date: str) -> str:
    """A date without its weekday, and with its month and zone as dateutil knows them."""
    if first := _FIRST_WORD.match(date):
        # A weekday is known by its place, since "mar" is Tuesday as well as March.
        rest = date[first.end() :]
        if _THREE_NUMBERS.match(rest) or any(w.lower() in _months() for w in _WORD.findall(rest)):
            date = rest
    return _WORD.sub(_english_word, date.replace(" a las ", " "))


def named_zone(date: str) -> tuple[str, tzinfo | None]:
    """Split off a last word such as Europe/Berlin, whose offset depends on the day."""
    if found := _IANA_ZONE.search(date):
        from dateutil.tz import gettz

        name = f"America/{_US_ZONES[found[1]]}" if found[1] in _US_ZONES else found[1]
        with suppress(ValueError, OSError):
            return date[: found.start()], gettz(name)
    return _SPELLED_ZONE.sub(lambda zone: re.sub("[^A-Z]", "", zone[0]), date), None


def zone_offset(name: str | None, offset: int | None) -> int:
    """Seconds east of UTC. A stated offset goes before a name, and an unknown name is UTC."""
    return _ZONES.get(name or "", 0) if offset is None else offset


def _english_word(found: re.Match[str]) -> str:
    word = found[1].lower()
    if word in _months():
        return f"{_months()[word]} "
    if word.upper() in _ZONES and ":" in found.string[: found.start()]:
        return word.upper().replace("МСК", "MSK")
    return "" if word in _FILLERS else found[0]


@cache
def _months() -> dict[str, str]:
    """The English for each month's name, and for each abbreviation that fits only one month."""
    names = {
        form: english
        for language in (_ENGLISH, *_OTHER_MONTHS.strip().splitlines())
        for english, forms in zip(MONTH_NUMBERS, language.split(), strict=True)
        for form in forms.split("/")
    }
    fitting: dict[str, set[str]] = {}
    for form, english in names.items():
        for end in range(3, len(form)):
            fitting.setdefault(form[:end], set()).add(english)
    abbreviations = {short: months.pop() for short, months in fitting.items() if len(months) == 1}
    return abbreviations | names | {english.lower(): english for english in MONTH_NUMBERS}
