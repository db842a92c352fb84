"""Small inputs run the loops as plain Python, and large ones compiled. Both must agree."""

import numpy as np
import pytest
from corpora import library_of, posts_of, quick, random_posts

from blogkin.compute import kernel
from blogkin.compute.kernel import Kernel


def answers(monkeypatch, choose):
    used = set()

    def sized(self, steps):
        used.add(self)
        return choose(self)

    monkeypatch.setattr(Kernel, "sized", sized)
    unusual = posts_of(a="C++ naïve k1 don’t 番茄 " + "x" * 50, b="c++ NAÏVE k2 extraordinarily")
    library = library_of(random_posts(1, 70, posts=(1, 3)) + unusual, language="en")
    methods = ("kin", "cosine", "coarse-sum", "two-level")
    frames = [library.all_friends(words=True, top=3, **quick(method)) for method in methods]
    assert len(used) > 5
    return frames


def test_plain_and_compiled_loops_give_the_same_lists(monkeypatch):
    plain = answers(monkeypatch, lambda loop: loop.plain)
    compiled = answers(monkeypatch, lambda loop: loop)
    for one, other in zip(plain, compiled, strict=True):
        assert one.rows() == other.rows()


def add_up(values):
    total = 0
    for value in values:
        total += value
    return total


def test_a_loop_stays_plain_until_that_has_cost_as_much_as_compiling():
    loop = Kernel(add_up)
    assert loop.sized(kernel.PLAIN_STEPS // 20) is add_up
    assert loop.sized(kernel.PLAIN_STEPS) is loop
    assert loop.plain(np.arange(5)) == pytest.approx(10)
