<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>wren</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>wren</name></author>
  <id>https://wren.example/</id>
  <link rel="self" href="https://wren.example/feed.xml"/>
  <link rel="alternate" href="https://wren.example/"/>
  <updated>2025-10-11T20:00:00Z</updated>

  <entry>
    <title>Apparently I keep a list</title>
    <id>https://wren.example/2025/apparently-i-keep-a-list/</id>
    <link href="https://wren.example/2025/apparently-i-keep-a-list/"/>
    <published>2025-10-11T20:00:00Z</published>
    <updated>2025-10-11T20:00:00Z</updated>
    <content type="text">
      It began on the back of a film box and has reached ninety species. Today's was a
      turnstone, a stout little wader in tortoiseshell plumage, flipping seaweed at the
      edge of the tide. I watched through my own binoculars, bought with money meant for
      a lens. Then a flock of brent geese came up the estuary, fresh from migration, and
      I forgot to take any photographs at all.
    </content>
  </entry>

  <entry>
    <title>The shared darkroom</title>
    <id>https://wren.example/2025/the-shared-darkroom/</id>
    <link href="https://wren.example/2025/the-shared-darkroom/"/>
    <published>2025-03-16T20:00:00Z</published>
    <updated>2025-03-16T20:00:00Z</updated>
    <content type="text">
      Six of us now rent the cellar under the launderette, with two enlargers and a
      rota. I'd only ever scanned my film, and printing has shown me how careless my
      exposures are. A thin negative costs an hour and five sheets of paper. But I love
      the red gloom, the stink of fixer, and the way a stranger leans over the tray and
      says, more contrast.
    </content>
  </entry>

  <entry>
    <title>Starlings at an eighth of a second</title>
    <id>https://wren.example/2025/starlings-at-an-eighth-of-a-second/</id>
    <link href="https://wren.example/2025/starlings-at-an-eighth-of-a-second/"/>
    <published>2025-01-11T20:00:00Z</published>
    <updated>2025-01-11T20:00:00Z</updated>
    <content type="text">
      At dusk the flock comes in to roost under the pier, thousands of birds folding
      over one another. There's never enough light, so this year I stopped fighting it:
      camera on the rail, slow shutter, HP5 pushed a stop. On the negatives the
      starlings are smoke. A peregrine went through them twice, and I saw it only
      because I was changing the film.
    </content>
  </entry>

  <entry>
    <title>Expired in 1998</title>
    <id>https://wren.example/2024/expired-in-1998/</id>
    <link href="https://wren.example/2024/expired-in-1998/"/>
    <published>2024-10-19T20:00:00Z</published>
    <updated>2024-10-19T20:00:00Z</updated>
    <content type="text">
      A neighbour found eight rolls of colour film in her sock drawer. I gave the first
      two extra stops of exposure and shot the funfair closing for winter. The lab scans
      are all grain and swimming-pool green, with shadows like wet cardboard. I could
      correct them, but the negatives seem to remember the place better than I do. Seven
      rolls left, now promoted to the fridge.
    </content>
  </entry>

  <entry>
    <title>Thirty-six pictures of a twig</title>
    <id>https://wren.example/2024/thirty-six-pictures-of-a-twig/</id>
    <link href="https://wren.example/2024/thirty-six-pictures-of-a-twig/"/>
    <published>2024-04-20T20:00:00Z</published>
    <updated>2024-04-20T20:00:00Z</updated>
    <content type="text">
      Photographing warblers on film is a way of turning money into foliage. I spent the
      morning in the hide with a long manual lens, focusing on places a chiffchaff had
      recently been. The birder beside me lent her binoculars and taught me its song,
      then the blackcap's. I developed the roll that night. One negative contains a
      tail. I'm going back anyway, possibly without the camera.
    </content>
  </entry>

  <entry>
    <title>A biscuit tin with a hole in it</title>
    <id>https://wren.example/2024/a-biscuit-tin-with-a-hole-in-it/</id>
    <link href="https://wren.example/2024/a-biscuit-tin-with-a-hole-in-it/"/>
    <published>2024-02-17T20:00:00Z</published>
    <updated>2024-02-17T20:00:00Z</updated>
    <content type="text">
      My new camera has no lens, no meter and a shutter made of electrical tape. I put a
      sheet of darkroom paper inside, set it on the pier and gave it a four-minute
      exposure. Everyone who walked past has vanished. The paper negative came up in the
      developer with the railings bent like ribs, and I made a contact print under the
      bedside lamp.
    </content>
  </entry>
</feed>
