"""What the web pages and the static site ask of a library."""
