<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>ada</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>ada</name></author>
  <id>https://ada.example/</id>
  <link rel="self" href="https://ada.example/feed.xml"/>
  <link rel="alternate" href="https://ada.example/"/>
  <updated>2025-10-19T20:00:00Z</updated>

  <entry>
    <title>Rye for the dark months</title>
    <id>https://ada.example/2025/rye-for-the-dark-months/</id>
    <link href="https://ada.example/2025/rye-for-the-dark-months/"/>
    <published>2025-10-19T20:00:00Z</published>
    <updated>2025-10-19T20:00:00Z</updated>
    <content type="text">
      Rye dough is wet cement and there is no sense kneading it. I stir the flour into a
      ripe sourdough starter with salt and caraway, scrape it into a tin, and bake when
      pinholes open across the top. Then comes the hard part: the loaf must sit in a
      cloth for two days while the crumb sets. I have so far managed a day and a half.
    </content>
  </entry>

  <entry>
    <title>The bed I didn't dig</title>
    <id>https://ada.example/2025/the-bed-i-didnt-dig/</id>
    <link href="https://ada.example/2025/the-bed-i-didnt-dig/"/>
    <published>2025-04-13T20:00:00Z</published>
    <updated>2025-04-13T20:00:00Z</updated>
    <content type="text">
      Last autumn I covered the worst bed on the allotment with cardboard and a thick
      mulch of compost, feeling like a cheat. This morning I pushed a trowel in and
      found dark, crumbly soil full of worms. The broad beans there are a hand taller
      than their cousins in the dug bed. Slugs approve of the arrangement too, so the
      lettuce seedlings are staying indoors.
    </content>
  </entry>

  <entry>
    <title>Less water, better bread</title>
    <id>https://ada.example/2024/less-water-better-bread/</id>
    <link href="https://ada.example/2024/less-water-better-bread/"/>
    <published>2024-11-10T20:00:00Z</published>
    <updated>2024-11-10T20:00:00Z</updated>
    <content type="text">
      For a year I chased eighty per cent hydration because the loaves in books have
      holes you could post a letter through. My flour, from the mill up the valley,
      simply hasn't the gluten for it. At seventy the dough holds its shape, the blade
      scores cleanly and the crust lifts into an ear. Also, the butter now stays on the
      sourdough instead of my sleeve.
    </content>
  </entry>

  <entry>
    <title>Blight</title>
    <id>https://ada.example/2024/blight/</id>
    <link href="https://ada.example/2024/blight/"/>
    <published>2024-08-25T20:00:00Z</published>
    <updated>2024-08-25T20:00:00Z</updated>
    <content type="text">
      Brown blotches on the potato leaves on Tuesday, black stems on the tomatoes by
      Friday. Blight goes through an allotment like gossip. I cut the potato tops down
      to the soil and will leave the tubers a fortnight before lifting them. Six kilos
      of green tomatoes came home in the wheelbarrow. Next year they get the greenhouse,
      and the cucumbers can take their chances outside.
    </content>
  </entry>

  <entry>
    <title>Watch the dough, not the clock</title>
    <id>https://ada.example/2024/watch-the-dough-not-the-clock/</id>
    <link href="https://ada.example/2024/watch-the-dough-not-the-clock/"/>
    <published>2024-06-09T20:00:00Z</published>
    <updated>2024-06-09T20:00:00Z</updated>
    <content type="text">
      My notebook says bulk fermentation takes five hours. My notebook was written in
      February. Yesterday the dough climbed out of its bowl in three, stuck to the
      banneton and baked into a sour paving slab. So I have bought a tub with straight
      sides, and I shape the loaf when it has risen by half, whatever the time.
      Overproofed sourdough does make very decent croutons.
    </content>
  </entry>

  <entry>
    <title>Too many tomato seedlings</title>
    <id>https://ada.example/2024/too-many-tomato-seedlings/</id>
    <link href="https://ada.example/2024/too-many-tomato-seedlings/"/>
    <published>2024-03-17T20:00:00Z</published>
    <updated>2024-03-17T20:00:00Z</updated>
    <content type="text">
      I sowed forty tomato seeds on the theory that half would fail, and thirty-nine
      have germinated. Today I pricked out the seedlings into pots of sieved compost,
      burying each leggy stem up to its first leaves. The allotment has room for twelve
      plants, and none can go out before the last frost. Neighbours have started
      crossing the road when they see me with a tray.
    </content>
  </entry>

  <entry>
    <title>A starter in a cold kitchen</title>
    <id>https://ada.example/2024/a-starter-in-a-cold-kitchen/</id>
    <link href="https://ada.example/2024/a-starter-in-a-cold-kitchen/"/>
    <published>2024-01-21T20:00:00Z</published>
    <updated>2024-01-21T20:00:00Z</updated>
    <content type="text">
      The kitchen is fourteen degrees at breakfast and my sourdough starter has taken it
      personally. For a week it barely lifted the rubber band on its jar. I now feed it
      rye flour and warm water, then park it on top of the router, where it doubles by
      lunchtime. Sunday's loaf had a proper open crumb again. The internet smells
      faintly of yoghurt.
    </content>
  </entry>
</feed>
