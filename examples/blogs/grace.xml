<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>grace</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>grace</name></author>
  <id>https://grace.example/</id>
  <link rel="self" href="https://grace.example/feed.xml"/>
  <link rel="alternate" href="https://grace.example/"/>
  <updated>2025-10-26T20:00:00Z</updated>

  <entry>
    <title>Teaching a small baker</title>
    <id>https://grace.example/2025/teaching-a-small-baker/</id>
    <link href="https://grace.example/2025/teaching-a-small-baker/"/>
    <published>2025-10-26T20:00:00Z</published>
    <updated>2025-10-26T20:00:00Z</updated>
    <content type="text">
      My grandson wanted to know why bread has holes, so we marked the starter jar with
      a crayon and watched it rise. He weighed the flour, did every stretch and fold,
      and poked the dough to see whether it had proofed. His scoring was meant to be a
      shark. The loaf was dense, lopsided and burnt at one end, and I have never enjoyed
      sourdough more.
    </content>
  </entry>

  <entry>
    <title>First look of spring</title>
    <id>https://grace.example/2025/first-look-of-spring/</id>
    <link href="https://grace.example/2025/first-look-of-spring/"/>
    <published>2025-03-23T20:00:00Z</published>
    <updated>2025-03-23T20:00:00Z</updated>
    <content type="text">
      Fifteen degrees and no wind, so I lit the smoker and lifted the lids. The first
      colony has brood on five frames and foragers tumbling in with yellow willow
      pollen. The second was silent: a handful of dead bees, two inches from plenty of
      stores. I think the queen failed in autumn. I scorched the empty hive, and then
      sat on the wall for a while.
    </content>
  </entry>

  <entry>
    <title>A honey and oat loaf</title>
    <id>https://grace.example/2024/a-honey-and-oat-loaf/</id>
    <link href="https://grace.example/2024/a-honey-and-oat-loaf/"/>
    <published>2024-11-17T20:00:00Z</published>
    <updated>2024-11-17T20:00:00Z</updated>
    <content type="text">
      Here is where the last scrapings of the harvest go. Cook a small pan of porridge,
      cool it, and fold it into a sourdough made with strong flour and two spoonfuls of
      honey. Keep the hydration modest, because the oats bring water of their own. The
      crust browns quickly, so turn the oven down after twenty minutes. The crumb stays
      soft until Thursday, given the chance.
    </content>
  </entry>

  <entry>
    <title>Everything is sticky</title>
    <id>https://grace.example/2024/everything-is-sticky/</id>
    <link href="https://grace.example/2024/everything-is-sticky/"/>
    <published>2024-08-18T20:00:00Z</published>
    <updated>2024-08-18T20:00:00Z</updated>
    <content type="text">
      Two supers came off the strong hive this week and gave us nineteen kilos of honey,
      pale and a little minty from the lime trees. I uncapped the frames with the bread
      knife while my sister turned the extractor. We remembered to shut the window only
      after forty bees had come to ask for it back. Varroa treatment starts tomorrow,
      once I have washed the door handles.
    </content>
  </entry>

  <entry>
    <title>Proofing overnight</title>
    <id>https://grace.example/2024/proofing-overnight/</id>
    <link href="https://grace.example/2024/proofing-overnight/"/>
    <published>2024-06-16T20:00:00Z</published>
    <updated>2024-06-16T20:00:00Z</updated>
    <content type="text">
      Warm weather makes my dough ungovernable, so I have changed shifts. I cut the bulk
      fermentation short, shape after supper, and leave the banneton in the fridge until
      morning. Cold sourdough is far easier to score, and it goes directly into the hot
      Dutch oven. The crust comes out covered in tiny blisters, the crumb is even, and
      nobody has to get up at four.
    </content>
  </entry>

  <entry>
    <title>A swarm in the plum tree</title>
    <id>https://grace.example/2024/a-swarm-in-the-plum-tree/</id>
    <link href="https://grace.example/2024/a-swarm-in-the-plum-tree/"/>
    <published>2024-05-12T20:00:00Z</published>
    <updated>2024-05-12T20:00:00Z</updated>
    <content type="text">
      I missed a queen cell at the last inspection, and at noon on Saturday half the
      colony left to tell the village about it. The swarm settled in our plum tree,
      mercifully at shoulder height. One sharp shake dropped the bees into a box. By
      dusk they were walking up a sheet into the spare hive, fanning at the entrance as
      though it had been their idea.
    </content>
  </entry>

  <entry>
    <title>Reviving Mabel</title>
    <id>https://grace.example/2024/reviving-mabel/</id>
    <link href="https://grace.example/2024/reviving-mabel/"/>
    <published>2024-01-28T20:00:00Z</published>
    <updated>2024-01-28T20:00:00Z</updated>
    <content type="text">
      Mabel, my sourdough starter, spent Christmas at the back of the fridge and emerged
      under an inch of grey liquid. I poured that off, kept one spoonful, and fed her
      rye flour morning and evening. Nothing for three days. On the fourth she doubled
      in the airing cupboard, and on the sixth she raised a loaf. Thirty years of
      nursing taught me never to give up on a quiet patient.
    </content>
  </entry>
</feed>
