"""Fetching subscribed feeds from the web."""
