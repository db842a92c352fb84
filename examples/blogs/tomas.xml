<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>tomas</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>tomas</name></author>
  <id>https://tomas.example/</id>
  <link rel="self" href="https://tomas.example/feed.xml"/>
  <link rel="alternate" href="https://tomas.example/"/>
  <updated>2025-10-12T20:00:00Z</updated>

  <entry>
    <title>In defence of a dark crust</title>
    <id>https://tomas.example/2025/in-defence-of-a-dark-crust/</id>
    <link href="https://tomas.example/2025/in-defence-of-a-dark-crust/"/>
    <published>2025-10-12T20:00:00Z</published>
    <updated>2025-10-12T20:00:00Z</updated>
    <content type="text">
      A man returned a loaf on Friday because it was burnt. I cut it, buttered a slice
      and made him eat it at the counter. Most of the flavour of sourdough is made in
      the last ten minutes, after the steam has left the oven and the crust turns from
      gold to chestnut. A pale bake wastes two days of fermentation. He left with two
      loaves.
    </content>
  </entry>

  <entry>
    <title>Kvass from yesterday's rye</title>
    <id>https://tomas.example/2025/kvass-from-yesterdays-rye/</id>
    <link href="https://tomas.example/2025/kvass-from-yesterdays-rye/"/>
    <published>2025-02-09T20:00:00Z</published>
    <updated>2025-02-09T20:00:00Z</updated>
    <content type="text">
      Unsold rye bread used to depress me. Now I toast it nearly black, soak it
      overnight, strain the liquid and stir in sugar and a spoon of sourdough starter.
      Two days in a jar to ferment, one in a bottle to fizz, and it is kvass: brown,
      tart, good with pickles. Use plastic bottles. There is a mark on our ceiling that
      explains this advice.
    </content>
  </entry>

  <entry>
    <title>My father's cabbage</title>
    <id>https://tomas.example/2024/my-fathers-cabbage/</id>
    <link href="https://tomas.example/2024/my-fathers-cabbage/"/>
    <published>2024-10-20T20:00:00Z</published>
    <updated>2024-10-20T20:00:00Z</updated>
    <content type="text">
      Each October the bakery cellar goes over to sauerkraut. Thirty kilos of cabbage,
      shredded, with two per cent salt and a fistful of juniper, pressed into the crock
      until the brine covers the stones. It is the same sort of bacteria that sour my
      starter, doing a slower job. My father let it ferment six weeks and never tasted
      early. I taste on day nine.
    </content>
  </entry>

  <entry>
    <title>New harvest, new flour</title>
    <id>https://tomas.example/2024/new-harvest-new-flour/</id>
    <link href="https://tomas.example/2024/new-harvest-new-flour/"/>
    <published>2024-09-22T20:00:00Z</published>
    <updated>2024-09-22T20:00:00Z</updated>
    <content type="text">
      The miller warned me that this year's wheat is low in protein, and the first batch
      proved him right by spreading like a puddle. I have dropped the hydration four
      points, shortened the autolyse and added a fold to build gluten. The crumb is
      tighter, but the crust tastes wonderfully of nuts. Anyone who gives you a bread
      recipe for life has not met enough harvests.
    </content>
  </entry>

  <entry>
    <title>Baguettes keep no secrets</title>
    <id>https://tomas.example/2024/baguettes-keep-no-secrets/</id>
    <link href="https://tomas.example/2024/baguettes-keep-no-secrets/"/>
    <published>2024-04-14T20:00:00Z</published>
    <updated>2024-04-14T20:00:00Z</updated>
    <content type="text">
      A round loaf forgives you. A baguette records every hesitation of your hands. My
      apprentice has shaped two hundred this week, and we fed the first fifty to her
      uncle's pigs. Rest the dough longer, I tell her; use less flour on the bench;
      score along the length, never across. Today one came from the oven with five
      perfect ears. She refused to sell it.
    </content>
  </entry>

  <entry>
    <title>What happens at three in the morning</title>
    <id>https://tomas.example/2024/what-happens-at-three-in-the-morning/</id>
    <link href="https://tomas.example/2024/what-happens-at-three-in-the-morning/"/>
    <published>2024-02-04T20:00:00Z</published>
    <updated>2024-02-04T20:00:00Z</updated>
    <content type="text">
      Customers imagine the baker kneading by candlelight. Mostly I take temperatures.
      Flour, room, levain: those three numbers tell me how warm the water must be to
      bring the dough out of the mixer at twenty-five degrees. Miss by two and the bulk
      fermentation runs late, the oven stands empty, and at seven there is a queue
      looking at shelves with no sourdough on them.
    </content>
  </entry>
</feed>
