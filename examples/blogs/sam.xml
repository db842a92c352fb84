<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>sam</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>sam</name></author>
  <id>https://sam.example/</id>
  <link rel="self" href="https://sam.example/feed.xml"/>
  <link rel="alternate" href="https://sam.example/"/>
  <updated>2025-08-05T20:00:00Z</updated>

  <entry>
    <title>Let the schema say no</title>
    <id>https://sam.example/2025/let-the-schema-say-no/</id>
    <link href="https://sam.example/2025/let-the-schema-say-no/"/>
    <published>2025-08-05T20:00:00Z</published>
    <updated>2025-08-05T20:00:00Z</updated>
    <content type="text">
      I used to validate everything in application code and leave the tables permissive.
      Then an import script went round the side and inserted nine hundred rows with a
      price of "soon". Now each column gets a type, a constraint and a reason for being
      nullable. A unique index has caught two race conditions that my tests missed. The
      database will outlive this program, so it should know the rules.
    </content>
  </entry>

  <entry>
    <title>A backup is a rumour</title>
    <id>https://sam.example/2025/a-backup-is-a-rumour/</id>
    <link href="https://sam.example/2025/a-backup-is-a-rumour/"/>
    <published>2025-02-23T20:00:00Z</published>
    <updated>2025-02-23T20:00:00Z</updated>
    <content type="text">
      Until you restore it, anyway. I had been copying the live SQLite file every night,
      and on finally opening a copy found the last day's transactions missing: they were
      still in the log. The script now asks the database for a proper snapshot, runs an
      integrity check and counts the rows in each table. One extra query, and it emails
      me if the number ever goes down.
    </content>
  </entry>

  <entry>
    <title>My program beats me now</title>
    <id>https://sam.example/2024/my-program-beats-me-now/</id>
    <link href="https://sam.example/2024/my-program-beats-me-now/"/>
    <published>2024-12-15T20:00:00Z</published>
    <updated>2024-12-15T20:00:00Z</updated>
    <content type="text">
      I wrote a chess engine to learn Rust, and for a month it gave away its bishops.
      The bug was a flipped sign in the search. With that fixed it looks six moves
      ahead, and yesterday it forked my king and rook with a knight I'd forgotten it
      had. It knows no openings and shuffles aimlessly in the endgame, but I never last
      that long.
    </content>
  </entry>

  <entry>
    <title>Links for a wet Friday</title>
    <id>https://sam.example/2024/links-for-a-wet-friday/</id>
    <link href="https://sam.example/2024/links-for-a-wet-friday/"/>
    <published>2024-10-04T20:00:00Z</published>
    <updated>2024-10-04T20:00:00Z</updated>
    <content type="text">
      Things I left open in tabs this month. A walk through a Postgres query plan, node
      by node: https://plans.example/reading. Why your B-tree index is mostly air:
      https://pages.example/btree. Someone ran a schema migration on a billion rows and
      lived: https://ops.example/backfill. A chess engine written in SQL, which plays
      terribly: https://toys.example/rook. Transaction isolation explained with a shared
      fridge: https://fridge.example/locks. And, for no reason, a map of lighthouses:
      https://lamps.example/map. Send me yours.
    </content>
  </entry>

  <entry>
    <title>Three hundred and one queries</title>
    <id>https://sam.example/2024/three-hundred-and-one-queries/</id>
    <link href="https://sam.example/2024/three-hundred-and-one-queries/"/>
    <published>2024-06-04T20:00:00Z</published>
    <updated>2024-06-04T20:00:00Z</updated>
    <content type="text">
      The page was slow and the profiler said nothing was. Each SQL query took a
      millisecond; there were just three hundred and one of them, because a template
      fetched the author of every row in a loop. One join fixed it, plus an index on the
      foreign key. I've added a test that counts trips to the database, since I have now
      written this bug in four programming languages.
    </content>
  </entry>

  <entry>
    <title>One file is enough</title>
    <id>https://sam.example/2024/one-file-is-enough/</id>
    <link href="https://sam.example/2024/one-file-is-enough/"/>
    <published>2024-01-30T20:00:00Z</published>
    <updated>2024-01-30T20:00:00Z</updated>
    <content type="text">
      My side project had a Postgres server, a cache and a queue, serving eleven users.
      Over the weekend I replaced the lot with SQLite. With the write-ahead log turned
      on, readers don't block the writer, and every query is a function call away. The
      schema barely changed. Each test gets a fresh database in memory, and I deleted
      four hundred lines of code that existed to reconnect to things.
    </content>
  </entry>
</feed>
