<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>hugo</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>hugo</name></author>
  <id>https://hugo.example/</id>
  <link rel="self" href="https://hugo.example/feed.xml"/>
  <link rel="alternate" href="https://hugo.example/"/>
  <updated>2025-11-16T20:00:00Z</updated>

  <entry>
    <title>Double stars for a bright moon</title>
    <id>https://hugo.example/2025/double-stars-for-a-bright-moon/</id>
    <link href="https://hugo.example/2025/double-stars-for-a-bright-moon/"/>
    <published>2025-11-16T20:00:00Z</published>
    <updated>2025-11-16T20:00:00Z</updated>
    <content type="text">
      When moonlight washes out every nebula, the sensible observer turns to double
      stars. Almach splits into gold and blue at modest magnification, and does so even
      from beneath a street lamp. I let the mirror cool for an hour, then worked through
      fourteen pairs in Andromeda and Cassiopeia. The closest needed my shortest
      eyepiece and a moment of good seeing. The telescope had frost on it; so had I.
    </content>
  </entry>

  <entry>
    <title>An argument about magnification</title>
    <id>https://hugo.example/2025/an-argument-about-magnification/</id>
    <link href="https://hugo.example/2025/an-argument-about-magnification/"/>
    <published>2025-09-20T20:00:00Z</published>
    <updated>2025-09-20T20:00:00Z</updated>
    <content type="text">
      The box of a cheap telescope promises six hundred times, and the atmosphere
      permits perhaps a quarter of that. To demonstrate, I showed the astronomy club
      Saturn through three eyepieces in turn. At the lowest power the planet was small
      and exquisite, its rings a needle. At the highest it resembled a boiled dumpling.
      Buy aperture, I said, and a steady mount. They preferred the dumpling.
    </content>
  </entry>

  <entry>
    <title>Eleven smudges in Virgo</title>
    <id>https://hugo.example/2025/eleven-smudges-in-virgo/</id>
    <link href="https://hugo.example/2025/eleven-smudges-in-virgo/"/>
    <published>2025-03-29T20:00:00Z</published>
    <updated>2025-03-29T20:00:00Z</updated>
    <content type="text">
      I drove the telescope to a dark site on the moor, where there are so many stars
      that I briefly mislaid the constellations. With a wide eyepiece I hopped along the
      Virgo cluster and logged eleven galaxies. Each is a grey thumbprint, best seen
      with averted vision. Visitors find this disappointing until told how old the light
      is. Dew on the secondary mirror ended the night at two.
    </content>
  </entry>

  <entry>
    <title>Comet</title>
    <id>https://hugo.example/2024/comet/</id>
    <link href="https://hugo.example/2024/comet/"/>
    <published>2024-10-14T20:00:00Z</published>
    <updated>2024-10-14T20:00:00Z</updated>
    <content type="text">
      Saw it. Notes to follow.
    </content>
  </entry>

  <entry>
    <title>Perseid arithmetic</title>
    <id>https://hugo.example/2024/perseid-arithmetic/</id>
    <link href="https://hugo.example/2024/perseid-arithmetic/"/>
    <published>2024-08-13T20:00:00Z</published>
    <updated>2024-08-13T20:00:00Z</updated>
    <content type="text">
      One deckchair, no telescope, three hours after the moon had set. I counted
      seventy-one meteors, of which sixty could be traced back to Perseus and one was
      bright enough to leave a glowing train. The published rate assumes a perfectly
      dark sky and an observer who does not blink. Given our light pollution, which
      hides all stars below fifth magnitude, I consider the account settled.
    </content>
  </entry>

  <entry>
    <title>In which I sleep through the aurora</title>
    <id>https://hugo.example/2024/in-which-i-sleep-through-the-aurora/</id>
    <link href="https://hugo.example/2024/in-which-i-sleep-through-the-aurora/"/>
    <published>2024-05-12T20:00:00Z</published>
    <updated>2024-05-12T20:00:00Z</updated>
    <content type="text">
      I am told that Friday's aurora was the finest in twenty years. I am told this by
      the postman, my dentist and a child. Having judged the sky too bright for faint
      galaxies, I had covered the telescope and gone to bed at ten. On Saturday I stood
      observing the northern horizon until three, and can confirm that the usual stars
      were all present.
    </content>
  </entry>

  <entry>
    <title>First light</title>
    <id>https://hugo.example/2024/first-light/</id>
    <link href="https://hugo.example/2024/first-light/"/>
    <published>2024-02-03T20:00:00Z</published>
    <updated>2024-02-03T20:00:00Z</updated>
    <content type="text">
      After fourteen months of grinding glass in the garage, I have an eight-inch mirror
      and a plywood telescope to hold it. I aimed at Jupiter expecting a smear. Once I
      had corrected the collimation, the eyepiece showed two brown belts, four moons and
      a tiny black shadow crossing the planet. I record for posterity that the sky then
      clouded over for nineteen consecutive nights.
    </content>
  </entry>
</feed>
