<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>noor</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>noor</name></author>
  <id>https://noor.example/</id>
  <link rel="self" href="https://noor.example/feed.xml"/>
  <link rel="alternate" href="https://noor.example/"/>
  <updated>2025-09-23T20:00:00Z</updated>

  <entry>
    <title>Saturn, with the rings put away</title>
    <id>https://noor.example/2025/saturn-with-the-rings-put-away/</id>
    <link href="https://noor.example/2025/saturn-with-the-rings-put-away/"/>
    <published>2025-09-23T20:00:00Z</published>
    <updated>2025-09-23T20:00:00Z</updated>
    <content type="text">
      Saturn is at opposition and its rings are almost edge on, so the planet looks like
      an olive on a cocktail stick. The seeing steadied around one in the morning and I
      pushed the telescope to two hundred times. Titan hung to one side, with two
      fainter moons in line. I made a sketch at the eyepiece by red torch, and went to
      work very happy and useless.
    </content>
  </entry>

  <entry>
    <title>Printing the moon</title>
    <id>https://noor.example/2025/printing-the-moon/</id>
    <link href="https://noor.example/2025/printing-the-moon/"/>
    <published>2025-03-02T20:00:00Z</published>
    <updated>2025-03-02T20:00:00Z</updated>
    <content type="text">
      My first evening in a darkroom since school. The negative was a half moon, and no
      single exposure under the enlarger would hold both the bright limb and the craters
      along the shadow. I ended up burning in one side through a hole in a cereal box.
      Watching the print rise in the developer tray felt very like waiting for my eyes
      to adapt to the dark.
    </content>
  </entry>

  <entry>
    <title>Star trails on film</title>
    <id>https://noor.example/2025/star-trails-on-film/</id>
    <link href="https://noor.example/2025/star-trails-on-film/"/>
    <published>2025-01-12T20:00:00Z</published>
    <updated>2025-01-12T20:00:00Z</updated>
    <content type="text">
      A mechanical camera needs no battery, which makes it ideal for a freezing night. I
      loaded a roll of Acros, aimed the lens at the pole star and locked the shutter
      open for two hours. Most film loses speed over a long exposure; this one hardly
      does. When I developed the negatives there were hundreds of fine concentric arcs,
      and one aeroplane, ruled straight across them.
    </content>
  </entry>

  <entry>
    <title>A comet after supper</title>
    <id>https://noor.example/2024/a-comet-after-supper/</id>
    <link href="https://noor.example/2024/a-comet-after-supper/"/>
    <published>2024-10-15T20:00:00Z</published>
    <updated>2024-10-15T20:00:00Z</updated>
    <content type="text">
      Four cloudy evenings, then a gap in the west just after sunset. I swept left from
      Arcturus and there was the comet, with a tail too long for the field of view. As
      the sky darkened it became plain to the naked eye, despite a fat moon. The
      telescope showed a bright, tight nucleus. I rang my father and talked him to it
      from two hundred miles away.
    </content>
  </entry>

  <entry>
    <title>Aurora, here!</title>
    <id>https://noor.example/2024/aurora-here/</id>
    <link href="https://noor.example/2024/aurora-here/"/>
    <published>2024-05-11T20:00:00Z</published>
    <updated>2024-05-11T20:00:00Z</updated>
    <content type="text">
      I had set up the telescope for galaxies and was annoyed by a pale cloud in the
      north. Then the cloud grew pillars. By midnight the aurora had reached the zenith,
      rose and green, with the stars of the Plough shining through it. I never touched
      an eyepiece. Fifteen years of observing the night sky, and the best of it came
      while I lay on a picnic table.
    </content>
  </entry>

  <entry>
    <title>Orion from the car park</title>
    <id>https://noor.example/2024/orion-from-the-car-park/</id>
    <link href="https://noor.example/2024/orion-from-the-car-park/"/>
    <published>2024-01-14T20:00:00Z</published>
    <updated>2024-01-14T20:00:00Z</updated>
    <content type="text">
      The hospital roof is the darkest place I can reach on a break, so a small
      telescope lives in my boot. Last night the sky was clear and bitterly cold. At low
      magnification the Orion Nebula spread like breath on a window, with the four stars
      of the Trapezium sharp inside it. A porter asked for a turn at the eyepiece and
      was silent for a full minute.
    </content>
  </entry>
</feed>
