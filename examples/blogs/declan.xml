<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>declan</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>declan</name></author>
  <id>https://declan.example/</id>
  <link rel="self" href="https://declan.example/feed.xml"/>
  <link rel="alternate" href="https://declan.example/"/>
  <updated>2025-07-27T20:00:00Z</updated>

  <entry>
    <title>Playing for dancers</title>
    <id>https://declan.example/2025/playing-for-dancers/</id>
    <link href="https://declan.example/2025/playing-for-dancers/"/>
    <published>2025-07-27T20:00:00Z</published>
    <updated>2025-07-27T20:00:00Z</updated>
    <content type="text">
      You don't know a tune until you've played it for a ceilidh. In the festival
      marquee we had two hundred dancers, a guitar, a concertina and myself, and all my
      fancy ornaments were no use to anyone. They want the rhythm, and they want to hear
      the top of the reel coming. I finished with half the hair off the fiddle bow, then
      went looking for a session.
    </content>
  </entry>

  <entry>
    <title>The queen who piped</title>
    <id>https://declan.example/2025/the-queen-who-piped/</id>
    <link href="https://declan.example/2025/the-queen-who-piped/"/>
    <published>2025-05-11T20:00:00Z</published>
    <updated>2025-05-11T20:00:00Z</updated>
    <content type="text">
      Put my ear to the hive on Sunday and heard a virgin queen piping, a thin note
      somewhere near G sharp, with her sisters answering from inside their cells. That
      meant another swarm was brewing, so I went through the brood frames and split the
      colony. Twenty years of keeping bees and it still lifts the hair on my neck. She
      was a shade flat, mind.
    </content>
  </entry>

  <entry>
    <title>Learning by ear</title>
    <id>https://declan.example/2024/learning-by-ear/</id>
    <link href="https://declan.example/2024/learning-by-ear/"/>
    <published>2024-12-08T20:00:00Z</published>
    <updated>2024-12-08T20:00:00Z</updated>
    <content type="text">
      A lad asked me for the sheet music to a hornpipe and I had to admit I've never
      seen it. I got the tune from my uncle, a phrase at a time, across a kitchen table.
      The dots will give you the melody but not where the bow leans. Sing it until
      you're sick of it, I told him, and only then take the fiddle out of its case.
    </content>
  </entry>

  <entry>
    <title>Up to the heather</title>
    <id>https://declan.example/2024/up-to-the-heather/</id>
    <link href="https://declan.example/2024/up-to-the-heather/"/>
    <published>2024-08-24T20:00:00Z</published>
    <updated>2024-08-24T20:00:00Z</updated>
    <content type="text">
      We strapped three hives into the trailer before dawn and drove them to the moor.
      If the weather holds, the bees will fill a super each with heather honey, which
      sets like jelly and won't leave the comb for any extractor. If it rains, I'll have
      taken three colonies on holiday. Either way they get their varroa treatment and a
      feed of syrup when they come home.
    </content>
  </entry>

  <entry>
    <title>Called out in my good trousers</title>
    <id>https://declan.example/2024/called-out-in-my-good-trousers/</id>
    <link href="https://declan.example/2024/called-out-in-my-good-trousers/"/>
    <published>2024-05-19T20:00:00Z</published>
    <updated>2024-05-19T20:00:00Z</updated>
    <content type="text">
      I was dressed for a wedding when the school rang about a swarm on the railings.
      Lovely quiet bees, hanging like a beard. I brushed them into a skep, saw the queen
      go in with them, and had the lot in a hive on fresh frames within the hour. A
      colony for nothing and only the one sting. I was late for the vows but early for
      the dinner.
    </content>
  </entry>

  <entry>
    <title>The Thursday session</title>
    <id>https://declan.example/2024/the-thursday-session/</id>
    <link href="https://declan.example/2024/the-thursday-session/"/>
    <published>2024-03-03T20:00:00Z</published>
    <updated>2024-03-03T20:00:00Z</updated>
    <content type="text">
      There were nine of us in the back room of the pub, five on fiddle, which is four
      more than the accordion would like. Somebody started a set of reels at a speed fit
      for fleeing the police. Then old Nuala played a single jig, slow and lilting, and
      every foot in the session found the same beat. I've been trying to remember the
      tune ever since.
    </content>
  </entry>
</feed>
