<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>ellen</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>ellen</name></author>
  <id>https://ellen.example/</id>
  <link rel="self" href="https://ellen.example/feed.xml"/>
  <link rel="alternate" href="https://ellen.example/"/>
  <updated>2025-10-08T20:00:00Z</updated>

  <entry>
    <title>Learning to love gulls</title>
    <id>https://ellen.example/2025/learning-to-love-gulls/</id>
    <link href="https://ellen.example/2025/learning-to-love-gulls/"/>
    <published>2025-10-08T20:00:00Z</published>
    <updated>2025-10-08T20:00:00Z</updated>
    <content type="text">
      I put off gulls for thirty years. A herring gull takes four winters to reach adult
      plumage, and looks like a different dishcloth in each. But the roost is ten
      minutes from home, so I've been going through the flock with a scope, feather by
      feather. Yesterday one juvenile had a white head and a long, thin bill. Caspian!
      Two better birders have since agreed, one of them reluctantly.
    </content>
  </entry>

  <entry>
    <title>The swifts are in</title>
    <id>https://ellen.example/2025/the-swifts-are-in/</id>
    <link href="https://ellen.example/2025/the-swifts-are-in/"/>
    <published>2025-05-10T20:00:00Z</published>
    <updated>2025-05-10T20:00:00Z</updated>
    <content type="text">
      Three over the chapel on Tuesday, and by tonight a screaming party of twelve.
      They're always among the last migrants to arrive. When the roof was mended we put
      up nest boxes and played recorded calls at dawn, to the joy of the street, and
      this evening a bird went straight in. That makes 104 species on my patch this
      year, and the only one I cheered.
    </content>
  </entry>

  <entry>
    <title>A curlew I know</title>
    <id>https://ellen.example/2025/a-curlew-i-know/</id>
    <link href="https://ellen.example/2025/a-curlew-i-know/"/>
    <published>2025-01-21T20:00:00Z</published>
    <updated>2025-01-21T20:00:00Z</updated>
    <content type="text">
      She has a yellow ring on her left leg, and I've read it through the scope on the
      same patch of estuary mud for six winters. The ringing scheme tells me she breeds
      in Finland. Other waders come and go with the tide in anonymous flocks, but I look
      for this one bird each week, and am unreasonably short with people until she turns
      up at the roost.
    </content>
  </entry>

  <entry>
    <title>An east wind</title>
    <id>https://ellen.example/2024/an-east-wind/</id>
    <link href="https://ellen.example/2024/an-east-wind/"/>
    <published>2024-10-18T20:00:00Z</published>
    <updated>2024-10-18T20:00:00Z</updated>
    <content type="text">
      Rain before dawn and a wind off the sea, so I cancelled the dentist. The bushes on
      the point were dripping with migrants: goldcrests at my feet, redwings in flocks
      of a hundred, a woodcock that came in over the surf. At noon I heard one sharp
      rising call and got the binoculars onto a yellow-browed warbler. Autumn migration
      is why birders have bad teeth.
    </content>
  </entry>

  <entry>
    <title>Chiffchaff or willow warbler?</title>
    <id>https://ellen.example/2024/chiffchaff-or-willow-warbler/</id>
    <link href="https://ellen.example/2024/chiffchaff-or-willow-warbler/"/>
    <published>2024-04-14T20:00:00Z</published>
    <updated>2024-04-14T20:00:00Z</updated>
    <content type="text">
      Two small olive birds, and every spring someone in the hide asks. The willow
      warbler usually has paler legs, longer wings and a stronger stripe over the eye;
      the chiffchaff dips its tail as it feeds. But plumage varies and neither species
      keeps still. Lower your binoculars and wait for the song. One says its own name,
      and the other sounds like a sigh going downstairs.
    </content>
  </entry>

  <entry>
    <title>Counting ducks in sleet</title>
    <id>https://ellen.example/2024/counting-ducks-in-sleet/</id>
    <link href="https://ellen.example/2024/counting-ducks-in-sleet/"/>
    <published>2024-01-20T20:00:00Z</published>
    <updated>2024-01-20T20:00:00Z</updated>
    <content type="text">
      The monthly wetland count does not care about the forecast. From the north hide:
      412 wigeon, 160 teal, nine pintail and a flock of lapwing that would not settle
      long enough to be added up. Waders were scarce until the tide turned and brought
      in the dunlin. Thirty-eight species, with binoculars fogged throughout. A bittern
      walked across the channel just as I'd put the scope away.
    </content>
  </entry>
</feed>
