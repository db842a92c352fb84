<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>bernard</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>bernard</name></author>
  <id>https://bernard.example/</id>
  <link rel="self" href="https://bernard.example/feed.xml"/>
  <link rel="alternate" href="https://bernard.example/"/>
  <updated>2025-07-20T20:00:00Z</updated>

  <entry>
    <title>Water the roots</title>
    <id>https://bernard.example/2025/water-the-roots/</id>
    <link href="https://bernard.example/2025/water-the-roots/"/>
    <published>2025-07-20T20:00:00Z</published>
    <updated>2025-07-20T20:00:00Z</updated>
    <content type="text">
      Five weeks without rain, and the butts are dry. Sprinkling the whole plot each
      evening only teaches the roots to loiter at the surface. I give the tomatoes,
      beans and courgettes a full can apiece twice a week, poured into a sunken pot, and
      mulch the soil after. The onions get nothing. I put a dish out for the blackbird,
      who has repaid me by taking the currants.
    </content>
  </entry>

  <entry>
    <title>Compost without mystique</title>
    <id>https://bernard.example/2025/compost-without-mystique/</id>
    <link href="https://bernard.example/2025/compost-without-mystique/"/>
    <published>2025-04-06T20:00:00Z</published>
    <updated>2025-04-06T20:00:00Z</updated>
    <content type="text">
      People ask what I put in my compost, hoping for a secret. Weeds, peelings, grass
      and torn cardboard, in a heap made of pallets, turned twice. After a year it goes
      on the vegetable beds as a mulch and the worms do the digging. My soil was yellow
      clay when I took the plot. These days I can pull a parsnip with one hand, which at
      my age is convenient.
    </content>
  </entry>

  <entry>
    <title>Visitors to the hedge</title>
    <id>https://bernard.example/2025/visitors-to-the-hedge/</id>
    <link href="https://bernard.example/2025/visitors-to-the-hedge/"/>
    <published>2025-01-26T20:00:00Z</published>
    <updated>2025-01-26T20:00:00Z</updated>
    <content type="text">
      Ground too hard to work, so I sat in the shed with a flask and my late wife's
      binoculars. A flock of fieldfares was stripping the hawthorn, with a dozen
      redwings among them, smaller birds with a cream stripe over the eye. Then a
      sparrowhawk came along the hedge and emptied it. Eleven species in an hour. She
      would have got fifteen, and known them by their calls.
    </content>
  </entry>

  <entry>
    <title>Lifting the maincrop</title>
    <id>https://bernard.example/2024/lifting-the-maincrop/</id>
    <link href="https://bernard.example/2024/lifting-the-maincrop/"/>
    <published>2024-09-01T20:00:00Z</published>
    <updated>2024-09-01T20:00:00Z</updated>
    <content type="text">
      Blight reached our end of the allotment a fortnight ago, but I had the tops off
      the same evening and the potatoes have come up sound. Four sacks from five rows.
      Let them dry on the soil for an afternoon, store them in paper, and eat the ones
      you speared first. The bed gets a barrow of manure now, and leeks or cabbages next
      year.
    </content>
  </entry>

  <entry>
    <title>The year of the slug</title>
    <id>https://bernard.example/2024/the-year-of-the-slug/</id>
    <link href="https://bernard.example/2024/the-year-of-the-slug/"/>
    <published>2024-05-26T20:00:00Z</published>
    <updated>2024-05-26T20:00:00Z</updated>
    <content type="text">
      Three sowings of lettuce gone, and the runner beans eaten to stumps. I have tried
      eggshells, copper tape and wool, and can report that slugs enjoy all three. What
      works is a torch and a bucket at eleven at night. That, and growing the seedlings
      on in pots until they are too tough to be interesting. Last night's count from one
      bed was two hundred and six.
    </content>
  </entry>

  <entry>
    <title>Wait</title>
    <id>https://bernard.example/2024/wait/</id>
    <link href="https://bernard.example/2024/wait/"/>
    <published>2024-03-10T20:00:00Z</published>
    <updated>2024-03-10T20:00:00Z</updated>
    <content type="text">
      Every March the newcomers on our allotment sow everything on the first sunny
      Saturday, and every April they sow it again. Put your hand on the soil. If you
      wouldn't sit on it, a seed won't germinate in it. I have broad beans out, potatoes
      chitting in egg boxes, and tomato seedlings in the greenhouse under fleece. The
      rest stays in the packet until the weeds start.
    </content>
  </entry>
</feed>
