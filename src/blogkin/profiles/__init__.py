"""Choosing the posts that stand for a writer."""
