import blogkin


def test_a_lone_writers_picks_are_not_described_by_everyday_words():
    everyday = "People use and need good new things, and want work. " * 3
    subjects = "kiln, glaze, porcelain, stoneware, earthenware, feldspar"
    posts = [blogkin.Post(writer="ann", text=f"{everyday} {subjects}")]
    words = blogkin.read(posts).profile("ann")[0].words
    assert words and set(words) <= set(subjects.split(", "))
