"""Readers that turn what users have into batches of plain-text posts."""
