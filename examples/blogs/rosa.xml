<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>rosa</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>rosa</name></author>
  <id>https://rosa.example/</id>
  <link rel="self" href="https://rosa.example/feed.xml"/>
  <link rel="alternate" href="https://rosa.example/"/>
  <updated>2025-11-12T20:00:00Z</updated>

  <entry>
    <title>Changing the ending</title>
    <id>https://rosa.example/2025/changing-the-ending/</id>
    <link href="https://rosa.example/2025/changing-the-ending/"/>
    <published>2025-11-12T20:00:00Z</published>
    <updated>2025-11-12T20:00:00Z</updated>
    <content type="text">
      There is a ballad I love in which the girl forgives her murderer, and I find I
      can't sing that verse any longer. So I wrote another, in which she doesn't. A man
      at the folk club told me it wasn't traditional. But there are sixty versions of
      the song, to nine different tunes, and every one was made by a singer who couldn't
      leave it alone.
    </content>
  </entry>

  <entry>
    <title>After the festival</title>
    <id>https://rosa.example/2025/after-the-festival/</id>
    <link href="https://rosa.example/2025/after-the-festival/"/>
    <published>2025-07-30T20:00:00Z</published>
    <updated>2025-07-30T20:00:00Z</updated>
    <content type="text">
      I missed most of the concerts, as usual. The best music was a session behind the
      ceilidh tent, where a fiddle, a whistle and a borrowed guitar played reels until
      it got light. Between sets of tunes someone would start a song, and the chorus
      would come back from inside the sleeping bags. I have no voice left, and the first
      half of a wonderful jig.
    </content>
  </entry>

  <entry>
    <title>The voice on the cylinder</title>
    <id>https://rosa.example/2025/the-voice-on-the-cylinder/</id>
    <link href="https://rosa.example/2025/the-voice-on-the-cylinder/"/>
    <published>2025-03-14T20:00:00Z</published>
    <updated>2025-03-14T20:00:00Z</updated>
    <content type="text">
      In the archive I listened to a farm labourer singing in 1908, through a noise like
      frying. The collector's printed version of his ballad is in tidy three-time. The
      man himself stretches every line, decorates the melody differently in each verse,
      and laughs before the last. I have sung that song for twenty years from the book.
      Now I must learn the tune again from him.
    </content>
  </entry>

  <entry>
    <title>Carols in the pub</title>
    <id>https://rosa.example/2024/carols-in-the-pub/</id>
    <link href="https://rosa.example/2024/carols-in-the-pub/"/>
    <published>2024-12-11T20:00:00Z</published>
    <updated>2024-12-11T20:00:00Z</updated>
    <content type="text">
      In our valley the carols were thrown out of church for being too cheerful, and
      they have lived in the pub ever since. No sheet music, one fiddle, ninety singers
      with their coats on. Each village has its own tunes and thinks the next one's are
      wrong. When the basses came in under the chorus on Sunday, I felt the harmony
      through my glass. Folk song needs no reviving here.
    </content>
  </entry>

  <entry>
    <title>A concertina with a past</title>
    <id>https://rosa.example/2024/a-concertina-with-a-past/</id>
    <link href="https://rosa.example/2024/a-concertina-with-a-past/"/>
    <published>2024-06-23T20:00:00Z</published>
    <updated>2024-06-23T20:00:00Z</updated>
    <content type="text">
      It has forty-eight buttons, a patched bellows and someone else's initials on the
      strap. I bought it to put chords under my singing, but it keeps wanting to play
      dance tunes. So far I have two jigs and a waltz, all learned by ear. At the slow
      session the fiddle players wait kindly at the end of each phrase, like people
      holding a gate.
    </content>
  </entry>

  <entry>
    <title>Twenty-three verses</title>
    <id>https://rosa.example/2024/twenty-three-verses/</id>
    <link href="https://rosa.example/2024/twenty-three-verses/"/>
    <published>2024-03-06T20:00:00Z</published>
    <updated>2024-03-06T20:00:00Z</updated>
    <content type="text">
      People ask how I remember a long ballad, and the truth is that I walk through it
      like a house. The song has a door, a staircase, a room where the sister is
      drowned. At the folk club I sang it unaccompanied, eyes shut, and lost my way only
      once. Somebody at the back hummed the tune until the verse came. That is what an
      audience is for.
    </content>
  </entry>
</feed>
