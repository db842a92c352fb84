"""Static site generators: which of a site's files are published posts, and where."""
