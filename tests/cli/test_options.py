"""Each option is declared once, and is the same in Python, in help() and on the command line."""

import inspect
import typing
from datetime import date

import numpy as np
import pytest

import blogkin
from blogkin import Library, UsageError

PUBLIC = {
    "open": blogkin.open,
    "read": blogkin.read,
    "__init__": Library.__init__,
    **{
        name: getattr(member, "fget", member)
        for name, member in inspect.getmembers(Library)
        if not name.startswith("_")
    },
}
WITH_OPTIONS = [name for name, member in PUBLIC.items() if "\nOptions:" in (member.__doc__ or "")]


def keywords(function):
    parameters = inspect.signature(function).parameters.values()
    return [each for each in parameters if each.kind is each.KEYWORD_ONLY]


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_member_has_a_real_signature(name):
    member = PUBLIC[name]
    parameters = inspect.signature(member).parameters
    assert all(each.kind is not each.VAR_KEYWORD for each in parameters.values())
    assert typing.get_type_hints(member).keys() == parameters.keys() - {"self"} | {"return"}
    assert all(each.default is not each.empty for each in keywords(member))
    assert inspect.getdoc(member).partition("Options:")[0].strip()


def test_help_shows_an_options_type_default_and_meaning(run):
    assert "top: int = 10" in str(inspect.signature(Library.friends))
    assert "top: the length of each list" in Library.friends.__doc__
    assert "the length of each list (default: 10)" in run("friends --help").out
    assert "top: int = 100" in str(inspect.signature(Library.evaluate_friends))


@pytest.mark.parametrize("name", WITH_OPTIONS)
def test_a_wrong_type_or_keyword_is_a_usage_error_that_names_it(name):
    function = PUBLIC[name] if name in ("open", "read") else getattr(blogkin.open(), name)
    parameters = inspect.signature(function).parameters.values()
    arguments = ["x" for each in parameters if each.default is each.empty]
    for each in keywords(function):
        with pytest.raises(UsageError, match=f"`{each.name}=`"):
            function(*arguments, **{each.name: object()})
    with pytest.raises(UsageError, match="Unknown option 'options'"):
        function(*arguments, options=1)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda _: blogkin.open(min_df="2"), "`min_df=` must be a whole number"),
        (lambda library: library.add("x", max_pages="3"), "`max_pages=` must be a whole number"),
        (lambda library: library.add("x", offline="false"), "`offline=` must be True or False"),
        (lambda library: library.friends("x", top=True), "`top=`"),
        (lambda library: library.friends("x", top=2.5), "`top=`"),
        (lambda library: library.friends("x", decay=float("nan")), "`decay=`"),
        (lambda library: library.friends("x", tpo=3), "Did you mean 'top'"),
        (lambda library: library.why("x", "y", top=3), "Unknown option 'top'"),
        (lambda library: library.match("x", reading={"by": "site"}), "`by=`"),
        (lambda library: library.match("x", reading={"site": 1}), "Unknown option 'site'"),
        (lambda library: library.judging_sheet(methods="kin"), "must be a list"),
    ],
)
def test_messages_name_python_keywords(call, said):
    with pytest.raises(UsageError, match=said) as raised:
        call(blogkin.open())
    assert "--" not in str(raised.value)


def test_values_may_come_in_their_usual_forms(example_library):
    with blogkin.open(path=example_library, seed=np.int64(0)) as library:
        expected = library.friends("ada", top=3, among=["tomas", "grace"], since="2024")
        among = (name for name in ("tomas", "grace"))
        found = library.friends(writer="ada", top=np.int32(3), among=among, since=date(2024, 1, 1))
    assert found == expected != []
