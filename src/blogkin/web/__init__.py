"""The explorer: a web app, a JSON API and a static site over a library."""
