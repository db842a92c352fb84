<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>olga</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>olga</name></author>
  <id>https://olga.example/</id>
  <link rel="self" href="https://olga.example/feed.xml"/>
  <link rel="alternate" href="https://olga.example/"/>
  <updated>2025-08-17T20:00:00Z</updated>

  <entry>
    <title>Eighteen per cent</title>
    <id>https://olga.example/2025/eighteen-per-cent/</id>
    <link href="https://olga.example/2025/eighteen-per-cent/"/>
    <published>2025-08-17T20:00:00Z</published>
    <updated>2025-08-17T20:00:00Z</updated>
    <content type="text">
      A beginner brought me a jar of honey with a bulging lid. She had extracted frames
      before the bees had capped them, and the nectar was still too wet to keep. Hold
      the comb flat and shake it: if drops fly, return it to the hive. Better, borrow my
      refractometer and look for eighteen per cent water. My own supers stay on for one
      more week.
    </content>
  </entry>

  <entry>
    <title>Retiring a bad temper</title>
    <id>https://olga.example/2025/retiring-a-bad-temper/</id>
    <link href="https://olga.example/2025/retiring-a-bad-temper/"/>
    <published>2025-05-18T20:00:00Z</published>
    <updated>2025-05-18T20:00:00Z</updated>
    <content type="text">
      Hive seven followed me to the car again. A colony may be productive and still be
      unfit to live near a footpath. I found the queen on the sixth frame, removed her,
      and later introduced a caged daughter of my gentlest line. The workers have
      accepted her and there are eggs in the comb. In two months the old bees will be
      gone, and I can put down the smoker.
    </content>
  </entry>

  <entry>
    <title>Sowing for two kinds of customer</title>
    <id>https://olga.example/2025/sowing-for-two-kinds-of-customer/</id>
    <link href="https://olga.example/2025/sowing-for-two-kinds-of-customer/"/>
    <published>2025-03-30T20:00:00Z</published>
    <updated>2025-03-30T20:00:00Z</updated>
    <content type="text">
      The vegetable beds lie beside the apiary, so I plan them for both of us. Broad
      beans for me, borage for the bees. Last year's kale and leeks are allowed to
      flower. Wherever the soil would be bare I sow phacelia, which gives a dark blue
      pollen and afterwards goes on the compost. The courgettes have never set so well,
      though I must weed in a veil.
    </content>
  </entry>

  <entry>
    <title>Count your mites</title>
    <id>https://olga.example/2024/count-your-mites/</id>
    <link href="https://olga.example/2024/count-your-mites/"/>
    <published>2024-08-11T20:00:00Z</published>
    <updated>2024-08-11T20:00:00Z</updated>
    <content type="text">
      The honey supers are off, and so I counted varroa. Three hundred bees from a brood
      frame, rolled in icing sugar, shaken over a white tray. My best colony, the one I
      boast about, dropped seventeen mites. Strong hives raise more brood and therefore
      more parasites. Treatment went in the same afternoon, because the bees that must
      survive the winter are being reared now.
    </content>
  </entry>

  <entry>
    <title>Before they swarm</title>
    <id>https://olga.example/2024/before-they-swarm/</id>
    <link href="https://olga.example/2024/before-they-swarm/"/>
    <published>2024-05-05T20:00:00Z</published>
    <updated>2024-05-05T20:00:00Z</updated>
    <content type="text">
      Charged queen cells in hive four. Cutting them out only buys a week, so I moved
      the old queen to a nucleus box with two frames of brood and one of honey, and left
      the colony a single good cell. They believe they have swarmed; I keep my bees. Now
      I must stay out for three weeks while the new queen mates. This is the difficult
      part of the method.
    </content>
  </entry>

  <entry>
    <title>Hefting</title>
    <id>https://olga.example/2024/hefting/</id>
    <link href="https://olga.example/2024/hefting/"/>
    <published>2024-02-18T20:00:00Z</published>
    <updated>2024-02-18T20:00:00Z</updated>
    <content type="text">
      I do not open a hive in February. I put one hand under the back and lift, and my
      wrist tells me what stores remain. Of nine colonies in the apiary, seven felt
      nailed to the stand. The two light ones received fondant directly over the
      cluster. Bees seldom die of cold. They die of hunger, a month before the blossom,
      while the beekeeper reads catalogues.
    </content>
  </entry>
</feed>
