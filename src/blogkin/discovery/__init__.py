"""Finds blogs outside the library: links give the candidates, and their text decides."""
