"""Topics of posts: from the classifier, the topic model, or the input."""
