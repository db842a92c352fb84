"""Arrays, compiled loops and executors that every layer shares."""
