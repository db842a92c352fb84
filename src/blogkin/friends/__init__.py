"""Scoring and ranking writers against each other."""
