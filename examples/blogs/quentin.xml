<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>quentin</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>quentin</name></author>
  <id>https://quentin.example/</id>
  <link rel="self" href="https://quentin.example/feed.xml"/>
  <link rel="alternate" href="https://quentin.example/"/>
  <updated>2025-10-28T20:00:00Z</updated>

  <entry>
    <title>My grandfather's overcoat</title>
    <id>https://quentin.example/2025/my-grandfathers-overcoat/</id>
    <link href="https://quentin.example/2025/my-grandfathers-overcoat/"/>
    <published>2025-10-28T20:00:00Z</published>
    <updated>2025-10-28T20:00:00Z</updated>
    <content type="text">
      I opened the lining to mend a pocket and met the tailor who made it: his chalk
      marks, his quick, even felling stitches, a scrap of striped shirting used to stay
      the hem. The cloth is heavier than any now woven. I have narrowed the shoulders,
      turned the frayed cuffs and relined it in claret twill. Before closing the seam I
      added my initials beneath his.
    </content>
  </entry>

  <entry>
    <title>The sleeve goes in again</title>
    <id>https://quentin.example/2025/the-sleeve-goes-in-again/</id>
    <link href="https://quentin.example/2025/the-sleeve-goes-in-again/"/>
    <published>2025-04-29T20:00:00Z</published>
    <updated>2025-04-29T20:00:00Z</updated>
    <content type="text">
      A sleeve head is two inches larger than the armhole it must enter, and the surplus
      has to be eased away without a pucker. Wool will consent to this if shrunk gently
      under a damp cloth. Mine went in smoothly, then hung in furrows, because I stoop
      and the pattern does not. I unpicked the seam, pitched it forward and basted
      again. Tailoring is chiefly unpicking.
    </content>
  </entry>

  <entry>
    <title>Buttonholes</title>
    <id>https://quentin.example/2025/buttonholes/</id>
    <link href="https://quentin.example/2025/buttonholes/"/>
    <published>2025-01-07T20:00:00Z</published>
    <updated>2025-01-07T20:00:00Z</updated>
    <content type="text">
      Silk twist, drawn through wax and pressed; a length of gimp to raise the edge; a
      chisel, and no second chances. I worked forty buttonholes on offcuts before
      approaching the waistcoat. The early ones resemble injuries. Around the thirtieth
      my needle and thimble came to an understanding, and the purls began lying side by
      side. The six on the garment are respectable, particularly beneath a buttoned
      jacket.
    </content>
  </entry>

  <entry>
    <title>Matching checks</title>
    <id>https://quentin.example/2024/matching-checks/</id>
    <link href="https://quentin.example/2024/matching-checks/"/>
    <published>2024-09-17T20:00:00Z</published>
    <updated>2024-09-17T20:00:00Z</updated>
    <content type="text">
      Only vanity would choose a windowpane tweed. Every stripe must continue across the
      pocket flap, meet its fellow at the collar and carry on over the sleeve, so each
      piece is cut singly, with the shears held in something like prayer. I used an
      extra yard of cloth and basted the back seam five times. The lining is plain, as I
      needed somewhere to rest.
    </content>
  </entry>

  <entry>
    <title>Trousers, and the truth</title>
    <id>https://quentin.example/2024/trousers-and-the-truth/</id>
    <link href="https://quentin.example/2024/trousers-and-the-truth/"/>
    <published>2024-05-30T20:00:00Z</published>
    <updated>2024-05-30T20:00:00Z</updated>
    <content type="text">
      The tape measure is a candid friend. Having drafted a trouser pattern for the
      waist I remembered, I was obliged to draft another for the waist I possess. The
      calico fitting revealed drag lines beneath the seat, cured by scooping the back
      seam a quarter inch. I have now chalked the flannel, with double pleats and
      generous inlays, in case of further candour.
    </content>
  </entry>

  <entry>
    <title>On pad stitching</title>
    <id>https://quentin.example/2024/on-pad-stitching/</id>
    <link href="https://quentin.example/2024/on-pad-stitching/"/>
    <published>2024-02-10T20:00:00Z</published>
    <updated>2024-02-10T20:00:00Z</updated>
    <content type="text">
      A lapel ought to roll, and glue will never persuade it. One lays horsehair canvas
      on the cloth, curls both over a finger, and joins them with several hundred
      slanting stitches, each catching a single thread of the wool. The curve is thereby
      sewn in for good. It takes me three hours per lapel, none of it visible, and I
      should be mortified to wear a jacket without it.
    </content>
  </entry>
</feed>
