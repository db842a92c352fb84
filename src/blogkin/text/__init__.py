"""From posts to counts: cleaning, words, languages, terms."""
