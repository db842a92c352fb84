"""Where posts and derived arrays are kept."""
