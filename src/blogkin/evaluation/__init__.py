"""The two papers' experiments, on any library."""
