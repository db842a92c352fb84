<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>priya</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>priya</name></author>
  <id>https://priya.example/</id>
  <link rel="self" href="https://priya.example/feed.xml"/>
  <link rel="alternate" href="https://priya.example/"/>
  <updated>2025-06-10T20:00:00Z</updated>

  <entry>
    <title>Rotating keys without tears</title>
    <id>https://priya.example/2025/rotating-keys-without-tears/</id>
    <link href="https://priya.example/2025/rotating-keys-without-tears/"/>
    <published>2025-06-10T20:00:00Z</published>
    <updated>2025-06-10T20:00:00Z</updated>
    <content type="text">
      We encrypt each customer record with its own data key, and encrypt those keys with
      a master key that never leaves its hardware. Rotation then means rewrapping a few
      bytes per row, leaving the ciphertext alone. The cipher is AES-GCM with a fresh
      nonce, and the record's id is authenticated too, so an attacker can't swap two
      rows. I invented none of this cryptography, which is its chief merit.
    </content>
  </entry>

  <entry>
    <title>Renaming a column in four deploys</title>
    <id>https://priya.example/2025/renaming-a-column-in-four-deploys/</id>
    <link href="https://priya.example/2025/renaming-a-column-in-four-deploys/"/>
    <published>2025-02-11T20:00:00Z</published>
    <updated>2025-02-11T20:00:00Z</updated>
    <content type="text">
      Add the new column and write to both. Backfill the rows in small batches, so no
      transaction holds a lock for long. Switch the reads. Drop the old column a week
      later, when you've found the report nobody mentioned. It seems a lot of ceremony
      for one schema migration, but the database stays up, and at each step you can roll
      back the code and go to lunch.
    </content>
  </entry>

  <entry>
    <title>Vacuum is not optional</title>
    <id>https://priya.example/2024/vacuum-is-not-optional/</id>
    <link href="https://priya.example/2024/vacuum-is-not-optional/"/>
    <published>2024-10-08T20:00:00Z</published>
    <updated>2024-10-08T20:00:00Z</updated>
    <content type="text">
      A table with ten thousand live rows was occupying thirty gigabytes. Postgres keeps
      old row versions until no transaction can see them, and a forgotten console had
      held one open since August. Vacuum had been running faithfully and removing
      nothing. We closed the connection, rebuilt the table and its indexes, and watched
      query latency fall off a cliff. There is now a timeout, named after the culprit.
    </content>
  </entry>

  <entry>
    <title>What is in your password column?</title>
    <id>https://priya.example/2024/what-is-in-your-password-column/</id>
    <link href="https://priya.example/2024/what-is-in-your-password-column/"/>
    <published>2024-08-20T20:00:00Z</published>
    <updated>2024-08-20T20:00:00Z</updated>
    <content type="text">
      I inherited a users table full of unsalted SHA-1 hashes. Waiting for everyone to
      log in would leave dormant accounts exposed for years, so we wrapped each old hash
      in Argon2 with a random salt, and upgrade it properly at the next login. An
      attacker with a stolen database now pays for every guess. Remember the backups:
      ours were encrypted, with the key stored beside them.
    </content>
  </entry>

  <entry>
    <title>Two doctors, no cover</title>
    <id>https://priya.example/2024/two-doctors-no-cover/</id>
    <link href="https://priya.example/2024/two-doctors-no-cover/"/>
    <published>2024-05-21T20:00:00Z</published>
    <updated>2024-05-21T20:00:00Z</updated>
    <content type="text">
      Our rota code checks that someone else is on call before letting you leave. Two
      people clicked at once; each transaction saw the other's row, and both committed.
      This is write skew, and the default isolation level permits it. We moved that
      query to serializable and added a retry loop. The regression test opens two
      database connections and interleaves them by hand. It failed beautifully before
      the fix.
    </content>
  </entry>

  <entry>
    <title>The index was there all along</title>
    <id>https://priya.example/2024/the-index-was-there-all-along/</id>
    <link href="https://priya.example/2024/the-index-was-there-all-along/"/>
    <published>2024-02-06T20:00:00Z</published>
    <updated>2024-02-06T20:00:00Z</updated>
    <content type="text">
      The orders query took nine seconds, and the column had an index, so everyone
      blamed Postgres. EXPLAIN ANALYZE showed a sequential scan over forty million rows.
      We were comparing the lowercased email, and an index on the plain column is no use
      for that. One expression index later, the query takes two milliseconds. Read the
      plan before you ask for a bigger database server.
    </content>
  </entry>
</feed>
