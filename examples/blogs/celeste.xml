<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>celeste</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>celeste</name></author>
  <id>https://celeste.example/</id>
  <link rel="self" href="https://celeste.example/feed.xml"/>
  <link rel="alternate" href="https://celeste.example/"/>
  <updated>2025-09-08T20:00:00Z</updated>

  <entry>
    <title>A copper moon</title>
    <id>https://celeste.example/2025/a-copper-moon/</id>
    <link href="https://celeste.example/2025/a-copper-moon/"/>
    <published>2025-09-08T20:00:00Z</published>
    <updated>2025-09-08T20:00:00Z</updated>
    <content type="text">
      The moon rose already eclipsed, so dim that we searched the horizon for twenty
      minutes before a child pointed it out. In the telescope it was the colour of an
      old penny, the craters barely there. Then one edge brightened and the Earth's
      shadow slid off. Saturn had appeared nearby, and I kept the queue at the eyepiece
      going until the sky was too bright for faint stars.
    </content>
  </entry>

  <entry>
    <title>Dawn chorus, in order of appearance</title>
    <id>https://celeste.example/2025/dawn-chorus-in-order-of-appearance/</id>
    <link href="https://celeste.example/2025/dawn-chorus-in-order-of-appearance/"/>
    <published>2025-05-04T20:00:00Z</published>
    <updated>2025-05-04T20:00:00Z</updated>
    <content type="text">
      Robin at ten past four, in full darkness. Blackbird, then song thrush, then a wren
      like a dropped tray. The blackcap waited for daylight. I do this breeding bird
      survey every May, walking the same route and marking each singing male on a map,
      and I identify nine in ten by ear. Twenty-eight species this year. For the first
      time, there was no cuckoo.
    </content>
  </entry>

  <entry>
    <title>High tide roost</title>
    <id>https://celeste.example/2025/high-tide-roost/</id>
    <link href="https://celeste.example/2025/high-tide-roost/"/>
    <published>2025-01-18T20:00:00Z</published>
    <updated>2025-01-18T20:00:00Z</updated>
    <content type="text">
      The spring tide pushed every wader in the estuary onto one strip of shingle.
      Through the scope I made it four thousand knot, with dunlin packed round the edges
      and curlew standing over them like teachers. All that grey winter plumage looked
      like more stones, until a peregrine came through and the beach took off. The flock
      was still turning, dark then silver, when I left the hide.
    </content>
  </entry>

  <entry>
    <title>Comet, with redwings</title>
    <id>https://celeste.example/2024/comet-with-redwings/</id>
    <link href="https://celeste.example/2024/comet-with-redwings/"/>
    <published>2024-10-16T20:00:00Z</published>
    <updated>2024-10-16T20:00:00Z</updated>
    <content type="text">
      I went out for the comet and found it at once, standing on its head above the
      western horizon with the tail streaming up among the stars. It was better in
      binoculars than in my little telescope. While I watched, thin calls began dropping
      out of the night sky: redwings on migration, flock after flock, just in from the
      sea. I have seldom felt so stationary.
    </content>
  </entry>

  <entry>
    <title>Meteors over the marsh</title>
    <id>https://celeste.example/2024/meteors-over-the-marsh/</id>
    <link href="https://celeste.example/2024/meteors-over-the-marsh/"/>
    <published>2024-08-12T20:00:00Z</published>
    <updated>2024-08-12T20:00:00Z</updated>
    <content type="text">
      We carried blankets to the sea wall, where the light pollution is only a stain in
      the south. The Milky Way ran right down the sky, and the Andromeda galaxy was
      there to the naked eye if I looked a little aside. The Perseids came in twos and
      threes with long waits between. I stopped counting meteors at fifty and just let
      the stars turn.
    </content>
  </entry>

  <entry>
    <title>The warblers are back</title>
    <id>https://celeste.example/2024/the-warblers-are-back/</id>
    <link href="https://celeste.example/2024/the-warblers-are-back/"/>
    <published>2024-04-17T20:00:00Z</published>
    <updated>2024-04-17T20:00:00Z</updated>
    <content type="text">
      A chiffchaff has been here since March, but this morning the whole reedbed had
      filled overnight. Sedge warblers were scratching away by the hide, and a willow
      warbler let its song fall down through the birches. I hardly raised the
      binoculars. Each of these birds weighs about as much as a letter, and has crossed
      the Sahara to sit in that particular bush. Forty-four species before work.
    </content>
  </entry>
</feed>
