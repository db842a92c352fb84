import pytest

from blogkin.sources.bylines import name_key, split_bylines


@pytest.mark.parametrize(
    ("bylines", "people"),
    [
        (["Ann Lee and Bo Chen"], ["Ann Lee", "Bo Chen"]),
        (["BY ANN LEE AND BO CHEN"], ["ANN LEE", "BO CHEN"]),
        (["Ann Lee, Bo Chen, and Cy Dunn"], ["Ann Lee", "Bo Chen", "Cy Dunn"]),
        (["Ann Lee <ann@example.org> & Bo Chen"], ["Ann Lee", "Bo Chen"]),
        (["Ann Lee et al."], ["Ann Lee"]),
        (["Ann Lee (Research and Design, Leeds)"], ["Ann Lee (Research and Design, Leeds)"]),
        (["AnnL", None, "annl", " "], ["AnnL"]),
        (["Lee, Ann and Chen, Bo"], ["Lee, Ann", "Chen, Bo"]),
        (["Lee, Ann; Bo Chen"], ["Lee, Ann", "Bo Chen"]),
        (["Ann, Bo and Cy"], ["Ann", "Bo", "Cy"]),
        (["Ann Lee, Senior Editor"], ["Ann Lee"]),
        (["Ann Lee and the Rust Team"], ["Ann Lee", "the Rust Team"]),
        (["Sandy Anderson"], ["Sandy Anderson"]),
    ],
)
def test_a_byline_names_each_person_once(bylines, people):
    assert split_bylines(bylines) == people


def test_case_spacing_and_composition_do_not_make_two_people():
    assert name_key("JOSE\u0301  Strauß") == name_key("josé strauss") != name_key("Jose Strauss")


@pytest.mark.parametrize(
    "name",
    [
        "Smith, John",
        "van der Berg, Jan Willem",
        "Tom and Jerry's Kitchen",
        "The Bread and Butter Blog",
        "Research and Development Team",
        "Centers for Disease Control and Prevention",
        "Miller & Sons",
    ],
)
def test_one_name_is_not_split(name):
    assert split_bylines([name]) == [name]
