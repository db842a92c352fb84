"""Small circles of writers who share a subject, grouped into broader areas."""

from blogkin.communities.circles import Circles, find_by_id, find_circles, named_circles

__all__ = ["Circles", "find_by_id", "find_circles", "named_circles"]
