"""The words by which tables and front matter say yes, no and "public"."""

PUBLIC = ("publish", "published", "public", "live", "everyone", "posted", "visible")
YES = ("true", "yes", "y", "t", "1", "on", "wahr", "vrai")
NO = ("false", "no", "n", "f", "0", "off", "falsch", "faux")
