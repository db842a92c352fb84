"""Sentence embeddings, as one more view for `kin`."""
