<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>felix</title>
  <subtitle>A fictional blog, written for blogkin's examples.</subtitle>
  <author><name>felix</name></author>
  <id>https://felix.example/</id>
  <link rel="self" href="https://felix.example/feed.xml"/>
  <link rel="alternate" href="https://felix.example/"/>
  <updated>2025-09-28T20:00:00Z</updated>

  <entry>
    <title>Find the thorn</title>
    <id>https://felix.example/2025/find-the-thorn/</id>
    <link href="https://felix.example/2025/find-the-thorn/"/>
    <published>2025-09-28T20:00:00Z</published>
    <updated>2025-09-28T20:00:00Z</updated>
    <content type="text">
      If you get two punctures in a day, you have probably had the same puncture twice.
      Pump up the old inner tube, find the hiss, and lay it against the wheel to see
      where to search the tyre. A hole on the outer side means glass or a thorn. Twin
      slits mean too little pressure. A hole underneath means the rim tape has slipped
      off a spoke.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>

  <entry>
    <title>The mechanic takes a holiday</title>
    <id>https://felix.example/2025/the-mechanic-takes-a-holiday/</id>
    <link href="https://felix.example/2025/the-mechanic-takes-a-holiday/"/>
    <published>2025-05-25T20:00:00Z</published>
    <updated>2025-05-25T20:00:00Z</updated>
    <content type="text">
      Five days cycling up the coast with a tent, two panniers and three kilos of tools.
      My own bike needed nothing, which was almost insulting. Happily I met a couple at
      the second campsite with a bent derailleur hanger, and a student on the ferry with
      a slashed tyre. Four hundred kilometres, a headwind for most of them, and three
      repairs. Very restful.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>

  <entry>
    <title>Salt eats drivetrains</title>
    <id>https://felix.example/2024/salt-eats-drivetrains/</id>
    <link href="https://felix.example/2024/salt-eats-drivetrains/"/>
    <published>2024-11-24T20:00:00Z</published>
    <updated>2024-11-24T20:00:00Z</updated>
    <content type="text">
      The council has gritted the roads and my workshop is filling with orange chains. A
      winter bike needs long mudguards and two minutes with a rag after each ride. Oil
      the rollers, then wipe off all you can. Replace the chain when the gauge says so
      and your cassette will see three of them out. Ignore it and the gears will skip on
      the steepest hill you know.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>

  <entry>
    <title>Truing a wheel by ear</title>
    <id>https://felix.example/2024/truing-a-wheel-by-ear/</id>
    <link href="https://felix.example/2024/truing-a-wheel-by-ear/"/>
    <published>2024-07-14T20:00:00Z</published>
    <updated>2024-07-14T20:00:00Z</updated>
    <content type="text">
      Pluck a spoke and it tells you its tension. On a sound wheel, all those on one
      side ring at about the same pitch; the dull one is your wobble. Give its nipple a
      quarter turn, spin the rim past the brake pad, and listen again. Loose spokes are
      the ones that break, especially at the back of a bike carrying full panniers.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>

  <entry>
    <title>Before you load the panniers</title>
    <id>https://felix.example/2024/before-you-load-the-panniers/</id>
    <link href="https://felix.example/2024/before-you-load-the-panniers/"/>
    <published>2024-04-21T20:00:00Z</published>
    <updated>2024-04-21T20:00:00Z</updated>
    <content type="text">
      Touring season is here, so give the bike an hour before you give it a fortnight.
      Measure the chain. Look for flints in the tyres and a wear line on the brake pads.
      Squeeze the spokes in pairs. Above all, check the rack bolts, which shake loose on
      gravel and always drop out forty kilometres from the nearest shop. Carry two
      spares.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>

  <entry>
    <title>The click was never the bottom bracket</title>
    <id>https://felix.example/2024/the-click-was-never-the-bottom-bracket/</id>
    <link href="https://felix.example/2024/the-click-was-never-the-bottom-bracket/"/>
    <published>2024-02-25T20:00:00Z</published>
    <updated>2024-02-25T20:00:00Z</updated>
    <content type="text">
      A customer brought in a touring bike that clicked once per turn of the cranks, and
      asked for a new bottom bracket. They always do. I greased the pedals, tightened
      the chainring bolts and cleaned the seatpost. Still clicking. Finally I rode it
      round the yard and noticed the end of the front derailleur cable tapping the
      crank. Bent it aside. No charge.

      Thanks for reading. The workshop is open Tuesday to Saturday, and the kettle is
      always on. Keep the rubber side down! Felix
    </content>
  </entry>
</feed>
