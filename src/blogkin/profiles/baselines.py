"""Methods under which a post's worth does not depend on the other picks."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.profiles.blogs import Blogs


@dataclass(frozen=True, slots=True)
class FixedWorth:
    worth: Array
    tiers: Array

    def gains(self) -> Array:
        return self.worth

    def after(self, picks: Array) -> "FixedWorth":
        return self


def random(blogs: Blogs) -> FixedWorth:
    return FixedWorth(blogs.draws, np.zeros_like(blogs.dated))


def newest(blogs: Blogs) -> FixedWorth:
    # Posts are in date order, and the undated wait until the dated have run out.
    return FixedWorth(blogs.places - blogs.sizes[blogs.writers], ~blogs.dated)


def longest(blogs: Blogs) -> FixedWorth:
    return FixedWorth(blogs.counts.sizes, np.zeros_like(blogs.dated))
