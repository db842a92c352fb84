"""Other people's posts for a reader: a quick shortlist, `kin` scores, then a varied choice."""
