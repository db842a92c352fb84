<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>marta</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>marta</name></author>
  <id>https://marta.example/</id>
  <link rel="self" href="https://marta.example/feed.xml"/>
  <link rel="alternate" href="https://marta.example/"/>
  <updated>2025-06-15T20:00:00Z</updated>

  <entry>
    <title>One night, one lens</title>
    <id>https://marta.example/2025/one-night-one-lens/</id>
    <link href="https://marta.example/2025/one-night-one-lens/"/>
    <published>2025-06-15T20:00:00Z</published>
    <updated>2025-06-15T20:00:00Z</updated>
    <content type="text">
      Left work on Friday, cycled forty kilometres of gravel towpath, and pitched the
      tent behind a lock. I brought one pannier and one camera with a fixed lens. At
      five there was mist on the canal, so I propped the thing on my saddle, set a slow
      shutter and finished the roll of film before breakfast. A tour does not have to be
      long to count.
    </content>
  </entry>

  <entry>
    <title>Five rolls from the mountains</title>
    <id>https://marta.example/2024/five-rolls-from-the-mountains/</id>
    <link href="https://marta.example/2024/five-rolls-from-the-mountains/"/>
    <published>2024-10-06T20:00:00Z</published>
    <updated>2024-10-06T20:00:00Z</updated>
    <content type="text">
      The film from July has been sitting behind the butter, and I have at last had it
      developed. My little rangefinder camera survived the handlebar bag, though its
      meter was fooled by every bright sky and the negatives are thin. Portra forgave
      most of it. The scan I like best is an accident at the end of a roll: half a cow,
      dissolving into orange light.
    </content>
  </entry>

  <entry>
    <title>Across the Pyrenees, part 3: Down to the sea</title>
    <id>https://marta.example/2024/across-the-pyrenees-part-3-down-to-the-sea/</id>
    <link href="https://marta.example/2024/across-the-pyrenees-part-3-down-to-the-sea/"/>
    <published>2024-07-22T20:00:00Z</published>
    <updated>2024-07-22T20:00:00Z</updated>
    <content type="text">
      After the last pass the air smelled of thyme, and the wind finally moved round
      behind me. I had the only puncture of the tour within sight of the Mediterranean,
      and patched the tube outside a petrol station. Eight hundred kilometres, one bald
      tyre, one saddle I never wish to see again. I wheeled the bike over the sand,
      panniers and all, and stood in the water.
    </content>
  </entry>

  <entry>
    <title>Across the Pyrenees, part 2: The Tourmalet</title>
    <id>https://marta.example/2024/across-the-pyrenees-part-2-the-tourmalet/</id>
    <link href="https://marta.example/2024/across-the-pyrenees-part-2-the-tourmalet/"/>
    <published>2024-07-15T20:00:00Z</published>
    <updated>2024-07-15T20:00:00Z</updated>
    <content type="text">
      Nineteen kilometres of climbing, all in my lowest gear. Racing cyclists floated
      past and called encouragement to my luggage. Just below the pass a spoke snapped
      in the rear wheel, and I trued it as well as I could with the bike upside down
      among sheep. On the descent I stopped twice to let the brakes cool and once
      because I was laughing too much to steer.
    </content>
  </entry>

  <entry>
    <title>Across the Pyrenees, part 1: Leaving the Atlantic</title>
    <id>https://marta.example/2024/across-the-pyrenees-part-1-leaving-the-atlantic/</id>
    <link href="https://marta.example/2024/across-the-pyrenees-part-1-leaving-the-atlantic/"/>
    <published>2024-07-08T20:00:00Z</published>
    <updated>2024-07-08T20:00:00Z</updated>
    <content type="text">
      I dipped the back wheel in the sea at Hendaye and pedalled inland into drizzle.
      Nobody warns you about the Basque hills, which are too small to be famous and too
      steep to ride with full panniers. Seventy kilometres took nine hours. At the
      campsite I oiled the chain, ate a whole cheese in the tent and tried not to read
      tomorrow's route.
    </content>
  </entry>

  <entry>
    <title>What fits in two panniers</title>
    <id>https://marta.example/2024/what-fits-in-two-panniers/</id>
    <link href="https://marta.example/2024/what-fits-in-two-panniers/"/>
    <published>2024-04-28T20:00:00Z</published>
    <updated>2024-04-28T20:00:00Z</updated>
    <content type="text">
      I laid everything for the summer tour on the floor and removed a third of it. The
      tent stays, the stove stays, the second jumper does not. For the bike: two inner
      tubes, a chain link, brake pads and a spare spoke taped to the rack. On a trial
      ride of sixty kilometres I missed nothing except a lower gear, so a bigger
      cassette is on order.
    </content>
  </entry>
</feed>
