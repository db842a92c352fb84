"""Methods under which a post's gain does not depend on the other picks."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.profiles.blogs import Blogs


@dataclass(frozen=True, slots=True)
class FixedGain:
    gain: Array
    tiers: Array

    def gains(self) -> Array:
        return self.gain

    def after(self, picks: Array) -> "FixedGain":
        return self


def random(blogs: Blogs) -> FixedGain:
    return FixedGain(blogs.draws, np.zeros_like(blogs.dated))


def newest(blogs: Blogs) -> FixedGain:
    # Posts are in date order, and the undated wait until the dated have run out.
    return FixedGain(blogs.places - blogs.sizes[blogs.writers], ~blogs.dated)


def longest(blogs: Blogs) -> FixedGain:
    return FixedGain(blogs.counts.sizes, np.zeros_like(blogs.dated))
