"""Small circles of writers who share a subject, grouped into broader areas."""

from blogkin.communities.circles import Circles, find_by_id, find_circles, named_circles
from blogkin.communities.identifiers import Successors, has_word

__all__ = ["Circles", "Successors", "find_by_id", "find_circles", "has_word", "named_circles"]
