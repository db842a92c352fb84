<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>yuki</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>yuki</name></author>
  <id>https://yuki.example/</id>
  <link rel="self" href="https://yuki.example/feed.xml"/>
  <link rel="alternate" href="https://yuki.example/"/>
  <updated>2025-09-14T20:00:00Z</updated>

  <entry>
    <title>Hot sauce, slowly</title>
    <id>https://yuki.example/2025/hot-sauce-slowly/</id>
    <link href="https://yuki.example/2025/hot-sauce-slowly/"/>
    <published>2025-09-14T20:00:00Z</published>
    <updated>2025-09-14T20:00:00Z</updated>
    <content type="text">
      Red chillies, one carrot, five cloves of garlic, a three per cent brine. For the
      first week the jar only looked decorative. Then it clouded, bubbles began to climb
      the glass, and the raw heat softened into something sour and fruity. I let it
      ferment a month before blending. Vinegar would have given me sauce in an
      afternoon, but I would have had nothing to look at.
    </content>
  </entry>

  <entry>
    <title>One more thing to feed</title>
    <id>https://yuki.example/2025/one-more-thing-to-feed/</id>
    <link href="https://yuki.example/2025/one-more-thing-to-feed/"/>
    <published>2025-03-09T20:00:00Z</published>
    <updated>2025-03-09T20:00:00Z</updated>
    <content type="text">
      A friend moved abroad and left me her sourdough starter, with instructions longer
      than those for her cat. I thought I understood fermentation, but vegetables wait
      for you and dough does not. My first loaf was a doorstop. For the third I replaced
      some salt with miso and proofed it overnight; the crust was deep brown and the
      crumb tasted faintly of gravy, in a good way.
    </content>
  </entry>

  <entry>
    <title>Jars by window light</title>
    <id>https://yuki.example/2025/jars-by-window-light/</id>
    <link href="https://yuki.example/2025/jars-by-window-light/"/>
    <published>2025-01-19T20:00:00Z</published>
    <updated>2025-01-19T20:00:00Z</updated>
    <content type="text">
      I wanted portraits of my shelves, so I loaded a roll of Portra into my mother's
      camera and waited for a bright morning. Film is kind to glass. With the lens wide
      open and the shutter at a thirtieth, I metered for the shadows and held my breath.
      The negatives came back today. Nine are blurred, and one, of the plums, is exactly
      how the room feels.
    </content>
  </entry>

  <entry>
    <title>Kimchi with the neighbours</title>
    <id>https://yuki.example/2024/kimchi-with-the-neighbours/</id>
    <link href="https://yuki.example/2024/kimchi-with-the-neighbours/"/>
    <published>2024-10-27T20:00:00Z</published>
    <updated>2024-10-27T20:00:00Z</updated>
    <content type="text">
      Twelve heads of cabbage, salted overnight in the bath. Mrs Han from upstairs
      inspected them by bending a rib, and allowed us to continue. We spread chilli,
      garlic and radish between the leaves and packed the jars until brine rose over our
      knuckles. Two days to ferment on the counter, then the fridge. At night I can hear
      the lids ticking as the gas escapes.
    </content>
  </entry>

  <entry>
    <title>The white film on the pickles</title>
    <id>https://yuki.example/2024/the-white-film-on-the-pickles/</id>
    <link href="https://yuki.example/2024/the-white-film-on-the-pickles/"/>
    <published>2024-07-07T20:00:00Z</published>
    <updated>2024-07-07T20:00:00Z</updated>
    <content type="text">
      It is probably kahm yeast: flat, wrinkled, a bit like the skin on warm milk. Mould
      is furry and means the end of the jar. My cucumbers grew their film in the heat
      last week, when a few floated above the brine. I skimmed it, added salt and wedged
      them under with a cabbage leaf. In summer I should ferment for four days, not
      seven.
    </content>
  </entry>

  <entry>
    <title>Miso, to be opened in autumn</title>
    <id>https://yuki.example/2024/miso-to-be-opened-in-autumn/</id>
    <link href="https://yuki.example/2024/miso-to-be-opened-in-autumn/"/>
    <published>2024-02-11T20:00:00Z</published>
    <updated>2024-02-11T20:00:00Z</updated>
    <content type="text">
      Soybeans simmered until one squashes between thumb and little finger. Rice koji,
      rubbed with salt. I mashed them together, rolled the paste into balls and threw
      each into the crock to knock out the air, which is the only violent step in any
      fermentation I know. A weight on top, paper over that, the date in pencil. Now it
      goes under the stairs until November.
    </content>
  </entry>
</feed>
