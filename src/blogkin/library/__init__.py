"""The facade, and the steps behind its methods."""
