<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>ravi</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>ravi</name></author>
  <id>https://ravi.example/</id>
  <link rel="self" href="https://ravi.example/feed.xml"/>
  <link rel="alternate" href="https://ravi.example/"/>
  <updated>2025-10-05T20:00:00Z</updated>

  <entry>
    <title>I built a wheel</title>
    <id>https://ravi.example/2025/i-built-a-wheel/</id>
    <link href="https://ravi.example/2025/i-built-a-wheel/"/>
    <published>2025-10-05T20:00:00Z</published>
    <updated>2025-10-05T20:00:00Z</updated>
    <content type="text">
      Thirty-six spokes, a hub, a rim and a rainy weekend. I laced it wrong twice, the
      second time so neatly that I nearly kept it. Bringing up the tension is like
      debugging, in that each fix moves the wobble somewhere else. But it's true now,
      the tyre is on, and it has carried me and a loaded touring bike down a gravel
      track without complaint.
    </content>
  </entry>

  <entry>
    <title>Island hopping</title>
    <id>https://ravi.example/2025/island-hopping/</id>
    <link href="https://ravi.example/2025/island-hopping/"/>
    <published>2025-06-01T20:00:00Z</published>
    <updated>2025-06-01T20:00:00Z</updated>
    <content type="text">
      Six ferries, ten islands and a tailwind I did nothing to deserve. Cycling the
      Hebrides from south to north is the easiest touring I've done, until you try to
      pitch a tent in that same wind. Sand got into the chain, the brake pads and the
      porridge. I covered three hundred kilometres with no punctures, and only one
      pannier turned out to be waterproof.
    </content>
  </entry>

  <entry>
    <title>The migration that waited</title>
    <id>https://ravi.example/2025/the-migration-that-waited/</id>
    <link href="https://ravi.example/2025/the-migration-that-waited/"/>
    <published>2025-02-16T20:00:00Z</published>
    <updated>2025-02-16T20:00:00Z</updated>
    <content type="text">
      At work I added a nullable column to a Postgres table, which should take a
      millisecond. Unfortunately somebody's report had a transaction open, my migration
      queued for its lock, and every other query queued behind me. The database was
      perfectly idle and the site was perfectly down. All schema changes now set a lock
      timeout and retry. I took the long way home that evening.
    </content>
  </entry>

  <entry>
    <title>Nine years of rides in SQLite</title>
    <id>https://ravi.example/2024/nine-years-of-rides-in-sqlite/</id>
    <link href="https://ravi.example/2024/nine-years-of-rides-in-sqlite/"/>
    <published>2024-10-13T20:00:00Z</published>
    <updated>2024-10-13T20:00:00Z</updated>
    <content type="text">
      I exported all my GPS tracks into a SQLite database: one table, six million rows.
      The first query, distance by month, took eleven seconds. The query plan showed a
      full scan for each month, so I added an index on the timestamp and it now returns
      before I lift my finger. Wrapping the inserts in one transaction helped even more.
      It turns out I never cycle in February.
    </content>
  </entry>

  <entry>
    <title>Stranded, briefly, in Wales</title>
    <id>https://ravi.example/2024/stranded-briefly-in-wales/</id>
    <link href="https://ravi.example/2024/stranded-briefly-in-wales/"/>
    <published>2024-07-28T20:00:00Z</published>
    <updated>2024-07-28T20:00:00Z</updated>
    <content type="text">
      On day three of the tour a stick jumped into my rear wheel and tore off the
      derailleur. I unloaded the panniers, sat on the verge and shortened the chain to
      fit one middling sprocket. A bike with a single gear is wrong for every hill, but
      it moves. Thirty kilometres later a farm mechanic found a matching hanger in a
      biscuit tin.
    </content>
  </entry>

  <entry>
    <title>Two hundred kilometres, mostly sandwiches</title>
    <id>https://ravi.example/2024/two-hundred-kilometres-mostly-sandwiches/</id>
    <link href="https://ravi.example/2024/two-hundred-kilometres-mostly-sandwiches/"/>
    <published>2024-03-31T20:00:00Z</published>
    <updated>2024-03-31T20:00:00Z</updated>
    <content type="text">
      My first long ride of the year went to plan for six hours. Then the route turned
      into a headwind, the saddle turned into a brick, and I found myself in a bus
      shelter negotiating with a flapjack. Lessons: eat before the climb, let some air
      out of the tyres, and never try new shorts on a big day. The bike, as usual, was
      fine.
    </content>
  </entry>
</feed>
