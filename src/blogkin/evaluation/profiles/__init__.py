"""The second paper's experiments on picked posts."""
