<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>imani</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>imani</name></author>
  <id>https://imani.example/</id>
  <link rel="self" href="https://imani.example/feed.xml"/>
  <link rel="alternate" href="https://imani.example/"/>
  <updated>2025-09-21T20:00:00Z</updated>

  <entry>
    <title>Saving seed from Auntie's beans</title>
    <id>https://imani.example/2025/saving-seed-from-aunties-beans/</id>
    <link href="https://imani.example/2025/saving-seed-from-aunties-beans/"/>
    <published>2025-09-21T20:00:00Z</published>
    <updated>2025-09-21T20:00:00Z</updated>
    <content type="text">
      My aunt gave me eleven speckled beans in a pill bottle, and I've grown them up
      canes at the allotment without eating a single pod. Now they rattle. Shelling them
      on the kitchen floor gave me four hundred seeds: enough to sow a full row, post
      some back to her and stock the swap table. The old vines went on the compost, with
      the roots left to feed the soil.
    </content>
  </entry>

  <entry>
    <title>Hardening off</title>
    <id>https://imani.example/2025/hardening-off/</id>
    <link href="https://imani.example/2025/hardening-off/"/>
    <published>2025-04-20T20:00:00Z</published>
    <updated>2025-04-20T20:00:00Z</updated>
    <content type="text">
      Every morning I carry nine trays of seedlings outside and every evening I carry
      them back, like a very slow waiter. Last year I skipped this and the wind turned
      my tomatoes purple. The kale and leeks are ready to transplant, but the squash
      must wait until the frosts are over. Meanwhile I've sown carrots directly in the
      soil and check for germination roughly hourly.
    </content>
  </entry>

  <entry>
    <title>Garlic in, cabbage out</title>
    <id>https://imani.example/2024/garlic-in-cabbage-out/</id>
    <link href="https://imani.example/2024/garlic-in-cabbage-out/"/>
    <published>2024-11-03T20:00:00Z</published>
    <updated>2024-11-03T20:00:00Z</updated>
    <content type="text">
      Planted sixty cloves of garlic in the bed where the beans were, pointy end up, and
      tucked them under a leaf mulch before the frost. Then I cut my first ever cabbage.
      It weighed as much as a baby! Half became supper and half is becoming sauerkraut,
      squeezed with salt until it made its own brine. Seed to jar took seven months, and
      I regret nothing.
    </content>
  </entry>

  <entry>
    <title>What to do with green tomatoes</title>
    <id>https://imani.example/2024/what-to-do-with-green-tomatoes/</id>
    <link href="https://imani.example/2024/what-to-do-with-green-tomatoes/"/>
    <published>2024-09-08T20:00:00Z</published>
    <updated>2024-09-08T20:00:00Z</updated>
    <content type="text">
      Blight made me harvest the whole bed at once, and nobody needs that much chutney.
      So I quartered the soundest green tomatoes and packed them in jars with dill,
      garlic and a salt brine. After ten days of fermenting they're crunchy, sour and
      slightly fizzy, like a pickle with opinions. Anything with a brown patch went in
      the bin. Four jars made, one already empty.
    </content>
  </entry>

  <entry>
    <title>I got a plot!</title>
    <id>https://imani.example/2024/i-got-a-plot/</id>
    <link href="https://imani.example/2024/i-got-a-plot/"/>
    <published>2024-06-02T20:00:00Z</published>
    <updated>2024-06-02T20:00:00Z</updated>
    <content type="text">
      After three years on the waiting list I have half an allotment, or at least a
      rectangle of bindweed with a bath in it. I'm not digging. Cardboard went down,
      compost went on top, and I planted courgettes and squash straight through the
      mulch into the soil. Slugs took two the first night. I have sown replacements and
      explained to them what happened to the others.
    </content>
  </entry>

  <entry>
    <title>A farm on the fourth floor</title>
    <id>https://imani.example/2024/a-farm-on-the-fourth-floor/</id>
    <link href="https://imani.example/2024/a-farm-on-the-fourth-floor/"/>
    <published>2024-03-24T20:00:00Z</published>
    <updated>2024-03-24T20:00:00Z</updated>
    <content type="text">
      Six square metres, facing south, with a landlord who never looks up! This year's
      balcony plan is four tomatoes, three chillies, climbing beans on the railing and
      lettuce wherever there's shade. The seedlings currently own my desk. I carried
      eighty litres of compost up the stairs on Saturday, so please admire each
      vegetable individually when the time comes, because I certainly will.
    </content>
  </entry>
</feed>
